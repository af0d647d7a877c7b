import type { Support } from './writer';

/** `fill` on a slider, a spin button or a date made of parts, which Playwright's own `fill` refuses. */
export const FILL_BY_KEYS: Support = {
  top: `async function fillByKeys(locator, text, options = {}) {
  await locator.waitFor({ state: 'attached', ...options });
  const { keyboard } = locator.page();
  const all = (css) => locator.and(locator.page().locator(css)).or(locator.locator(css)).filter({ visible: true }).all();
  const thumbs = await all('[role=slider], input[type=range]');
  const parts = thumbs.length > 0 ? thumbs : await all('[role=spinbutton], input[type=number]');
  const isDate = thumbs.length === 0 && parts.length > 1;
  const read = (part) => part.evaluate((each) => ({
    now: Number((each.matches('input') ? each.value : each.ariaValueNow) ?? NaN),
    shown: each.ariaValueText ?? each.textContent,
    name: each.dataset.type + ' ' + each.getAttribute('name') + ' ' + each.ariaLabel,
    typed: each.isContentEditable || each.matches('input:not([type=range])'),
  }));
  const iso = isDate && /^(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)T?(?<time>.*)/.exec(text)?.groups;
  const rest = isDate ? ((iso ? iso.time : text).match(/\\d+|[a-z]+/gi) ?? []) : text.split(',');
  for (const part of parts) {
    const { name, typed } = await read(part);
    const wanted = ((iso && iso[/\\b(year|month|day)\\b/.exec(name.toLowerCase())?.[1]]) || rest.shift() || '').trim();
    await part.blur();
    await part.focus();
    if (typed || isDate) {
      if (!isDate) await keyboard.press('ControlOrMeta+a');
      for (let left = wanted ? 0 : 4; left > 0; left--) await part.press('Backspace');
      await keyboard.type(isDate && /^\\D/.test(wanted) ? wanted[0] : wanted);
      continue;
    }
    const gap = ({ now, shown }) => (isNaN(Number(wanted)) ? Number(shown !== wanted) : Math.abs(now - Number(wanted)));
    let state = await read(part);
    for (const key of ['ArrowRight', 'ArrowLeft', 'ArrowUp', 'ArrowDown', 'ArrowRight'])
      for (let before; gap(state) > 1e-9 && (!before || (state.now !== before.now && gap(state) <= gap(before))); ) {
        before = state;
        await keyboard.press(key);
        state = await read(part);
      }
    expect(gap(state), 'the distance from ' + wanted).toBeLessThan(1e-9);
  }
}`,
};
