import { chainOf, drawnChildren, elementAt, elementsAt, isWithin, parentOf } from '../../injected/dom';
import { topModal } from '../../injected/modals';
import { isRendered, seenPart, takesRoom, type Edges } from '../../injected/visibility';

/** What lies over the whole page, such as a modal dialog, a loading screen or a dev server's error. */
export interface Overlay {
  /** The sheet that fills the viewport, and the boxes that stand on it without being inside it. */
  parts: Element[];
  isDialog: boolean;
}

const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
/** The search for text under a sheet gives up after this many elements. */
const MOST_TRIED = 200;

export const isPlaced = (element: Element): boolean => /fixed|absolute/.test(getComputedStyle(element).position);

/** The middle of what the viewport shows of a box. */
export function middleOf({ left, top, right, bottom }: Edges): [x: number, y: number] | undefined {
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const [width, height] = [Math.min(right, innerWidth) - x, Math.min(bottom, innerHeight) - y];
  return width > 0 && height > 0 ? [x + width / 2, y + height / 2] : undefined;
}

function fillsViewport(element: Element): boolean {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const fills =
    Math.max(left, innerWidth - right) < innerWidth / 20 && Math.max(top, innerHeight - bottom) < innerHeight / 20;
  return fills && isPlaced(element) && !element.matches('html, body');
}

/** A tree shows a box and the wrappers that hold nothing else as one node. */
function withWrappers(element: Element): Element {
  const parent = parentOf(element);
  if (!parent || parent.matches('html, body')) return element;
  const isOther = (node: Node): boolean =>
    node instanceof Element ? node !== element && isRendered(node) : node instanceof Text && node.data.trim() !== '';
  return drawnChildren(parent, getComputedStyle(parent)).some(isOther) ? element : withWrappers(parent);
}

/** An app's own shell may fill the viewport too, but no text of the page is under it. */
function hidesText(parts: Element[]): boolean {
  const around = new Set(parts.flatMap(chainOf));
  const waiting = [document.body ?? document.documentElement] as Element[];
  for (const element of waiting) {
    if (parts.includes(element) || !isRendered(element)) continue;
    if (!around.has(element) && takesRoom(element) && (element.shadowRoot ?? element).textContent?.trim()) {
      const seen = seenPart(element);
      const middle = typeof seen !== 'string' && seen.bottom - seen.top > 2 && middleOf(seen);
      if (middle && chainOf(elementAt(...middle)).some((each) => parts.includes(each))) return true;
    }
    const children = drawnChildren(element, getComputedStyle(element)).filter((each) => each instanceof Element);
    waiting.push(...children.slice(0, Math.max(MOST_TRIED - waiting.length, 0)));
  }
  return false;
}

export function overlayOfPage(): Overlay | undefined {
  const stack = elementsAt(innerWidth / 2, innerHeight / 2);
  const modal = chainOf(stack[0]).some((each) => each.matches(':modal')) ? topModal() : undefined;
  if (modal) return { parts: [modal], isDialog: true };
  const sheets = stack.filter(fillsViewport).map(withWrappers);
  if (sheets.length === 0) return undefined;
  const shares = [0.03, 0.25, 0.5, 0.75, 0.97];
  const hits = shares.flatMap((x) => shares.map((y) => elementAt(x * innerWidth, y * innerHeight)));
  for (const sheet of sheets) {
    const around = chainOf(sheet);
    const boxOf = (hit: Element | null): Element | undefined =>
      isWithin(hit, sheet) ? sheet : chainOf(hit).findLast((each) => !around.includes(each) && isPlaced(each));
    const parts = [...new Set([sheet, ...hits.flatMap((hit) => boxOf(hit) ?? [])])];
    if (hidesText(parts))
      return { parts, isDialog: parts.some((each) => each.closest(DIALOG) ?? each.querySelector(DIALOG)) };
  }
  return undefined;
}
