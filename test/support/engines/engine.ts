export interface Size {
  width: number;
  height: number;
}

/** One tab, and as little of a driver as the journeys need. Elements are named by XPath, which every driver reads. */
export interface Tab {
  /** Also leaves any frame. */
  goto(url: string): Promise<void>;
  /** From here on, everything is done in the page's first frame. */
  enterFrame(): Promise<void>;
  /** Gives the value of an expression, and waits for it if it is a promise. */
  evaluate<Value>(expression: string): Promise<Value>;
  click(xpath: string): Promise<void>;
  /** Presses the keys, in place of what the field holds. `\n` is Enter. */
  type(xpath: string, text: string): Promise<void>;
  /** Picks an option of a list by its text. */
  choose(xpath: string, option: string): Promise<void>;
  /** Clicks, and gives the file that comes of it. */
  download(xpath: string): Promise<{ name: string; text: string }>;
  resize(size: Size): Promise<void>;
  screenshot(): Promise<Buffer>;
  /** Uncaught exceptions and breaches of the page's policy, since the last call. */
  takeErrors(): string[];
  /** Ends the browser. */
  close(): Promise<void>;
}

/** `proxy` is the host and port that get every request which is not for loopback. */
export type Launch = (proxy: string) => Promise<Tab>;

export const DESK: Size = { width: 1280, height: 760 };
export const PHONE: Size = { width: 360, height: 640 };
export const PATIENCE_MS = 40_000;
