import { LIMITS } from '../../../protocol/limits';
import { chainOf, controlOf, elementAt, isWithin } from '../../injected/dom';
import { seenPart, type Edges } from '../../injected/visibility';
import type { Chosen } from './choose.page';
import type { Drawn } from './drawn-tree.page';
import { isPlaced, middleOf } from './overlay.page';

const holds = (outer: Edges, inner: Edges): boolean =>
  outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom;

/** A bar that stays at an edge is not in the way of what can be scrolled out from under it. */
function scrollsFree(element: Element, cover: Element): boolean {
  const { position } = getComputedStyle(cover);
  const { top, bottom, width, height } = cover.getBoundingClientRect();
  const atEdge = top <= 1 || bottom >= innerHeight - 1;
  if (position !== 'sticky' && !(position === 'fixed' && atEdge && width > height * 2 && height < innerHeight / 2))
    return false;
  const own = element.getBoundingClientRect();
  const middle = own.top + own.height / 2;
  const chain = chainOf(element);
  const fixed = chain.findIndex((each) => getComputedStyle(each).position === 'fixed');
  return chain.slice(1, fixed < 0 ? undefined : fixed + 1).some((pane) => {
    const scrolls = pane === document.scrollingElement || /auto|scroll/.test(getComputedStyle(pane).overflowY);
    const below = pane.scrollHeight - pane.clientHeight - pane.scrollTop;
    return scrolls && (pane.scrollTop > bottom - middle || below > middle - top);
  });
}

/** What would get a press that is aimed at the element: a menu or a sheet as a whole, not its item. */
function coverAt(element: Element, point: [number, number]): Element | undefined {
  const hit = elementAt(...point);
  const chain = chainOf(hit);
  const presses = (each: Element): boolean => controlOf(each) === controlOf(element);
  if (!hit || chain.some(presses)) return undefined;
  const around = chainOf(element);
  // A menu may lock the page by taking it away from the pointer.
  if (around.includes(hit)) {
    const locked = [document.body, element].every((each) => each && getComputedStyle(each).pointerEvents === 'none');
    return locked ? hit : undefined;
  }
  const apart = chain.filter((each) => !around.includes(each));
  const cover = apart.findLast((each) => isPlaced(each) || getComputedStyle(each).position === 'sticky') ?? hit;
  return scrollsFree(element, cover) ? undefined : cover;
}

function isInFixedBox(drawn: Drawn | undefined, known: Map<Drawn, boolean>): boolean {
  if (!drawn) return false;
  if (!known.has(drawn)) known.set(drawn, drawn.style.position === 'fixed' || isInFixedBox(drawn.parent, known));
  return known.get(drawn)!;
}

/** The controls that something else lies on. Only those in view are put to the browser, as each question is slow. */
export function coveredAmong(controls: Chosen[]): Set<Chosen> {
  const covered = new Set<Chosen>();
  const covers = new Set<Element>();
  const unasked: [Chosen, Edges][] = [];
  let asked = 0;
  for (const control of controls) {
    if (control.kind === 'pane' || control.onHover || control.sizeless) continue;
    const { element } = control.drawn;
    // The middle of a link that wraps may be on neither of its lines.
    const box = [...element.getClientRects()].find(({ width, height }) => width > 0 && height > 0);
    if (!box) continue;
    const point = asked < LIMITS.coverTests ? middleOf(box) : undefined;
    const seen = point && seenPart(element);
    const [x, y] = point ?? [0, 0];
    const isClipped = typeof seen === 'string' ? seen.startsWith('clipped') : !seen || !holds(seen, new DOMRect(x, y));
    if (!point || isClipped) {
      unasked.push([control, box]);
      continue;
    }
    asked++;
    const cover = coverAt(element, point);
    if (!cover) continue;
    // A frame's controls are covered only if all of it is.
    const corners = [box.left + 1, box.right - 1].flatMap((left) => [
      [left, box.top + 1],
      [left, box.bottom - 1],
    ]);
    if (control.kind === 'frame' && corners.some(([left, top]) => elementAt(left!, top!) === element)) continue;
    covered.add(control);
    covers.add(cover);
  }

  // A sheet that is fixed over the viewport lies on whatever is scrolled into it, and a menu may reach out of view.
  const view = new DOMRect(innerWidth / 20, innerHeight / 20, innerWidth * 0.9, innerHeight * 0.9);
  const inFixedBox = new Map<Drawn, boolean>();
  for (const cover of [...covers].filter(isPlaced).slice(0, 10)) {
    const box = cover.getBoundingClientRect();
    const isFixed = getComputedStyle(cover).position === 'fixed';
    for (const [control, own] of unasked) {
      const liesOn = isFixed ? holds(box, view) : holds(box, own);
      if (liesOn && !isInFixedBox(control.drawn, inFixedBox) && !isWithin(control.drawn.element, cover))
        covered.add(control);
    }
  }
  return covered;
}
