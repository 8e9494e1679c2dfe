import type { Member } from '../../identity/index.js';
import type { Wording } from '../../language/index.js';
import type { PrivateView } from '../../protocol/index.js';

/**
 * Why a view is sent. `asked`: the person has just asked for it, so put it where they will see it. `turn`: it is
 * the first to show this turn of theirs. `update`: change it in place, and quietly.
 */
export type ViewReason = 'asked' | 'turn' | 'update';

/** Where one member's view of one game goes. */
export interface ViewPlace {
  member: Member;
  /** `workspace`, `conversation` and `origin` are those of the command or press that last asked for the view. */
  workspace: string;
  conversation: string;
  /** A command's `cardAddress`, or a press's `origin`. */
  origin: string;
  /** The adapter's own note of where the view is, as it last returned it. Null at first. It must hold no card. */
  address: string | null;
}

/**
 * A rate that all pods keep to together. A turn's prompt is served before anything else. In any stretch of time,
 * at most one call more is made than the rate gives for that stretch and 1.25 times `burstMs`.
 */
export interface Allowance {
  /** Calls with the same key count together. The place's `workspace` is the key of the cards' edits. */
  key: string;
  perMinute: number;
  /** After a quiet spell, this much time's worth may go at once. Unset: 12 seconds. */
  burstMs?: number;
}

/**
 * How a platform shows private views: a `ChatAdapter`'s `views`. One pod at a time calls it for a view. A method
 * throws `ChatRefusal` if the person may not be written to, `ChatRateLimited` to slow down, and anything else to be
 * called again. What it throws is logged, so it must not quote the view.
 */
export interface ViewSurface {
  /** What to tell someone who may not be written to: "Open a chat with the Breakroom app, then …" */
  readonly whenRefused: Wording;

  /** Where people find their view: "Your hand is in your direct messages with Breakroom.". Unset: it is in front of them. */
  readonly whereShown?: Wording;

  /** Whether a view is kept up with other people's moves. If not, only with its owner's, and each hand's end. */
  readonly followsEveryMove: boolean;

  /** What one `show`, and the `notify` that goes with it, counts against. Empty: nothing. */
  allowances(place: ViewPlace, reason: ViewReason): Allowance[] | Promise<Allowance[]>;

  /** Posts the view or changes it, and gives its address. Any preview must say `view.notification` and no more. */
  show(place: ViewPlace, view: PrivateView, reason: ViewReason, signal: AbortSignal): Promise<string>;

  /**
   * Gets the person's attention after a `show` for a `turn`, and gives the address again. `text` holds no card.
   * Leave it out if that `show` does so by itself, as a new message does.
   */
  notify?(place: ViewPlace, text: string, signal: AbortSignal): Promise<string>;
}

/** A press of a `ViewButton`, or an amount typed into a view, after its adapter has verified who it is from. */
export interface ViewPress {
  platform: string;
  workspace: string;
  /** Where the press was made, or empty if the platform does not say. */
  conversation: string;
  member: Member;
  /** The button's, or the amount's, as it came. */
  value: string;
  /** What the text box held, as it came. Only the amount's own button reads it. */
  amount?: string | undefined;
  /** Becomes the place's `origin`, if this press opens a view. */
  origin: string;
}
