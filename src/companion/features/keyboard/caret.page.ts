import { Kept } from '../../injected/wire';

export interface Caret {
  /** A field edits its text itself. Something `other`, as a list or a widget, may or may not take keys. */
  kind: 'field' | 'other' | 'none';
  /** What has the focus, for a message. */
  name: string;
  password: boolean;
  hasSelection: boolean;
}

export interface Typed {
  /** How many characters the browser entered, without line breaks. */
  entered: number;
  /** Whether anything changed by the browser's own doing, also the choice of a list. */
  changed: boolean;
  /** Whether the page took a key over, to deal with it itself or to refuse it. */
  cancelled: boolean;
  sameText: boolean;
}

export function describeCaret(element: Element): Caret {
  const field = element as HTMLInputElement;
  const isTextInput = element.localName === 'input' && /^(text|search|url|tel|email|password|number)$/.test(field.type);
  const isNative = isTextInput || element.localName === 'textarea';
  const readOnly = isNative && field.readOnly;
  const isField = isNative ? !readOnly : field.isContentEditable;
  const takesNone = readOnly || element.matches('html, body, a, button, [type=checkbox], [type=radio], [type=submit]');
  const tag = `${readOnly ? 'a read-only ' : ''}<${element.localName}${element.id ? ` id="${element.id}"` : ''}>`;
  return {
    kind: isField ? 'field' : takesNone ? 'none' : 'other',
    name: !isField && element.matches('html, body') ? 'no element' : tag,
    password: isTextInput && field.type === 'password',
    hasSelection: isField && (isNative ? field.selectionStart !== field.selectionEnd : !getSelection()?.isCollapsed),
  };
}

/** The watch's `end` says what became of the text. */
export function watchTyping(element: Element): Kept<{ end(): Typed }> {
  const [events, watch] = [[] as Event[], new AbortController()];
  const text = (): string | null => (element as HTMLInputElement).value ?? element.textContent;
  const before = text();
  const listen = (source: EventTarget | undefined, type: string): void =>
    // The page script knows a type only as a plain string, and so does not take these listeners for the page's.
    source?.addEventListener(Object(type) as string, (event) => events.push(event), {
      capture: true,
      signal: watch.signal,
    });
  for (const type of ['keydown', 'keypress', 'beforeinput', 'input']) listen(window, type);
  listen((element as { editContext?: EventTarget }).editContext, 'textupdate');
  const end = (): Typed => {
    watch.abort();
    const inputs = events.filter((event) => event.isTrusted && /^(input|textupdate)$/.test(event.type));
    const data = inputs.map((event) => (event as InputEvent).data ?? '').join('');
    return {
      entered: [...data.replace(/[\r\n]/g, '')].length,
      changed: inputs.length > 0,
      cancelled: events.some((event) => event.defaultPrevented),
      sameText: text() === before,
    };
  };
  return new Kept({ end });
}
