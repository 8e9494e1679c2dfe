import { Injectable } from '@nestjs/common';
import { say } from '../../language/index.js';
import { Problem } from '../../platform/index.js';

export type EnterBots = (tournamentId: string, count: number) => Promise<void>;

/** Where a tournament gets bots from. Only the demo offers any. */
@Injectable()
export class TournamentBots {
  private enter: EnterBots | undefined;

  offer(enter: EnterBots): void {
    this.enter = enter;
  }

  require(): EnterBots {
    if (this.enter) return this.enter;
    throw new Problem(400, 'invalid_request', say('command.game.botsOnlyInDemo'));
  }
}
