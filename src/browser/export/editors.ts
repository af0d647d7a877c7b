// Playwright's `fill` and `toHaveValue` know nothing of an editor's own model of its text. A paste and a copy reach it.
import type { Support, Writer } from './writer';

const EDITOR_INPUT: Support = {
  top: `// Gives the focus to the element that takes an editor's keys. Some editors have one only after a click.
async function enterEditor(locator, options = {}) {
  const focus = (target) => {
    const box = target.control ?? target;
    const inside = (css) => [box, box.shadowRoot].flatMap((root) => [...(root?.querySelectorAll(css) ?? [])]);
    const all = [box, ...inside('[contenteditable]'), ...inside('textarea:not([aria-hidden=true])')];
    const input = all.find((each) => (each.isContentEditable || each.matches('textarea')) && each.checkVisibility());
    input?.focus();
    return input && input.getRootNode().activeElement === input ? input : null;
  };
  let [input, tries] = [null, 0];
  await expect(async () => {
    if (tries++ === 1) await locator.click({ timeout: 1000 });
    input = (await locator.evaluateHandle(focus)).asElement();
    expect(input, 'an editor that takes the focus').not.toBeNull();
  }).toPass({ timeout: 30_000, ...options });
  await locator.page().keyboard.press('ControlOrMeta+a');
  // An editor learns of a selection by this event, which the browser sends only later.
  await input.evaluate(() => document.dispatchEvent(new Event('selectionchange')));
  return input;
}

const copyFrom = (input) => input.evaluate((element) => {
  const clipboardData = new DataTransfer();
  element.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  if (element.matches('textarea')) return clipboardData.getData('text/plain') || element.value;
  return clipboardData.types.join() === 'text/plain' ? clipboardData.getData('text/plain') : null;
});`,
};

const FILL_EDITOR: Support = {
  top: `// An editor neither indents nor completes what is pasted.
async function fillEditor(locator, text, { paste = true, slowly = false, ...options } = {}) {
  const input = await enterEditor(locator, options);
  const { keyboard } = locator.page();
  if (text === '' || slowly) return keyboard.press('Delete').then(() => keyboard.type(text));
  const isRich = (await copyFrom(input)) === null;
  const taken = paste && await input.evaluate((element, [text, isRich]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    const paragraph = (line, tag = /\\S\\s+$/.test(line) ? 'div' : 'p') =>
      '<' + tag + ' style="white-space:pre-wrap">' + (line.replaceAll('&', '&amp;').replaceAll('<', '&lt;') || '<br>') + '</' + tag + '>';
    if (isRich) clipboardData.setData('text/html', text.split(/\\r?\\n/).map((line) => paragraph(line)).join(''));
    return !element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  }, [text, isRich]);
  if (!taken) await keyboard.insertText(text);
  // Some editors take the text in a moment later.
  await locator.page().waitForTimeout(100);
}`,
};

const EDITOR_TEXT: Support = {
  top: `// A code editor may draw only a part of its text, so that is copied. This leaves the caret at the end.
async function editorText(locator) {
  const earlier = await locator.evaluateHandle(() => document.activeElement);
  const input = await enterEditor(locator);
  const text = (await copyFrom(input)) ?? await input.evaluate((root) => {
    const isBlock = (node) => node instanceof Element && !/^(inline|contents|none)/.test(getComputedStyle(node).display);
    const lines = (block) => [...block.children].some(isBlock)
      ? [...block.childNodes].flatMap((each) => (isBlock(each) ? lines(each) : each.textContent.trim() || []))
      : [block.innerText.replace(/\\n$/, '').replaceAll('\\uFEFF', '').replaceAll('\\u00A0', ' ')];
    return lines(root).join('\\n');
  });
  await locator.page().keyboard.press('ArrowRight');
  await earlier.evaluate((element) => element?.focus({ preventScroll: true }));
  // With nothing to select, a copy takes the caret's line and a line break.
  return text === '\\n' ? '' : text.replaceAll('\\r\\n', '\\n');
}`,
};

export function fillingEditor(args: { target: string; text?: string; slowly?: boolean }, write: Writer): string {
  [EDITOR_INPUT, FILL_EDITOR].forEach(write.use);
  const options = { slowly: args.slowly, paste: write.widget === 'editor-without-paste' ? false : undefined };
  return `await fillEditor(${write.locator(args.target)}, ${write.value(args.text)}${write.options(options, ', ')});`;
}

/** `pattern` is the source of a string, or of a regular expression if `regex` is set. */
export function editorAssertion(
  args: { target?: string; not?: boolean; regex?: boolean },
  pattern: string,
  write: Writer,
): string {
  [EDITOR_INPUT, EDITOR_TEXT].forEach(write.use);
  const text = `expect.poll(() => editorText(${write.locator(args.target)})${write.options({}, ', ')})`;
  return `await ${text}${args.not ? '.not' : ''}.${args.regex ? 'toMatch' : 'toBe'}(${pattern});`;
}
