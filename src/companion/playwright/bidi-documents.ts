// Firefox tells of the end of a document's request before it tells of the document. In between, a page looks idle.
import type { NetworkEvent } from './bidi-network';
import type { Wire } from './bidi-wire';

/** For a response that becomes no document, and of which Firefox says no more. */
const LONGEST_HOLD_MS = 10_000;

/** The events that end a navigation. */
export const OUTCOMES = ['navigationCommitted', 'navigationFailed', 'navigationAborted', 'downloadWillBegin'];

/** Has a document's request end only when its navigation has come to something, as it does in Chromium. */
export function endRequestsAfterDocuments(wire: Wire): void {
  /** By frame: the navigation that is under way, and what lets its request end. */
  const open = new Map<string, { navigation: string | null; release?(): void }>();
  const close = (context: string): void => {
    open.get(context)?.release?.();
    open.delete(context);
  };
  type News = { context: string; navigation: string | null };
  wire.on('browsingContext.navigationStarted', ({ context, navigation }: News) => {
    close(context);
    open.set(context, { navigation });
  });
  wire.on('browsingContext.contextDestroyed', ({ context }: News) => close(context));
  for (const outcome of OUTCOMES)
    wire.on(`browsingContext.${outcome}`, ({ context, navigation }: News) => {
      if (open.get(context)?.navigation === navigation) close(context);
    });
  wire.on('network.responseCompleted', (event: NetworkEvent) => {
    const { context, navigation, response } = event;
    const awaited = open.get(context!);
    const hasDocument = ![204, 205, 301, 302, 303, 307, 308, 401, 407].includes(response!.status);
    if (!navigation || awaited?.navigation !== navigation || !hasDocument) return true;
    const timer = setTimeout(close, LONGEST_HOLD_MS, context!).unref();
    awaited.release = () => {
      clearTimeout(timer);
      wire.tell('network.responseCompleted', event);
    };
    return false;
  });
}
