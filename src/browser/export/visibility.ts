import { sumOverFrames } from './frames';
import type { Support, Writer } from './writer';

const IS_SEEN: Support = {
  top: `// Unlike toBeVisible, this does not count what is transparent or clipped away.
const isSeen = (locator) => locator.evaluateAll((elements) => {
  const seen = (element) => {
    let { left, top, right, bottom } = element.getBoundingClientRect();
    if (getComputedStyle(element).display === 'contents') return [...element.children].some(seen) || element.innerText !== '';
    if (!element.checkVisibility({ visibilityProperty: true })) return false;
    if (element instanceof SVGGeometryElement && getComputedStyle(element).stroke !== 'none') [right, bottom] = [right + 1, bottom + 1];
    if (right <= left || bottom <= top) return [...(element.shadowRoot ?? element).children].some(seen);
    let [opacity, position, turn] = [1, '', undefined];
    for (let each = element; each; each = each.assignedSlot ?? each.parentElement ?? each.getRootNode().host) {
      const [style, edge] = [getComputedStyle(each), each.getBoundingClientRect()];
      opacity *= Number(style.opacity);
      if (opacity < 0.05 || /^inset\\((50%\\)|[^)]*100%)|rect\\(([01]px,? ?){4}\\)/.test(style.clipPath + style.clip)) return false;
      if (turn && style.transformStyle !== 'preserve-3d' && turn.m33 < 0) return false;
      turn = turn && style.transformStyle === 'preserve-3d' ? new DOMMatrix(style.transform).multiply(turn) : undefined;
      if (!turn && style.backfaceVisibility === 'hidden') turn = new DOMMatrix(style.transform);
      const escapes = (position === 'fixed' || (position === 'absolute' && style.position === 'static')) && style.transform === 'none';
      if (!escapes) position = style.position;
      if (!escapes && each !== element && !each.matches('html, body') && !/^(inline|contents)$/.test(style.display)) {
        if (/auto|scroll/.test(style.overflowX)) ({ left, right } = edge);
        else if (style.overflowX !== 'visible') [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
        if (/auto|scroll/.test(style.overflowY)) ({ top, bottom } = edge);
        else if (style.overflowY !== 'visible') [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
        if (right <= left || bottom <= top) return false;
      }
      if (each.matches(':modal, :popover-open')) break;
    }
    if (position === 'fixed') return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
    if (left >= innerWidth && [document.documentElement, document.body].some((each) => /hidden|clip/.test(getComputedStyle(each).overflowX))) return false;
    return bottom + scrollY > 0 && (right + scrollX > 0 || getComputedStyle(document.body).direction === 'rtl');
  };
  const isStyledAway = (each) =>
    each.matches('select, [type=checkbox], [type=radio], [type=file], [type=range], [type=color]') &&
    each.checkVisibility({ visibilityProperty: true });
  const standIns = (each) => (each.labels?.length ? [...each.labels] : [...each.parentNode.children]);
  return elements.some((each) => seen(each) || (isStyledAway(each) && standIns(each).some(seen)));
}).catch((error) => (/context was destroyed|detached/.test(error.message) ? null : Promise.reject(error)));`,
};

/** An exported check that some match of the locator is visible, or that none is. */
export function expectSeen(locator: string, seen: boolean, write: Writer): string {
  write.use(IS_SEEN);
  if (write.widget === 'frames') {
    const sum = `expect.poll(() => ${sumOverFrames(locator, 'isSeen', write)}${write.options({}, ', ')})`;
    return `await ${sum}.${seen ? 'toBeGreaterThan' : 'toBe'}(0);`;
  }
  return `await expect.poll(() => isSeen(${locator})${write.options({}, ', ')}).toBe(${seen});`;
}

/** An exported condition: the call, such as `getByText(…)`, has a visible match in some frame of the page. */
export function seenInSomeFrame(call: string, write: Writer): string {
  write.use(IS_SEEN);
  return `(await Promise.all(page.frames().map((frame) => isSeen(frame.${call})))).some(Boolean)`;
}
