import type { CDPSession, Page } from 'playwright-core';
import { ignore } from '../../system/errors';
import { utilityWorldOf, type Reply } from '../playwright/own-world';

const BY_VALUE = { awaitPromise: true, returnByValue: true };

/** Runs `work` in the page. Gives `undefined` if it threw, or if its document went away. */
export type Caller = <Args extends unknown[], Value>(
  work: (...args: Args) => Value,
  ...args: Args
) => Promise<Awaited<Value> | undefined>;

/** The source of an expression that calls `work`, which must stand alone, with plain data or with other such functions. */
function callSource(work: (...args: never[]) => unknown, args: unknown[]): string {
  return `(${work})(${args.map((each) => (typeof each === 'function' ? String(each) : (JSON.stringify(each) ?? 'undefined'))).join()})`;
}

function callerOf(evaluate: (source: string) => Promise<Reply | undefined>): Caller {
  return async (work, ...args) => {
    const reply = await evaluate(callSource(work, args)).catch(ignore);
    return (reply && !reply.exceptionDetails ? reply.result.value : undefined) as never;
  };
}

/**
 * A JavaScript world in a tab's main frame that shares the document with the page, but no globals. It is Playwright's
 * own where that is within reach, as its selector engine and its refs live there. A call costs one message, where one
 * of Playwright's costs several and a large script for each new document.
 */
export class IsolatedWorld {
  private contextId?: Promise<number>;
  private frameId?: string;

  constructor(
    private readonly cdp: CDPSession,
    private readonly page: Page,
  ) {
    cdp.on('Page.frameNavigated', ({ frame }) => void (frame.parentId || (this.contextId = undefined)));
  }

  readonly call = callerOf(
    (source) =>
      utilityWorldOf(this.page)?.evaluate({ expression: `globalThis.browsecliWorld = true, ${source}`, ...BY_VALUE }) ??
      this.evaluateInOwnWorld(source),
  );

  /** Here `work` finds Playwright's engine as `browsecliEngine`. Where that is out of reach, it is not run. */
  readonly callWithEngine = this.engineCaller(false);

  /** The same, and the page takes what `work` does for a person's doing. */
  readonly actWithEngine = this.engineCaller(true);

  private engineCaller(userGesture: boolean): Caller {
    return callerOf(async (source) =>
      utilityWorldOf(this.page)?.callOnEngine({
        functionDeclaration: `function () { globalThis.browsecliEngine = this; return ${source}; }`,
        userGesture,
        ...BY_VALUE,
      }),
    );
  }

  private async evaluateInOwnWorld(source: string): Promise<Reply | undefined> {
    const isNew = !this.contextId;
    const context = (this.contextId ??= this.create());
    // After a navigation the id may be another context's, in which the mark is missing.
    const expression = `${isNew ? 'globalThis.browsecliWorld = true' : 'browsecliWorld'}, ${source}`;
    const reply = await context
      .then((contextId) => this.cdp.send('Runtime.evaluate', { expression, contextId, ...BY_VALUE }))
      .catch(ignore);
    if ((!reply || reply.exceptionDetails) && this.contextId === context) this.contextId = undefined;
    return reply;
  }

  private async create(): Promise<number> {
    this.frameId ??= (await this.cdp.send('Page.getFrameTree')).frameTree.frame.id;
    return (await this.cdp.send('Page.createIsolatedWorld', { frameId: this.frameId, worldName: 'browsecli' }))
      .executionContextId;
  }
}
