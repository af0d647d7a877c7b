import { parentOf } from '../../injected/dom';
import { isRendered } from '../../injected/visibility';

/** Whether the element is or holds a list that draws only the part that is scrolled to. */
export function isPartlyDrawn(root: Element): boolean {
  const inside = [root, ...root.querySelectorAll('*')];
  const saysSo = (each: Element): boolean => {
    const rows = Number(each.getAttribute('aria-rowcount'));
    if (rows) return rows < 0 || rows > each.querySelectorAll('tr, [role=row]').length;
    const items = each.firstElementChild?.getAttribute('aria-setsize');
    return Number(items) > each.childElementCount && Number(items) > root.querySelectorAll('[aria-setsize]').length;
  };
  const keepsRoom = (pane: Element): boolean => {
    if (pane.scrollHeight < pane.clientHeight * 2 || pane.clientHeight === 0) return false;
    if (pane.matches('html, body') || !/auto|scroll/.test(getComputedStyle(pane).overflowY)) return false;
    const boxes = [...pane.querySelectorAll('*')]
      .filter((each) => !each.firstElementChild && (each.textContent?.trim() || each.matches('img, canvas, video')))
      .map((each) => each.getBoundingClientRect())
      .filter(({ height }) => height > 0);
    const top = boxes.reduce((least, box) => Math.min(least, box.top), Infinity);
    const bottom = boxes.reduce((most, box) => Math.max(most, box.bottom), -Infinity);
    const filled = bottom - top;
    return filled > pane.clientHeight / 2 && pane.scrollHeight - filled > pane.clientHeight && boxes.length > 2;
  };
  // The list's pane may be around it, if the list takes up most of it.
  const around: Element[] = [];
  for (let each = parentOf(root); each && root.childElementCount > 2; each = parentOf(each)) {
    if (each.textContent?.trim() !== root.textContent?.trim()) break;
    around.push(each);
  }
  return inside.some((each) => saysSo(each) && isRendered(each)) || [...inside, ...around].some(keepsRoom);
}
