import type { ViewPlace, ViewReason, ViewSurface } from '../../chat/index.js';
import { say } from '../../language/index.js';
import type { PrivateView } from '../../protocol/index.js';

const MAX_VIEWS_OF_MEMBER = 3;

/** The demo's private views. They stay in memory, since the demo's database must hold no hole card either. */
export class DemoViews implements ViewSurface {
  readonly whenRefused = say('demo.handNotShown');
  readonly followsEveryMove = true;
  private readonly byMember = new Map<string, PrivateView[]>();

  of(memberId: string): PrivateView[] {
    return this.byMember.get(memberId) ?? [];
  }

  allowances(): [] {
    return [];
  }

  show({ member }: ViewPlace, view: PrivateView, reason: ViewReason): Promise<string> {
    // Asking for a view clears away those of games that are over, which have nothing to press.
    const kept = this.of(member.id).filter(
      ({ tableId, buttons }) => reason !== 'asked' || (tableId !== view.tableId && buttons.length > 0),
    );
    const views = new Map([...kept, view].map((each) => [each.tableId, each]));
    this.byMember.set(member.id, [...views.values()].slice(-MAX_VIEWS_OF_MEMBER));
    return Promise.resolve('');
  }
}
