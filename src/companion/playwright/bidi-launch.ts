// Puts the wire, with all that mends it, between Playwright and each stock Firefox that it launches.
import { mendConsole } from './bidi-console';
import { endRequestsAfterDocuments } from './bidi-documents';
import { mendDrags } from './bidi-drag';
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

interface InnerBrowser extends WithFrames {
  _defaultContext?: InnerContext;
  contexts(): InnerContext[];
  updateCacheBehavior(): Promise<unknown>;
}

interface InnerPage {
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
    endRequestsAfterDocuments(wire);
    mendPointer(wire);
    mendConsole(wire);
    mendNetwork(wire);
    const firefox: FirefoxWire = Object.assign(wire, { gate: new RequestGate(wire) });
    const browser = await connect(firefox, options);
    // Playwright forgets the profile's own context here, whose cache would then answer in a mock's place.
    browser.updateCacheBehavior = () => {
      const mocks = [browser._defaultContext, ...browser.contexts()].some((each) => each?.requestInterceptors.length);
      return wire.ask('network.setCacheBehavior', { cacheBehavior: mocks ? 'bypass' : 'default' });
    };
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

function mendClasses({ Page, BrowserContext, Request }: Core['server']): void {
  const { reportAsNew } = Page.prototype;
  Page.prototype.reportAsNew = function (this: InnerPage, ...args) {
    const page = this.delegate as BidiPage;
    if (this.delegate._session?.connection?._transport instanceof Wire) {
      page.rawKeyboard.sendText = (progress, text) => progress.race(insertText(page, text));
      page.scrollRectIntoViewIfNeeded = scrollIfNeeded;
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
