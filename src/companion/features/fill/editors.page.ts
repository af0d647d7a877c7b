// A rich editor keeps its text in a model of its own and may draw only a part. What all of them answer to is what a
// person does: select all, copy and paste. The events here are made up, so the real clipboard is never touched.
import { focusedElement } from '../../injected/dom';
import { editorTextAt } from '../../injected/page-script/ask';
import { isDisplayed } from '../../injected/visibility';

interface EditorText {
  value: string;
  movedCaret?: boolean;
}

/** What a copy gave. It is `rich` if the editor's text has formatting. */
interface Copied {
  text: string;
  rich: boolean;
}

/** The element that takes the keys for an editor: the root of editable content, or a textarea that nobody sees. */
export function isEditorInput(element: Element): boolean {
  if (!(element instanceof HTMLElement)) return false;
  if (!(element instanceof HTMLTextAreaElement))
    return element.isContentEditable && !element.matches('input, select') && !element.parentElement?.isContentEditable;
  if (element.ariaHidden === 'true' || !isDisplayed(element)) return false;
  const { opacity, color } = getComputedStyle(element);
  const tiny = ({ offsetWidth, offsetHeight }: HTMLElement): boolean => Math.min(offsetWidth, offsetHeight) < 4;
  const holder = element.parentElement;
  const clipped = holder !== null && tiny(holder) && getComputedStyle(holder).overflow === 'hidden';
  return tiny(element) || clipped || opacity === '0' || color === 'rgba(0, 0, 0, 0)';
}

/** Whether it holds an editor that draws its text itself, or that has a blank in the place of lines out of view. */
export function hasWindowedEditor(element: Element): boolean {
  const candidates = element.querySelectorAll<HTMLElement>('textarea, [contenteditable=true] > div:empty');
  return [...candidates].some((each) => (each.matches('textarea') ? isEditorInput(each) : each.offsetHeight > 100));
}

/** The text of editable content as it is drawn, with a line for each block. */
export function editableText(root: Element): string {
  const lines: string[] = [];
  let [line, space] = ['', ''];
  const endLine = (evenIfEmpty: boolean): void => {
    if (evenIfEmpty || line !== '') lines.push(line.replaceAll('\uFEFF', ''));
    line = space = '';
  };
  const addText = (text: string, collapses: boolean): void => {
    for (const part of text.split(collapses ? /([ \t\n]+)/ : /(\n)/).filter(Boolean)) {
      if (collapses && /^[ \t\n]/.test(part)) space = line && ' ';
      else if (part === '\n') endLine(true);
      else [line, space] = [line + space + (collapses ? part.replaceAll('\u00A0', ' ') : part), ''];
    }
  };
  const walk = (element: Element): void => {
    const { display, whiteSpace } = getComputedStyle(element);
    if (display === 'none' && element !== root) return;
    if (element.localName === 'br') return endLine(true);
    const isBlock = !/^(inline|contents|ruby)/.test(display);
    if (isBlock) endLine(false);
    for (const child of element.childNodes) {
      if (child instanceof Element) walk(child);
      else if (child instanceof Text) addText(child.data, /^(normal|nowrap)$/.test(whiteSpace));
    }
    if (isBlock) endLine(false);
  };
  walk(root);
  endLine(false);
  return lines.join('\n');
}

/** Gives whether the editor took the key. */
function sendKey(input: HTMLElement, key: string, held: KeyboardEventInit = {}): boolean {
  const keyCode = { a: 65, u: 85, End: 35, ArrowDown: 40 }[key];
  const code = key.length === 1 ? `Key${key.toUpperCase()}` : key;
  const init = { key, code, keyCode, which: keyCode, bubbles: true, cancelable: true, composed: true, ...held };
  const taken = !input.dispatchEvent(new KeyboardEvent('keydown', init));
  input.dispatchEvent(new KeyboardEvent('keyup', init));
  return taken;
}

/** Editors differ in how they tell a Mac, so both chords are offered. */
function sendChord(input: HTMLElement, onMac: string, elsewhere = onMac): boolean {
  return sendKey(input, onMac, { metaKey: true }) || sendKey(input, elsewhere, { ctrlKey: true });
}

/** Gives whether the editor did it itself. */
export function selectAll(input: HTMLElement): boolean {
  if (sendChord(input, 'a')) return true;
  if (input instanceof HTMLTextAreaElement) input.select();
  else getSelection()!.selectAllChildren(input);
  document.dispatchEvent(new Event('selectionchange'));
  return false;
}

/** Firefox gives the event a `clipboardData` of its own making, whatever it is handed. */
function clipboardEvent(type: 'copy' | 'paste'): [ClipboardEvent, DataTransfer] {
  const init = { clipboardData: new DataTransfer(), bubbles: true, cancelable: true, composed: true };
  const event = new ClipboardEvent(type, init);
  event.clipboardData!.clearData();
  return [event, event.clipboardData!];
}

/** Some editors put their selection into the event, and others into their textarea. */
function copySelection(input: HTMLElement): Copied | undefined {
  const [copy, clipboardData] = clipboardEvent('copy');
  input.dispatchEvent(copy);
  const { types } = clipboardData;
  const inTextarea = input instanceof HTMLTextAreaElement;
  if (types.length === 0) return inTextarea ? { text: input.value, rich: false } : undefined;
  const text = clipboardData.getData('text/plain').replaceAll('\r\n', '\n');
  return { text, rich: !inTextarea && types.includes('text/html') };
}

/** Selects all, and offers `text` as a paste, which editors neither indent nor complete. Gives whether it was taken. */
export function pasteOverAll(input: HTMLElement, text: string): boolean {
  selectAll(input);
  if (text === '') return false;
  const [paste, clipboardData] = clipboardEvent('paste');
  clipboardData.setData('text/plain', text);
  if (input.isContentEditable && copySelection(input)?.rich !== false) {
    // From plain text, an editor of paragraphs would drop the blank lines.
    const paragraphs = text.split(/\r?\n/).map((line) => {
      const escaped = line.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
      // An editor's own rule for a paragraph may trim its end, whatever the style says.
      const tag = line.trim() !== '' && /\s$/.test(line) ? 'div' : 'p';
      return `<${tag} style="white-space:pre-wrap">${escaped || '<br>'}</${tag}>`;
    });
    clipboardData.setData('text/html', paragraphs.join(''));
  }
  return !input.dispatchEvent(paste);
}

function readEditable(input: HTMLElement): string {
  const selection = getSelection()!;
  const announce = (): boolean => document.dispatchEvent(new Event('selectionchange'));
  // An editor that has just been given the focus now puts its own selection into the document.
  announce();
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
  selectAll(input);
  const copied = copySelection(input);
  // If the editor declines the old place, the text at least does not stay selected for the next key to replace.
  selection.collapse(input, input.childNodes.length);
  announce();
  const fits = (node: Node | null, offset: number): node is Node =>
    input.contains(node) && offset <= (node instanceof Text ? node : node!.childNodes).length;
  if (fits(anchorNode, anchorOffset) && fits(focusNode, focusOffset))
    selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  announce();
  return copied && !copied.rich ? copied.text : editableText(input);
}

/** The selection of such an editor is out of the document's reach, so only the editor can put it back. */
function readBehindTextarea(input: HTMLTextAreaElement): EditorText {
  const { selectionStart, selectionEnd, selectionDirection, value } = input;
  const selected = copySelection(input)!.text;
  if (!selectAll(input)) {
    input.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
    return { value };
  }
  const all = copySelection(input)!.text;
  // With nothing to select, a copy takes the caret's line and a line break.
  if (all === '' || (all === '\n' && input.value === '')) return { value: '' };
  if (selected === all && selectionStart !== selectionEnd) return { value: all };
  // This key takes a selection back there, and in other editors changes the text.
  if (input.closest('.monaco-editor') && sendChord(input, 'u')) return { value: all };
  sendChord(input, 'ArrowDown', 'End');
  return { value: all, movedCaret: true };
}

/**
 * Asks the editor's own object if there is one to be found. Otherwise it borrows the focus, hides that from the rest of
 * the page, and gives `undefined` if the editor does not take it.
 */
export function readEditor(input: HTMLElement): EditorText | undefined {
  const told = editorTextAt(input);
  if (typeof told === 'string') return { value: told.replaceAll('\r\n', '\n') };
  const earlier = focusedElement();
  const selection = getSelection()!;
  const range = selection.rangeCount > 0 ? selection.getRangeAt(0).cloneRange() : undefined;
  const hiding = new AbortController();
  const hide = (event: Event): void => {
    if (!/^(focus|blur)$/.test(event.type) || event.composedPath()[0] !== input) event.stopImmediatePropagation();
  };
  for (const type of ['focus', 'blur', 'focusin', 'focusout'])
    addEventListener(type, hide, { capture: true, signal: hiding.signal });
  try {
    input.focus({ preventScroll: true });
    if (focusedElement() !== input) return undefined;
    return input instanceof HTMLTextAreaElement ? readBehindTextarea(input) : { value: readEditable(input) };
  } finally {
    if (earlier !== input) {
      input.blur();
      if (!earlier.matches('input, textarea')) {
        selection.removeAllRanges();
        if (range && !input.contains(range.startContainer)) selection.addRange(range);
      }
      earlier.focus({ preventScroll: true });
    }
    hiding.abort();
  }
}
