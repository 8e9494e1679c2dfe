import type { BettingRefusal } from './betting/legality.js';
import type { Chips } from './state/chips.js';

/** Those that need no values. The `rule` catalogue has the words for each. */
type Code =
  | 'table_closed'
  | 'table_full'
  | 'chair_taken'
  | 'no_such_chair'
  | 'already_seated'
  | 'already_leaving'
  | 'not_your_seat'
  | 'not_seated'
  | 'no_reservation'
  | 'stale'
  | 'not_your_turn'
  | 'show_or_muck'
  | 'not_showdown'
  | 'cannot_reveal'
  | 'no_turn'
  | 'no_hand'
  | 'too_early'
  | 'nothing_due'
  | 'deck_missing'
  | 'no_change'
  | 'not_host'
  | 'no_such_player'
  | 'is_bot'
  | 'is_host'
  | 'still_in_hand'
  | 'still_in_tournament'
  | 'still_playing'
  | 'is_away'
  | 'stakes_fixed'
  | 'too_few_entries'
  | 'entrants_not_ready'
  | 'players_not_back'
  | 'tournament_started'
  | 'start_time_stands'
  | 'already_started'
  | 'too_little_notice'
  | 'tournament_full'
  | 'registration_closed'
  | 'no_re_entry'
  | 'ask_the_tournament'
  | 'no_chairs'
  | 'one_table'
  | 'chair_free'
  | 'waiting_list_full';

export type Refusal =
  { code: Code } | { code: 'buy_in_out_of_range'; min: Chips; max: Chips } | BettingRefusal;

export function refuse(code: Code): Refusal {
  return { code };
}
