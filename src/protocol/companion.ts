import type { Verdict } from './verdict';

/** Names the socket on which the daemon waits for the companion. */
export const CHANNEL_VARIABLE = 'BROWSECLI_COMPANION_CHANNEL';
export const WORK_FOLDER_VARIABLE = 'BROWSECLI_WORK_FOLDER';

/** Milliseconds for each kind of waiting. `--timeout` sets all three. */
export interface Budget {
  action: number;
  navigation: number;
  other: number;
}

/** How a command stands to pages that were lost: it cannot do without them, makes new ones, or is not concerned. */
export type PageNeed = 'needs' | 'replaces' | 'ignores';

/** How much of the pending work a call waits for before it runs. */
export type Waits = 'all' | 'before-showing' | 'before-reporting' | 'before-leaving' | 'before-acting';

export type DialogAnswer = 'accept' | 'dismiss';

export interface Call {
  type: 'call';
  id: number;
  op: string;
  args: unknown;
  budget: Budget;
  need: PageNeed;
  waits?: Waits;
  /** Requests count as new from here on, for `--new`. */
  beginsAction?: boolean;
  dialog?: DialogAnswer;
  /** Its origin gets the session's credentials. */
  baseUrl?: string;
}

export type ToCompanion = Call | { type: 'cancel'; id: number } | { type: 'ping'; id: number };

/** What a call found out on the way, whether or not it succeeded. */
export interface Findings {
  notes: string[];
  /** A stable locator for each target that will not find its element in another session. */
  locators: [target: string, locator: string][];
  /** What the target turned out to be, where an exported test needs a form of its own for that. */
  widget?: 'editor' | 'editor-without-paste' | 'frames';
  /** Text that went into a password field. */
  passwords: string[];
  /** What a person has typed so far into a password field of the live view. */
  draftPassword?: string;
  /** The call ran while the last action's own work was still open. */
  unsettled?: boolean;
}

export type CallReply = { type: 'reply'; id: number; verdict?: Verdict<unknown> } & Partial<Findings>;

/** Of a download that no command waits for. `scratch` is its file in the work folder. */
export type DownloadNews = { type: 'download'; scratch: string } & (
  { state: 'started'; url: string; name: string } | { state: 'finished' } | { state: 'failed'; why: string }
);

export type FromCompanion = CallReply | DownloadNews | { type: 'browser-closed' };
