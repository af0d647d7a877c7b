import type { Request } from 'playwright-core';

/** An action, a script or a navigation, by the companion's clock. */
export interface PastAction {
  startedAt: number;
  endedAt: number;
  /** How long a request that it led to may take. */
  requestMs: number;
  /** Typing, whose results may be about to replace what is on the page. */
  typed?: boolean;
  /** The time by which its animations were run forward. */
  skippedMs?: number;
  /** When the page was last seen computing or rendering for it, which is no idle time. */
  busyAt?: number;
  script?: boolean;
  /** Its requests that had no answer when it ended, of those that the page script does not follow. */
  unanswered?: Request[];
  /** A command has waited out its timeout for this action's work. */
  waitedOut?: boolean;
}

const [MOST_KEPT, MOST_LEARNED] = [50, 1000];

/** The latest actions, oldest first, and the tabs that are known to have finished the work that those left. */
export class ActionLog {
  readonly actions: PastAction[] = [];
  lastCommandEndedAt = 0;
  /** The URLs and signatures of work that has proved to be a site's own. */
  private readonly background = new Set<string | undefined>();
  private finished = new WeakSet<object>();

  get last(): PastAction | undefined {
    return this.actions.at(-1);
  }

  add(action: PastAction): void {
    if (this.actions.push(action) > MOST_KEPT) this.actions.shift();
    this.finished = new WeakSet();
  }

  learnBackground(name: string | undefined): void {
    if (name && this.background.size < MOST_LEARNED) this.background.add(name);
  }

  isBackground(name: string | undefined): boolean {
    return this.background.has(name);
  }

  markFinished(tab: object): void {
    this.finished.add(tab);
  }

  isFinished(tab: object): boolean {
    return this.finished.has(tab);
  }
}
