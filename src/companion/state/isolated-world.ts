import type { CDPSession } from 'playwright-core';
import { ignore } from '../../system/errors';

/** The source of an expression that calls `work`, which must stand alone, with plain data or with other such functions. */
function callSource(work: (...args: never[]) => unknown, args: unknown[]): string {
  return `(${work})(${args.map((each) => (typeof each === 'function' ? String(each) : (JSON.stringify(each) ?? 'undefined'))).join()})`;
}

/**
 * A JavaScript world of our own in a tab's main frame: it shares the document with the page, but no globals.
 * A call costs one message, where one of Playwright's costs several and a large script for each new document.
 */
export class IsolatedWorld {
  private contextId?: Promise<number>;
  private frameId?: string;

  constructor(private readonly cdp: CDPSession) {
    cdp.on('Page.frameNavigated', ({ frame }) => void (frame.parentId || (this.contextId = undefined)));
  }

  /** Gives `undefined` if `work` threw, or if its document went away. */
  async call<Args extends unknown[], Value>(
    work: (...args: Args) => Value,
    ...args: Args
  ): Promise<Awaited<Value> | undefined> {
    const isNew = !this.contextId;
    const context = (this.contextId ??= this.create());
    // After a navigation the id may be another context's, in which the mark is missing.
    const expression = `${isNew ? 'globalThis.browsecliWorld = true' : 'browsecliWorld'}, ${callSource(work, args)}`;
    const reply = await context
      .then((contextId) =>
        this.cdp.send('Runtime.evaluate', { expression, contextId, awaitPromise: true, returnByValue: true }),
      )
      .catch(ignore);
    if (reply && !reply.exceptionDetails) return reply.result.value as Awaited<Value>;
    if (this.contextId === context) this.contextId = undefined;
    return undefined;
  }

  private async create(): Promise<number> {
    this.frameId ??= (await this.cdp.send('Page.getFrameTree')).frameTree.frame.id;
    return (await this.cdp.send('Page.createIsolatedWorld', { frameId: this.frameId, worldName: 'browsecli' }))
      .executionContextId;
  }
}
