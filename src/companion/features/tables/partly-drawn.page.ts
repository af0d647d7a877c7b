import { chainOf, elementsIn, parentOf } from '../../injected/dom';
import { isRendered } from '../../injected/visibility';

/** How many rows a grid or a list says that it has, if that is more than it draws. -1 is a number that it does not know. */
export function claimedRows(list: Element, root: Element): number | undefined {
  const rows = Number(list.getAttribute('aria-rowcount'));
  const items = Number(list.firstElementChild?.getAttribute('aria-setsize'));
  const lacks = rows
    ? rows < 0 || rows > list.querySelectorAll('tr, [role=row]').length
    : items > list.childElementCount && items > root.querySelectorAll('[aria-setsize]').length;
  return lacks && isRendered(list) ? rows || items : undefined;
}

/** The boxes of the text and the pictures in an element. */
export function contentBoxes(element: Element): DOMRect[] {
  const hasContent = (each: Element): boolean =>
    each.matches('img, canvas, video') ||
    [...each.childNodes].some((node) => node instanceof Text && node.data.trim() !== '');
  return elementsIn(element)
    .filter((each) => each !== element && hasContent(each))
    .map((each) => each.getBoundingClientRect())
    .filter(({ height }) => height > 0);
}

function scrolls(box: Element): boolean {
  if (box.scrollHeight <= box.clientHeight * 1.2 || box.matches('html, body')) return false;
  return /auto|scroll/.test(getComputedStyle(box).overflowY);
}

/** A pane, or a box with a set height in something that scrolls, that has much more room than content. */
function keepsRoom(box: Element): boolean {
  if (box.clientHeight === 0 || box.matches('html, body')) return false;
  const isPane = scrolls(box);
  if (!isPane && !box.matches('[style*=height], [style*=padding], tbody:has([style*=height])')) return false;
  const view = chainOf(box).find(scrolls)?.clientHeight ?? innerHeight;
  if (!isPane && box.clientHeight < view * 2) return false;
  const boxes = contentBoxes(box);
  const top = boxes.reduce((least, each) => Math.min(least, each.top), Infinity);
  const bottom = boxes.reduce((most, each) => Math.max(most, each.bottom), -Infinity);
  const filled = bottom - top;
  return (
    boxes.length > 1 &&
    filled > view / 3 &&
    box.scrollHeight - filled > Math.min(view, (2 * filled) / boxes.length + 60)
  );
}

/** The boxes in or around the element that may draw only the rows that are scrolled to. Only scrolling can tell. */
export function possibleVirtualLists(root: Element): Element[] {
  const inside = elementsIn(root).filter(keepsRoom);
  // A spacer belongs to the pane around it, and a pane may lie in another.
  const isPane = (each: Element): boolean => each.scrollHeight > each.clientHeight + 1;
  const panes = inside.filter(
    (each) => isPane(each) || !inside.some((other) => other !== each && other.contains(each)),
  );
  if (panes.length > 0) return panes;
  // The list's pane may be around it, if it holds nothing else.
  for (let each = parentOf(root); each && root.querySelectorAll('*').length > 2; each = parentOf(each)) {
    if (each.textContent?.trim() !== root.textContent?.trim()) break;
    if (keepsRoom(each)) return [each];
  }
  return [];
}
