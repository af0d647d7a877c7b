// What the companion asks of a stock Firefox, where it asks Chromium through CDP.
import type { Browser, Page } from 'playwright-core';
import type { Header } from '../../protocol/hops';
import { ignore } from '../../system/errors';
import type { Focus } from './bidi-focus';
import type { RequestGate } from './bidi-gate';
import { forFirefox, textOf, type NetworkEvent } from './bidi-network';
import type { Wire } from './bidi-wire';
import { innerHalfOf } from './inner-half';

export const OWN_WORLD = '__playwright_utility_world__';

/** Firefox keeps these of a response, and refuses to set them. */
const FIXED_HEADERS = /^(content-(encoding|length|type)|trailer|transfer-encoding)$/i;

export type FirefoxWire = Wire & { gate: RequestGate; focus: Focus };

/** The part of a page's inner half that speaks BiDi. Its session's id is that of the main frame. */
export interface BidiPage {
  _session: { sessionId: string; connection: { _transport: FirefoxWire } };
  rawKeyboard: { sendText(progress: { race(work: Promise<void>): Promise<void> }, text: string): Promise<void> };
  scrollRectIntoViewIfNeeded: unknown;
}

function isWire(transport: object | undefined): transport is FirefoxWire {
  return transport !== undefined && 'gate' in transport;
}

/** Gives nothing for any other browser than a stock Firefox that this process has launched. */
export function wireOf(browser: Browser): FirefoxWire | undefined {
  const inner = innerHalfOf<{ _connection?: { _transport?: object } }>(browser);
  const transport = inner?._connection?._transport;
  return isWire(transport) ? transport : undefined;
}

/** Opens a page in a context of its own, and leaves the focus where it is. */
export function newPageAside(browser: Browser): Promise<Page> {
  const focus = wireOf(browser)?.focus;
  if (focus) focus.opensAside = true;
  return browser.newPage().finally(() => focus && (focus.opensAside = false));
}

export function firefoxPid(browser: Browser): number | undefined {
  type Inner = { _bidiSessionInfo?: { capabilities: { 'moz:processID'?: number } } };
  return innerHalfOf<Inner>(browser)?._bidiSessionInfo?.capabilities['moz:processID'];
}

export class BidiTab {
  private constructor(
    readonly wire: FirefoxWire,
    readonly context: string,
  ) {}

  static of(page: Page): BidiTab | undefined {
    const session = innerHalfOf<{ delegate: Partial<BidiPage> }>(page)?.delegate._session;
    const wire = session?.connection?._transport;
    return isWire(wire) ? new BidiTab(wire, session!.sessionId) : undefined;
  }

  get mayLackFocus(): boolean {
    return this.wire.focus.holder !== this.context;
  }

  /** Runs a script apart from the page's globals, and leaves no mark in a trace. */
  async evaluate(expression: string, userActivation = false): Promise<void> {
    const target = { context: this.context, sandbox: OWN_WORLD };
    await this.wire.ask('script.evaluate', { expression, target, userActivation, awaitPromise: true });
  }

  /** Presses the key of any character, also of one that no US keyboard has. */
  async press(value: string): Promise<void> {
    const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value }));
    await this.wire.ask('input.performActions', {
      context: this.context,
      actions: [{ type: 'key', id: 'pw_keyboard', actions }],
    });
  }

  /** Has `change` give new headers for each document that answers with 200, until the function that it gives is called. */
  async changeDocuments(change: (headers: Header[]) => Header[] | undefined): Promise<() => void> {
    const { wire } = this;
    const added = await wire.ask<{ intercept: string }>('network.addIntercept', { phases: ['responseStarted'] });
    const stop = wire.on('network.responseStarted', ({ intercepts, request, response }: NetworkEvent) => {
      if (!intercepts?.includes(added.intercept)) return;
      const given = response!.headers.map(({ name, value }) => ({ name, value: textOf(value) }));
      const headers = request.destination === 'document' && response!.status === 200 ? change(given) : undefined;
      const goOn = (more?: object): Promise<unknown> =>
        wire.ask('network.continueResponse', { request: request.request, ...more });
      goOn({ headers: forFirefox(headers?.filter(({ name }) => !FIXED_HEADERS.test(name))) })
        .catch(() => goOn())
        .catch(ignore);
    });
    return () => void wire.ask('network.removeIntercept', added).then(() => setImmediate(stop), stop);
  }

  /** Hears of a navigation before there is a request for it. Gives the function that ends this. */
  onNavigation(hear: (url: string) => void): () => void {
    return this.wire.on('browsingContext.navigationStarted', ({ context, url }: { context: string; url: string }) => {
      if (context === this.context) hear(url);
    });
  }
}
