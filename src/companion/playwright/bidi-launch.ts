// Puts the wire, with all that mends it, between Playwright and each stock Firefox that it launches.
import type { Header } from '../../protocol/hops';
import { ignore } from '../../system/errors';
import { mendConsole } from './bidi-console';
import { endRequestsAfterDocuments } from './bidi-documents';
import { mendDownloads, type WithDownloads } from './bidi-downloads';
import { mendDrags } from './bidi-drag';
import { Focus } from './bidi-focus';
import { RequestGate } from './bidi-gate';
import { insertText, mendPointer, scrollIfNeeded } from './bidi-input';
import { mendNetwork, completeRequests, type InnerRequest } from './bidi-network';
import { reportSockets, type WithFrames } from './bidi-sockets';
import type { BidiPage, FirefoxWire } from './bidi-tab';
import { Wire, type Transport } from './bidi-wire';
import { playwrightMoved } from './moved';

interface InnerContext {
  requestInterceptors: unknown[];
  extendInjectedScript(source: string, argument: unknown): Promise<unknown>;
}

interface InnerBrowser extends WithFrames, WithDownloads {
  _defaultContext?: InnerContext;
  contexts(): InnerContext[];
  updateCacheBehavior(): Promise<unknown>;
}

interface InnerRoute {
  _requestId: string;
  fulfill(answer: { status: number; headers: Header[]; body: string; isBase64: boolean }): Promise<void>;
}

interface InnerPage {
  frameManager: { requestStarted(request: object, route?: InnerRoute): void };
  delegate: Partial<BidiPage>;
  reportAsNew(...args: unknown[]): Promise<void>;
}

interface Launcher {
  connectToTransport(transport: Transport, options: object): Promise<InnerBrowser>;
}

/** The exports of Playwright's `coreBundle`. */
export interface Core {
  inprocess: { playwright: { firefox: object; _connection: { toImpl(outer: object): { _bidiFirefox?: Launcher } } } };
  server: {
    Request: { prototype: InnerRequest };
    Page: { prototype: InnerPage };
    BrowserContext: { prototype: InnerContext };
  };
}

/** Changes nothing until a Firefox is launched. */
export function mendFirefox({ inprocess: { playwright }, server }: Core): void {
  const launcher = playwright._connection.toImpl(playwright.firefox)._bidiFirefox;
  if (!launcher) throw playwrightMoved('bidi-launch');
  const connect = launcher.connectToTransport.bind(launcher);
  let isFirst = true;
  launcher.connectToTransport = async (transport, options) => {
    if (isFirst) mendClasses(server);
    isFirst = false;
    const wire = new Wire(transport);
    skipDefaultMedia(wire);
    printInCentimetres(wire);
    endRequestsAfterDocuments(wire);
    mendPointer(wire);
    mendConsole(wire);
    mendNetwork(wire);
    const firefox: FirefoxWire = Object.assign(wire, { gate: new RequestGate(wire), focus: new Focus(wire) });
    const browser = await connect(firefox, options);
    // Playwright forgets the profile's own context here, whose cache would then answer in a mock's place.
    browser.updateCacheBehavior = () => {
      const mocks = [browser._defaultContext, ...browser.contexts()].some((each) => each?.requestInterceptors.length);
      return wire.ask('network.setCacheBehavior', { cacheBehavior: mocks ? 'bypass' : 'default' });
    };
    mendDownloads(wire, browser);
    reportSockets(wire, browser);
    await mendDrags(wire);
    return browser;
  };
}

/** Playwright sets the colour scheme of each new context, with a command that Firefox has only from version 159. */
function skipDefaultMedia(wire: Wire): void {
  wire.standIn('emulation.setMediaFeaturesOverride', (params: { userContexts?: string[] }) =>
    wire.ask('emulation.setMediaFeaturesOverride', params).catch((error: Error) => {
      if (error.name !== 'unknown command' || !params.userContexts) throw error;
    }),
  );
}

/** Playwright gives the paper and its margins in inches. */
function printInCentimetres(wire: Wire): void {
  type Lengths = Record<string, number>;
  const converted = (inches: Lengths): Lengths =>
    Object.fromEntries(Object.entries(inches).map(([name, length]) => [name, length * 2.54]));
  wire.standIn('browsingContext.print', (params: { page: Lengths; margin: Lengths }) =>
    wire.ask('browsingContext.print', { ...params, page: converted(params.page), margin: converted(params.margin) }),
  );
}

/** Playwright would lose the cookies of a mock, if it has several. */
function answerThroughGate({ frameManager }: InnerPage, gate: RequestGate): void {
  const started = frameManager.requestStarted.bind(frameManager);
  frameManager.requestStarted = (request, route) => {
    if (route)
      route.fulfill = ({ body, isBase64, ...rest }) =>
        gate.answer(route._requestId, { ...rest, body: Buffer.from(body, isBase64 ? 'base64' : 'utf8') }).catch(ignore);
    started(request, route);
  };
}

function mendClasses({ Page, BrowserContext, Request }: Core['server']): void {
  const { reportAsNew } = Page.prototype;
  Page.prototype.reportAsNew = function (this: InnerPage, ...args) {
    const page = this.delegate as BidiPage;
    if (this.delegate._session?.connection?._transport instanceof Wire) {
      page.rawKeyboard.sendText = (progress, text) => progress.race(insertText(page, text));
      page.scrollRectIntoViewIfNeeded = scrollIfNeeded;
      answerThroughGate(this, page._session.connection._transport.gate);
    }
    return reportAsNew.apply(this, args);
  };
  // Playwright's own way to insert text would load its large script into each document, and leave a global there.
  const { extendInjectedScript } = BrowserContext.prototype;
  BrowserContext.prototype.extendInjectedScript = async function (this: InnerContext, source, argument) {
    if (!source.includes('__pw_bidiInsertText')) await extendInjectedScript.call(this, source, argument);
  };
  completeRequests(Request.prototype);
}
