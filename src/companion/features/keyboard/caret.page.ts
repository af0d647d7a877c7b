import { chainOf } from '../../injected/dom';
import { editorTextAt } from '../../injected/page-script/ask';
import { Kept } from '../../injected/wire';
import { editableText, isEditorInput } from '../fill/editors.page';
import { decimalMarkAt } from '../fill/fields.page';
import { tagCounts, wordsOf } from '../fill/tags.page';

export interface Caret {
  /** The browser keeps a field's text, and the page may keep an editor's. A widget, as a list, is a stop for Tab. */
  kind: 'field' | 'editor' | 'widget' | 'none';
  /** What has the focus, for a message. */
  name: string;
  password: boolean;
  hasSelection: boolean;
  point: string;
}

export interface Typed {
  /** How many characters the browser entered, without line breaks. */
  entered: number;
  /** Whether anything changed by the browser's own doing, also the choice of a list. */
  changed: boolean;
  /** Whether the page took a key over, to deal with it itself or to refuse it. */
  cancelled: boolean;
  /** Whether the page drew something in answer to a key. */
  answered: boolean;
  /** Whether some of the text went to another element, as in the boxes of a code. */
  movedOn: boolean;
  /** Whether the text has appeared as tags. */
  tagged: boolean;
  before: string;
  after: string;
  /** What a field would hold if the page had left it alone. */
  expected?: string;
}

export function describeCaret(element: Element): Caret {
  const field = element as HTMLInputElement;
  const isTextInput = element.localName === 'input' && /^(text|search|url|tel|email|password|number)$/.test(field.type);
  const isNative = isTextInput || element.localName === 'textarea';
  const readOnly = isNative && field.readOnly;
  const isField = isNative
    ? !readOnly
    : field.isContentEditable || Boolean((element as { editContext?: object }).editContext);
  const isPlain = isNative && !isEditorInput(element);
  const takesNone =
    readOnly ||
    field.tabIndex < 0 ||
    element.matches('html, body, a, button, [type=checkbox], [type=radio], [type=submit]');
  const tag = `${readOnly ? 'a read-only ' : ''}<${element.localName}${element.id ? ` id="${element.id}"` : ''}>`;
  return {
    kind: isField ? (isPlain ? 'field' : 'editor') : takesNone ? 'none' : 'widget',
    point: decimalMarkAt(element),
    name: !isField && element.matches('html, body') ? 'no element' : tag,
    password: isTextInput && field.type === 'password',
    hasSelection: isField && (isNative ? field.selectionStart !== field.selectionEnd : !getSelection()?.isCollapsed),
  };
}

function textAt(element: Element, { kind }: Caret): string {
  if (kind !== 'editor') return (element as HTMLInputElement).value ?? '';
  if ((element as HTMLElement).isContentEditable) return editableText(element);
  // An editor behind a hidden input draws its text in a box around it.
  const box = chainOf(element)
    .slice(0, 4)
    .findLast((each) => !each.matches('html, body'))!;
  return editorTextAt(element) ?? `${(element as HTMLInputElement).value ?? ''}\n${box.textContent}`;
}

/** The watch's `look` says what has become of the text so far. */
export function watchTyping(element: Element, text: string): Kept<{ look(): Typed; end(): void }> {
  const [events, watch, caret] = [[] as Event[], new AbortController(), describeCaret(element)];
  const before = textAt(element, caret);
  const { selectionStart: from, selectionEnd: to } = element as HTMLInputElement;
  const expected = typeof from === 'number' ? before.slice(0, from) + text + before.slice(to!) : undefined;
  const tags = caret.kind === 'field' ? tagCounts(element, text) : [];
  let [inKey, answered, movedOn] = [false, false, false];
  const observer = new MutationObserver(() => void (answered ||= inKey));
  if (caret.kind === 'none') observer.observe(document, { subtree: true, childList: true, characterData: true });
  const hear = (event: Event): void => {
    events.push(event);
    movedOn ||= event.type === 'input' && event.isTrusted && event.composedPath()[0] !== element;
    if (caret.kind !== 'none') return;
    inKey = true;
    setTimeout(() => (inKey = false));
  };
  const listen = (source: EventTarget | undefined, type: string): void =>
    // The page script knows a type only as a plain string, and so does not take these listeners for the page's.
    source?.addEventListener(Object(type) as string, hear, {
      capture: true,
      signal: watch.signal,
    });
  for (const type of ['keydown', 'keypress', 'beforeinput', 'textInput', 'input', 'keyup']) listen(window, type);
  listen((element as { editContext?: EventTarget }).editContext, 'textupdate');
  const look = (): Typed => {
    const after = textAt(element, caret);
    const shown = caret.kind === 'field' && after !== expected ? tagCounts(element, text) : [];
    const inputs = events.filter((event) => event.isTrusted && /^(input|textupdate)$/.test(event.type));
    const data = inputs.map((event) => (event as InputEvent).data ?? '').join('');
    return {
      entered: [...data.replace(/[\r\n]/g, '')].length,
      changed: inputs.length > 0,
      cancelled: events.some((event) => event.defaultPrevented),
      answered,
      movedOn,
      tagged:
        shown.length > 0 &&
        shown.every((count, at) => count > tags[at]! || after.toLowerCase().includes(wordsOf(text)[at]!)) &&
        shown.some((count, at) => count > tags[at]!),
      before,
      after,
      expected,
    };
  };
  return new Kept({ look, end: () => (watch.abort(), observer.disconnect()) });
}
