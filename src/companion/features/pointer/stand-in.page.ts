import { chainOf, elementAt, isDisabled, isWithin } from '../../injected/dom';
import { takesRoom } from '../../injected/visibility';

export interface StandIn {
  surface: Element;
  position: { x: number; y: number };
}

const CONTROL = 'a[href], button, input, select, textarea';

function topAt(element: Element, across = 0.5): { top: Element | null; x: number; y: number } {
  const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
  const [x, y] = [box.x + box.width * across, box.y + box.height / 2];
  return { top: elementAt(x, y), x, y };
}

function on(surface: Element, { x, y }: { x: number; y: number }): StandIn {
  const box = surface.getBoundingClientRect();
  return { surface, position: { x: x - box.x - surface.clientLeft, y: y - box.y - surface.clientTop } };
}

/** What takes the pointer for an element by design: the shape under an SVG label, or the label over a control. */
export function standInFor(element: Element): StandIn | undefined {
  const labels = [...((element as HTMLInputElement).labels ?? [])].filter(takesRoom);
  const drawing = element.parentElement?.closest('svg');
  const isCaption = drawing && element.textContent?.trim() && getComputedStyle(element).pointerEvents === 'none';
  if ((!isCaption && labels.length === 0) || isDisabled(element) || !takesRoom(element)) return undefined;
  if (isWithin(topAt(element).top, element)) return undefined;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const middle = topAt(element);
  const { top } = middle;
  if (!top || isWithin(top, element)) return undefined;
  if (isCaption) {
    // What comes later in a drawing is painted over the label.
    const liesUnder = element.compareDocumentPosition(top) & Node.DOCUMENT_POSITION_PRECEDING;
    return top !== drawing && drawing.contains(top) && liesUnder ? on(top, middle) : undefined;
  }
  const { width, height } = element.getBoundingClientRect();
  const isStyledAway = element.matches('[type=checkbox], [type=radio]') || width * height <= 1;
  for (const label of labels) {
    const spots = [middle, ...(isStyledAway ? [0.5, 0.1, 0.9].map((across) => topAt(label, across)) : [])];
    // A link in a label takes the click for itself.
    const spot = spots.find((each) => chainOf(each.top).find((up) => up === label || up.matches(CONTROL)) === label);
    if (spot) return on(label, spot);
  }
  return undefined;
}
