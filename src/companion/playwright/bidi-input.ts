import { setImmediate } from 'node:timers/promises';
import { OWN_WORLD, type BidiPage } from './bidi-tab';
import type { Wire } from './bidi-wire';

interface Chain {
  context: string;
  actions: { type: string; actions: object[] }[];
}

/** Firefox counts clicks only within one chain of actions, and Playwright sends each step of a click as its own. */
export function mendPointer(wire: Wire): void {
  let open: { chain: Chain; done: Promise<unknown> } | undefined;
  wire.standIn('input.performActions', (chain: Chain) => {
    const [source] = chain.actions;
    if (source?.type !== 'pointer') return wire.ask('input.performActions', chain);
    if (open?.chain.context === chain.context) open.chain.actions[0]!.actions.push(...source.actions);
    else {
      const send = (): Promise<unknown> => {
        if (open?.chain === chain) open = undefined;
        return wire.ask('input.performActions', chain);
      };
      open = { chain, done: setImmediate().then(send) };
    }
    return open.done;
  });
}

/** Runs in a frame. Gives the window of the frame that has the focus, if that is another. */
function insertAtFocus(text: string): Window | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused && 'contentWindow' in focused) return focused.contentWindow as Window | null;
  const announcement = { inputType: 'insertText', data: text, bubbles: true, cancelable: true, composed: true };
  if (focused?.dispatchEvent(new InputEvent('beforeinput', announcement)))
    document.execCommand('insertText', false, text);
  return null;
}

/** Playwright assigns the field's value, which React takes for its own doing. This edits, as an input method does. */
export async function insertText({ _session: session }: BidiPage, text: string): Promise<void> {
  type Reply = { result?: { value?: { context: string } }; exceptionDetails?: { text: string } };
  for (let context: string | undefined = session.sessionId; context;) {
    const { result, exceptionDetails }: Reply = await session.connection._transport.ask('script.callFunction', {
      functionDeclaration: String(insertAtFocus),
      arguments: [{ type: 'string', value: text }],
      target: { context, sandbox: OWN_WORLD },
      userActivation: true,
      awaitPromise: false,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    context = result?.value?.context;
  }
}

interface InnerElement {
  evaluateInUtility(work: (given: [unknown, Element]) => string, argument: null): Promise<string>;
}

/** Playwright scrolls each target to the middle, also one that is in view. */
export function scrollIfNeeded(element: InnerElement): Promise<string> {
  return element.evaluateInUtility(([, node]) => {
    if (!node.isConnected) return 'error:notconnected';
    const before = node.getBoundingClientRect();
    node.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const { x, y } = node.getBoundingClientRect();
    const [block, inline] = [y === before.y, x === before.x].map((stays) => (stays ? 'nearest' : 'center'));
    node.scrollIntoView({ block, inline, behavior: 'instant' });
    return 'done';
  }, null);
}
