import type { Support, Writer } from './writer';

/** `select`: Playwright's own call for a `<select>`, and a person's steps for a combobox or a listbox. */
export const SELECT: Support = {
  top: `async function select(locator, wanted, options = {}) {
  const isNative = await locator.evaluate((element) => (element.control ?? element).matches('select, select *'), null, options);
  if (isNative) return void (await locator.selectOption(wanted, options));
  const page = locator.page();
  const inner = locator.locator('[role=combobox], [aria-haspopup=listbox]').first();
  const widget = await ((await inner.count()) ? inner : locator).evaluateHandle((element) => element.control ?? element);
  const frame = await widget.ownerFrame();
  const standing = (await widget.getAttribute('role')) === 'listbox';
  const isOpen = async () => standing || (await widget.getAttribute('aria-expanded')) === 'true';
  const open = async () => {
    if (await isOpen()) return;
    const isTyped = await widget.evaluate((element) => element.matches('input'));
    await (isTyped ? widget.focus() : widget.click(options));
    await page.waitForTimeout(100);
    if (!(await isOpen())) await page.keyboard.press('ArrowDown');
    await page.waitForTimeout(100);
  };
  await open();
  const id = await widget.getAttribute('aria-controls');
  const named = frame.locator('[id=' + JSON.stringify(id ?? '') + ']');
  const isNamed = (await named.getByRole('option').count()) > 0;
  const list = standing ? locator : isNamed ? named : frame.locator(':root');
  const all = list.locator('[role=option]').filter({ visible: true });
  const several = (await list.getAttribute('aria-multiselectable')) === 'true' || wanted.length > 1;
  const search = frame.locator('input:focus:read-write');
  const how = { ...options, modifiers: standing && several ? ['ControlOrMeta'] : [] };
  if (several) {
    const marked = all.and(list.locator('[aria-selected=true]'));
    for (let left = await marked.count(); left > 0 && (await marked.count()); left--) await marked.first().click(how).then(open);
    for (let left = (await search.count()) ? 50 : 0; left > 0; left--) await page.keyboard.press('Backspace');
  }
  for (const each of [wanted].flat()) {
    await open();
    const text = JSON.stringify(each);
    const byValue = list.locator('[data-value=' + text + '], [value=' + text + ']');
    const byLabel = () => list.getByRole('option', { name: each, exact: true }).or(all.filter({ has: frame.getByText(each, { exact: true }) }));
    const option = typeof each === 'string' ? all.and(byValue).or(byLabel()).last() : all.nth(each.index);
    if (typeof each === 'string' && !(await option.count()) && (await search.count())) await search.fill(each);
    await expect(async () => {
      if (await option.count()) return;
      await all.last().evaluate((last) => last.scrollIntoView(), null, { timeout: 100 });
      throw new Error('The list has no option ' + text + '.');
    }).toPass({ timeout: 10_000, intervals: [30], ...options });
    if (await option.isVisible()) await option.click(how);
    else {
      // It is a stand-in for assistive tools, which only the arrow keys reach.
      await expect(async () => {
        await page.keyboard.press('ArrowDown');
        expect(await widget.getAttribute('aria-activedescendant')).toBe(await option.getAttribute('id', { timeout: 50 }));
      }).toPass({ timeout: 10_000, intervals: [0], ...options });
      await page.keyboard.press('Enter');
    }
  }
  if (several && !standing && (await isOpen())) await page.keyboard.press('Escape');
}`,
};

/** `expect value`: `toHaveValue` knows only native fields, and an ARIA widget shows its value in other ways. */
const EXPECT_VALUE: Support = {
  top: `async function expectValue(locator, wanted, { not = false, ...options } = {}) {
  const read = () => locator.evaluate((target) => {
    const field = target.control ?? target;
    const widgets = '[role=combobox], [aria-haspopup=listbox], [role=listbox], [aria-valuenow]';
    if (field.matches('select')) return [...field.selectedOptions].map((each) => each.value).join('\\n');
    if (field.matches('input, textarea, output') && (field.value || !field.matches(widgets))) return field.value;
    const parts = [...field.querySelectorAll('[role=spinbutton]')];
    if (parts.length > 1) {
      const range = new Range();
      range.setStartBefore(parts[0]);
      range.setEndAfter(parts.at(-1));
      return /\\d/.test(range) ? String(range).replace(/\\p{Cf}/gu, '').replace(/\\s+/g, ' ') : '';
    }
    const thumbs = [...field.querySelectorAll('[role=slider], input[type=range]')];
    if (thumbs.length > 0) return thumbs.map((each) => each.ariaValueNow ?? each.value).join();
    if (field.isContentEditable && !field.matches('[aria-valuenow]')) return field.innerText;
    const widget = field.matches(widgets) ? field : (field.shadowRoot ?? field).querySelector(widgets);
    if (!widget) throw new Error('It is not a field.');
    if (widget.ariaValueNow) return widget.ariaValueNow;
    const chosen = [...field.querySelectorAll('[role=option][aria-selected=true]')].map((each) => each.textContent.trim());
    if (chosen.length > 0 || widget.role === 'listbox') return [...new Set(chosen)].join('\\n');
    if (widget.matches('input') && widget.value) return widget.value;
    let box = widget;
    const isFramed = (each) => parseFloat(getComputedStyle(each).borderBottomWidth) > 0;
    for (let each = widget, left = 6; widget.matches('input') && !isFramed(box) && each && left > 0; each = each.parentElement, left--)
      if (isFramed(each) || /text|pointer/.test(getComputedStyle(each).cursor)) box = each;
    const leftOut = 'label, legend, kbd, button, [aria-hidden=true], [data-placeholder], [class*=placeholder i], [id$=placeholder]';
    const text = [...box.querySelectorAll(leftOut)].reduce((rest, each) => rest.replace(each.innerText ?? '', ''), box.innerText);
    return text.split('\\n').map((line) => line.trim()).filter((line) => /[\\p{L}\\p{N}]/u.test(line)).join('\\n');
  }, null, options);
  const value = not ? expect.poll(read, options).not : expect.poll(read, options);
  await (wanted instanceof RegExp ? value.toMatch(wanted) : value.toBe(wanted));
}`,
};

/** The statement for `expect value`, where `pattern` is the source of a string or of a regular expression. */
export function valueAssertion(args: { target?: string; not?: boolean }, pattern: string, write: Writer): string {
  write.use(EXPECT_VALUE);
  return `await expectValue(${write.locator(args.target)}, ${pattern}${write.options({ not: args.not }, ', ')});`;
}
