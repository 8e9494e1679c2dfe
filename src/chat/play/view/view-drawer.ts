import { Injectable } from '@nestjs/common';
import {
  buyInTerms,
  chips,
  claimOf,
  formatOf,
  playerOf,
  publicView,
  stackWithBets,
} from '../../../engine/index.js';
import { chatWordsFor, type Member } from '../../../identity/index.js';
import type { Words } from '../../../language/index.js';
import { TableFrame, type PrivateView } from '../../../protocol/index.js';
import { BuyIns } from '../../../seats/index.js';
import { ActionLog, PlayerNames, TableAccess, TableFrames, type StoredTable } from '../../../tables/index.js';
import { Standings } from '../../../tournaments/index.js';
import { gameText, gameTitle } from '../../wording/index.js';
import type { DueView } from '../store/stored-view.js';
import type { Scene } from './controls.js';
import { privateViewOf, stoppedView } from './private-view.js';
import { dealtIn, recentLines } from './recent.js';

/** Reads all that a private view shows. The result holds hole cards, so it is sent and then dropped. */
@Injectable()
export class ViewDrawer {
  constructor(
    private readonly access: TableAccess,
    private readonly frames: TableFrames,
    private readonly log: ActionLog,
    private readonly names: PlayerNames,
    private readonly buyIns: BuyIns,
    private readonly standings: Standings,
  ) {}

  /** Null if the member may no longer see the game. Unless play in chat is `allowed`, it has no card. */
  async draw(
    member: Member,
    row: DueView,
    stored: StoredTable,
    allowed: boolean,
  ): Promise<PrivateView | null> {
    const { id, table } = stored;
    const isSeated = Boolean(playerOf(table, member.id)?.seatId);
    const game = isSeated && id === row.gameId ? stored : await this.access.find(member, row.gameId);
    if (!game) return null;
    const isTournament = game.table.rules.mode === 'tournament';
    const entry = isTournament && !row.entered ? await this.standings.own(game, member.id) : null;
    const mayBuyIn = isTournament ? entry?.mayEnter : game.table.status !== 'closed' && !game.table.closing;
    const frameFor = await this.frames.of(id, { table, events: [] });
    const t = chatWordsFor(member);
    const terms = publicView(game.table, () => '');
    const view = privateViewOf({
      t,
      gameId: game.id,
      game: gameText(t, terms),
      title: gameTitle(t, terms),
      memberId: member.id,
      frame: TableFrame.parse(JSON.parse(frameFor(member.id))),
      promptSeq: table.hand?.promptSeq ?? 0,
      nonce: row.nonce,
      recent: await this.recent(t, stored, member.id),
      awaitsTable: row.entered && !isSeated,
      finish: entry?.place ? { place: entry.place, won: entry.prize + entry.bounties } : null,
      offer: mayBuyIn ? await this.offer(member, game) : null,
    });
    return allowed && row.state === 'on' ? view : stoppedView(t, view, member.id, allowed);
  }

  private async recent(t: Words, { id, table }: StoredTable, memberId: string): Promise<string[]> {
    if (!table.hand) return [];
    const entries = await this.log.ofHands(id, table.hand.number - 1, table.hand.number);
    const events = entries.flatMap((entry) => (entry.seq <= table.seq ? entry.events : []));
    const players = dealtIn(events);
    return players.includes(memberId) ? recentLines(t, events, memberId, await this.names.of(players)) : [];
  }

  private async offer(member: Member, { id, table }: StoredTable): Promise<Scene['offer']> {
    const claim = claimOf(table, member.id);
    if (!claim) return { type: 'buyIn', ...(await this.buyIns.terms(member, id)) };
    const player = playerOf(table, member.id);
    if (!formatOf(table).ownStacks || claim.status === 'reserved' || !player || player.leaving) return null;
    const terms = buyInTerms(table, member.id, chips(0));
    return stackWithBets(table, player) < terms.suggested / 2 ? { type: 'topUp', ...terms } : null;
  }
}
