/** An action, a script or a navigation, by the companion's clock. */
export interface PastAction {
  startedAt: number;
  endedAt: number;
  /** How long a request that it led to may take. */
  requestMs: number;
  /** Typing, whose results may be about to replace what is on the page. */
  typed?: boolean;
}

const MOST_KEPT = 50;

/** The latest actions, oldest first, and the tabs that are known to have finished the work that those left. */
export class ActionLog {
  readonly actions: PastAction[] = [];
  /** The URLs of late requests that were waited for in vain. */
  readonly longPolls = new Set<string>();
  private finished = new WeakSet<object>();

  get last(): PastAction | undefined {
    return this.actions.at(-1);
  }

  add(action: PastAction): void {
    if (this.actions.push(action) > MOST_KEPT) this.actions.shift();
    this.finished = new WeakSet();
  }

  markFinished(tab: object): void {
    this.finished.add(tab);
  }

  isFinished(tab: object): boolean {
    return this.finished.has(tab);
  }
}
