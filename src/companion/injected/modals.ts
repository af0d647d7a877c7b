import { elementAt, focusedElement, isWithin, queryAll } from './dom';
import { isDisplayed } from './visibility';

/** The order in the document says nothing. All but the top one are inert, so only it can be hit or have the focus. */
export function topModal(): Element | undefined {
  const modals = queryAll('dialog:modal');
  if (modals.length < 2) return modals[0];
  const around = (inner: Element | null): Element | undefined => modals.findLast((each) => isWithin(inner, each));
  return around(elementAt(1, 1)) ?? around(focusedElement()) ?? modals.at(-1);
}

function nameOf(element: Element): string {
  const text = element.ariaLabel ?? (element as HTMLElement).innerText ?? '';
  const words = text.replace(/\s+/g, ' ').trim().slice(0, 60);
  return `<${element.localName}${element.id ? ` id="${element.id}"` : ''}>${words && ` ${JSON.stringify(words)}`}`;
}

/** Says what shuts a person out from the element, if anything does. */
export function inertBecause(element: Element): string | undefined {
  const modal = topModal();
  if (modal && !isWithin(element, modal)) return `it is behind the modal dialog ${nameOf(modal)}`;
  // A modal dialog escapes the inertness of what is around it.
  const region = queryAll('[inert]').find((each) => isWithin(element, each) && (!modal || isWithin(each, modal)));
  if (region) return `it is inert, as ${nameOf(region)} has the inert attribute`;
  if (getComputedStyle(element).getPropertyValue('interactivity') === 'inert') return 'it is inert';

  // A dialog of the page's own making is modal only if it has a backdrop over the element.
  const drawn = queryAll('[aria-modal=true]').filter(isDisplayed);
  const [own, corner] = [element.getBoundingClientRect(), elementAt(1, 1)];
  if (drawn.length === 0 || drawn.some((each) => isWithin(element, each)) || !own.width || !corner) return undefined;
  const backdrop = corner.getBoundingClientRect();
  const covered =
    backdrop.width > innerWidth * 0.9 &&
    backdrop.height > innerHeight * 0.9 &&
    !isWithin(element, corner) &&
    !isWithin(elementAt(own.x + own.width / 2, own.y + own.height / 2), element);
  return covered ? `it is behind the modal dialog ${nameOf(drawn.at(-1)!)}` : undefined;
}
