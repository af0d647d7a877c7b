import { chainOf, elementsAt, focusedElement, isWithin, tagOf } from './dom';
import { inertBecause } from './modals';
import { isDisplayed, seenPart } from './visibility';

/** A placeholder or a floating label may stand this far above or below its field. */
const MARGIN = 16;
const LEAST_SIZE = 8;

/** What a person sees of a field. An editor or a row of boxes hides its input, and shows the box around it. */
function faceOf(field: Element): Element | undefined {
  return chainOf(field).find((each) => {
    const { width, height } = each.getBoundingClientRect();
    if (Math.min(width, height) < LEAST_SIZE || typeof seenPart(each, { scrolling: true }) === 'string') return false;
    return each !== field || getComputedStyle(field).color !== 'rgba(0, 0, 0, 0)';
  });
}

/** Its own label, or a hint that is drawn over it. */
function belongsTo(field: Element, box: DOMRect, top: Element): boolean {
  if (top.closest('label')?.control === field) return true;
  const { top: above, bottom } = top.getBoundingClientRect();
  if (Math.max(box.top - above, bottom - box.bottom) > MARGIN) return false;
  const { cursor, backgroundColor } = getComputedStyle(top);
  return cursor === 'text' || (backgroundColor === 'rgba(0, 0, 0, 0)' && top.textContent.trim() !== '');
}

/** Says what keeps the pointer from every part of a field, also once that is scrolled into view. */
export function coveredBecause(field: Element): string | undefined {
  const face = isDisplayed(field) ? faceOf(field) : undefined;
  if (!face) return undefined;
  const look = (): Element | 'free' | undefined => {
    const box = face.getBoundingClientRect();
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    let cover: Element | undefined;
    for (const across of [0.5, 0.1, 0.9])
      for (const down of [0.5, 0.2, 0.8]) {
        const stack = elementsAt(left + width * across, top + height * down);
        if (!stack.some((each) => isWithin(each, face))) continue;
        if (isWithin(stack[0], face) || belongsTo(field, box, stack[0]!)) return 'free';
        cover ??= stack[0];
      }
    return cover;
  };
  let cover = look();
  // A bar that stays in place covers it at one height only.
  for (const block of ['center', 'end', 'start'] as const) {
    if (cover === 'free') return undefined;
    face.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    cover = look();
    if (!cover) return undefined;
  }
  return cover instanceof Element ? (inertBecause(field) ?? `it is covered by ${tagOf(cover)}`) : undefined;
}

/** The list or the calendar of the field before may lie over this one, and closes when the focus moves on. */
export function coveredOnceFocused(field: HTMLElement): string | undefined {
  const covered = coveredBecause(field);
  if (!covered || !focusedElement().matches('input')) return covered;
  field.focus();
  return coveredBecause(field);
}
