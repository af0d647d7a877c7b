import { nameOfCover } from '../../injected/cover';
import { chainOf, elementAt, queryAll } from '../../injected/dom';
import { topModal } from '../../injected/modals';
import { isViewport, takesRoom } from '../../injected/visibility';

export interface Delta {
  deltaX: number;
  deltaY: number;
}

/** An app often overflows its window by a margin, which is nothing to scroll to. */
export const FULL_RANGE = 100;

/** The modal dialog that lies over the page, whether the browser draws it or the page itself. */
export function modalOverPage(): Element | undefined {
  const isBackdrop = (each: Element): boolean => {
    const { width, height } = each.getBoundingClientRect();
    return width > innerWidth * 0.9 && height > innerHeight * 0.9 && getComputedStyle(each).position === 'fixed';
  };
  const dialog = queryAll('[aria-modal=true], [role=dialog], [role=alertdialog]').findLast(takesRoom);
  const shutsOut = dialog?.ariaModal === 'true' || chainOf(elementAt(1, 1)).some(isBackdrop);
  return (
    topModal() ?? (shutsOut || getComputedStyle(document.documentElement).pointerEvents === 'none' ? dialog : undefined)
  );
}

/** Says why the document cannot be scrolled although it has more in that direction. */
export function scrollLock({ deltaX, deltaY }: Delta): string | undefined {
  const { body, documentElement: root } = document;
  const isOff = (element: Element): boolean => {
    const { overflowX, overflowY, position } = getComputedStyle(element);
    if (position === 'fixed') return true;
    return isViewport(element) && /hidden|clip/.test(deltaY ? overflowY : overflowX);
  };
  if (!body || ![root, body].some(isOff)) return undefined;
  const [page, { x, y }] = [document.scrollingElement ?? root, body.getBoundingClientRect()];
  const room = (delta: number, start: number, size: number, view: number): number =>
    delta > 0 ? start + size - view : delta < 0 ? -start : 0;
  const down = room(deltaY, y, Math.max(page.scrollHeight, body.scrollHeight), innerHeight);
  const across = room(deltaX, x, Math.max(page.scrollWidth, body.scrollWidth), innerWidth);
  if (Math.max(down, across) < FULL_RANGE) return undefined;
  const modal = modalOverPage();
  return modal ? lockedBy(modal) : 'the page has turned its scrolling off, as it does while a dialog or a menu is open';
}

export const lockedBy = (modal: Element): string => `the modal dialog ${nameOfCover(modal)} locks the page`;
