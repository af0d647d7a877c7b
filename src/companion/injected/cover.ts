import { chainOf, elementAt, isWithin } from './dom';

const NAMING = ['id', 'role', 'aria-label', 'title', 'class'];

/** Names what lies over something by the nearest element that says what it is, as a bare `<div>` helps nobody. */
export function nameOfCover(top: Element): string {
  const names = (each: Element): string[] => NAMING.filter((name) => each.getAttribute(name)?.trim());
  const named = chainOf(top).find((each) => !each.matches('html, body') && (names(each)[0] || each.matches('dialog')));
  const element = named ?? top;
  const attributes = names(element).map(
    (name) => ` ${name}=${JSON.stringify(element.getAttribute(name)!.trim().split(/\s+/).slice(0, 6).join(' '))}`,
  );
  return `<${element.localName}${attributes.join('')}>`;
}

/** What lies over the middle of an element, if anything does. */
export function coverOver(element: Element): string | undefined {
  const { x, y, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
  const top = elementAt(x + width / 2, y + height / 2);
  return !top || isWithin(top, element) ? undefined : nameOfCover(top);
}
