export { Bets } from './betting/bets.js';
export type { BettingMove, BettingRefusal } from './betting/legality.js';
export type { Blind, HandSetup } from './betting/posting.js';
export { PotSolver, type Pot, type Share } from './betting/pot-solver.js';
export { botMind } from './bots/mind.js';
export type { BotMind } from './bots/practice.js';
export { botName } from './bots/roster.js';
export { cardsOf, cardText, parseCard, type Card, type Deck } from './cards/cards.js';
export { commitmentTo, openingsOf, sealOf } from './cards/commitment.js';
export { drawLarge, keyedStream, shuffledDeck } from './cards/shuffle.js';
export { categoryOf, type Strength } from './cards/strength.js';
export type { Command, Deal, HostOrder, Intent, Move, Shuffle } from './command.js';
export { decide, type Decision } from './decide.js';
export { entryRefusal, isLive, type Answer, type Request } from './formats/field/director/desk.js';
export { direct, type Direction, type Report } from './formats/field/director/direct.js';
export type { Chance } from './formats/field/director/step.js';
export { fieldOf, prizesOf, type Entry, type Field, type FieldTerms } from './formats/field/field.js';
export { formatOf } from './formats/formats.js';
export { apportion } from './formats/tournament/prizes.js';
export { entrantsAt, stackWithBets } from './formats/tournament/tournament-play.js';
export type { TournamentTerms } from './formats/tournament/tournament.js';
export { deadlinesOf, dueIntent, TIMEOUT_GRACE_MS } from './hand/clock.js';
export { equitiesOf } from './odds/equities.js';
export type { Refusal } from './refusal.js';
export { buyInTerms, claimOf, outOfRange } from './seating/buy-in.js';
export type { SeatChange } from './seating/seat-change.js';
export { chips, type Chips } from './state/chips.js';
export { openTable, type TableOpening } from './state/opening.js';
export { botId, isBot } from './state/player.js';
export { isTimeUp } from './hosting/end-time.js';
export { decodeTable, encodeTable } from './state/snapshot.js';
export {
  chipsOnTable,
  freeChairs,
  isHost,
  playerOf,
  shuffleOf,
  stacksOf,
  type Table,
} from './state/table.js';
export type { Variant } from './variants/variant.js';
export { variantOf, variantWithCode, type VariantName } from './variants/variants.js';
export { memberIdsOf, privateView, publicView } from './view.js';
