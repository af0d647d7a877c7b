// Playwright keeps a JavaScript world in each document that shares the DOM with the page, but no globals. Its selector
// engine and its refs live there, and so does our page code. A call costs one message, where the API's costs several.
import { setImmediate } from 'node:timers/promises';
import type { ElementHandle, Frame, Locator } from 'playwright-core';
import { innerHalfOf } from './inner-half';

interface InnerHandle {
  _objectId: string;
  evaluate(work: unknown, argument: unknown): Promise<string>;
}

interface Reply {
  result: { value: string };
  exceptionDetails?: { text: string };
}

interface ProtocolSession {
  send(method: string, params: object): Promise<Reply>;
}

interface InnerContext {
  /** That of CDP, or that of BiDi. */
  delegate: { _client: ProtocolSession } | { _session: ProtocolSession & { isDisposed(): boolean }; _target: object };
  injectedScript(): Promise<InnerHandle>;
  rawEvaluateHandle(source: string): Promise<InnerHandle>;
  raceAgainstContextDestroyed<Value>(work: Promise<Value>): Promise<Value>;
}

export interface InnerFrame {
  _page: { browserContext: { _browser: { options: { browserType: string }; _bidiSessionInfo?: object } } };
  context(world: 'utility'): Promise<InnerContext>;
  selectors: {
    resolveFramesForSelector(target: object): Promise<{ frame: InnerFrame; info: { parsed: object } }[]>;
  };
}

export interface Manner {
  /** Hands the page code Playwright's selector engine, which is a large script to load. */
  withEngine?: boolean;
  /** The page takes what the call does for a person's doing. */
  asUser?: boolean;
}

/** The page code in one document. */
export interface World {
  send(request: string, manner?: Manner): Promise<string>;
  idOf(element: ElementHandle): Promise<string>;
}

const worlds = new WeakMap<InnerContext, Promise<World>>();

/** Gives `undefined` where the world is out of reach: in a remote browser, and in any but Chromium and a stock Firefox. */
export function innerFrameOf(frame: Frame): InnerFrame | undefined {
  const inner = innerHalfOf<InnerFrame>(frame);
  const browser = inner?._page.browserContext._browser;
  return browser?.options.browserType === 'chromium' || browser?._bidiSessionInfo ? inner : undefined;
}

/** Loads the page code once for each document. */
export async function ownWorldOf(frame: InnerFrame, source: string): Promise<World> {
  const context = await frame.context('utility');
  if (!worlds.has(context)) {
    const loading = context.rawEvaluateHandle(source).then((bundle) => worldOf(context, bundle));
    worlds.set(context, loading);
    // A script that is stopped for being stuck may be this one.
    loading.catch(() => worlds.delete(context));
  }
  return worlds.get(context)!;
}

function callBundle({ delegate }: InnerContext, ids: string[], request: string, asUser?: boolean): Promise<Reply> {
  const [bundle, ...engine] = ids;
  const functionDeclaration = 'function (request, engine) { return this.receive(request, engine) }';
  if ('_client' in delegate) {
    return delegate._client.send('Runtime.callFunctionOn', {
      objectId: bundle,
      functionDeclaration,
      arguments: [{ value: request }, ...engine.map((objectId) => ({ objectId }))],
      userGesture: asUser,
      awaitPromise: true,
      returnByValue: true,
    });
  }
  return delegate._session
    .send('script.callFunction', {
      target: delegate._target,
      this: { handle: bundle },
      functionDeclaration,
      arguments: [{ type: 'string', value: request }, ...engine.map((handle) => ({ handle }))],
      userActivation: asUser ?? false,
      awaitPromise: true,
    })
    .catch((error: object) => {
      // Playwright takes a frame that has gone for a closed page.
      throw delegate._session.isDisposed() ? error : new Error('The frame has gone');
    });
}

function worldOf(context: InnerContext, bundle: InnerHandle): World {
  return {
    async send(request, { withEngine, asUser } = {}) {
      const engine = withEngine ? [(await context.injectedScript())._objectId] : [];
      const sending = callBundle(context, [bundle._objectId, ...engine], request, asUser);
      const { result, exceptionDetails } = await context.raceAgainstContextDestroyed(sending.catch(asApiError));
      if (exceptionDetails) throw new Error(`The page's script was stopped: ${exceptionDetails.text}`);
      // Events reach the outer half a turn later, and a reply must not overtake those that came before it.
      return setImmediate(result.value);
    },
    idOf: (element) =>
      bundle.evaluate((code: { idOf(of: Node): string }, node: Node) => code.idOf(node), innerHalfOf(element)),
  };
}

function asApiError(error: { type?: string }): never {
  const closed = error.type === 'closed' || error.type === 'crashed';
  throw new Error(closed ? 'Target page, context or browser has been closed' : 'Execution context was destroyed');
}

export function selectorOf(locator: Locator): string {
  return (locator as unknown as { _selector: string })._selector;
}

/** The frames in which a selector ends, as it may lead through others, with its last part in the engine's form. */
export async function framesOfSelector(
  start: InnerFrame,
  selector: string,
): Promise<{ frame: InnerFrame; parsed: object }[]> {
  const found = await start.selectors.resolveFramesForSelector({ selector, strict: false });
  return found.map(({ frame, info }) => ({ frame, parsed: info.parsed }));
}
