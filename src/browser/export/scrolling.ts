import type { Support } from './writer';

/** `scroll` with no target: the wheel, and the largest pane if the wheel did nothing. */
export const SCROLL: Support = {
  top: `async function scroll(page, left = 0, top = 0) {
  const watch = (frame) => frame.locator(':root').evaluateHandle((_, by) => {
    const below = (root) => [...root.querySelectorAll('*')].flatMap((each) => [each, ...(each.shadowRoot ? below(each.shadowRoot) : [])]);
    const panes = below(document)
      .filter((each) => (by.top && each.scrollHeight > each.clientHeight) || (by.left && each.scrollWidth > each.clientWidth))
      .filter((each) => each === document.scrollingElement || /auto|scroll/.test(getComputedStyle(each).overflow))
      .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
    const places = () => panes.map((each) => [each.scrollLeft, each.scrollTop]).join();
    const before = places();
    let taken = () => false;
    addEventListener('wheel', (event) => {
      const overPane = event.composedPath().some((each) => each !== document.scrollingElement && panes.includes(each));
      taken = () => overPane || event.defaultPrevented;
    }, { capture: true, passive: true, once: true });
    return {
      report: () => ({ done: taken() || places() !== before, area: panes[0] ? panes[0].clientWidth * panes[0].clientHeight : 0 }),
      scroll: () => panes[0]?.scrollBy({ ...by, behavior: 'instant' }),
    };
  }, { left, top });
  const watches = await Promise.all(page.frames().filter((frame) => frame.url()).map(watch));
  await page.mouse.wheel(left, top);
  await page.waitForTimeout(200);
  const reports = await Promise.all(watches.map((each) => each.evaluate((own) => own.report())));
  const areas = reports.map(({ area }) => area);
  if (!reports.some(({ done }) => done)) await watches[areas.indexOf(Math.max(...areas))].evaluate((own) => own.scroll());
}`,
};

/** `scroll --target`: the element if it is a pane, and else the wheel over it. */
export const SCROLL_TARGET: Support = {
  top: `async function scrollTarget(locator, left = 0, top = 0, options = {}) {
  const isPane = await locator.evaluate((element, by) => {
    const overflows = (by.top && element.scrollHeight > element.clientHeight) || (by.left && element.scrollWidth > element.clientWidth);
    if (!overflows || !/auto|scroll/.test(getComputedStyle(element).overflow)) return false;
    element.scrollBy({ ...by, behavior: 'instant' });
    return true;
  }, { left, top }, options);
  if (isPane) return;
  await locator.hover(options);
  await locator.page().mouse.wheel(left, top);
}`,
};
