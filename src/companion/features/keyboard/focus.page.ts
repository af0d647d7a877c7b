import { controlOf, focusedElement } from '../../injected/dom';
import { listeningAt } from '../../injected/page-script/ask';

/** Says whether the element has the focus afterwards. */
export function takeTheFocus(element: HTMLElement): boolean {
  element.focus();
  return element.matches(':focus, :focus-within') || controlOf(element).matches(':focus');
}

export function dropTheFocus(element: Element): { had: boolean; has: boolean } {
  const owner = controlOf(element);
  const root = owner.getRootNode() as Document;
  const holder = (): Element | null => (owner.contains(root.activeElement) ? root.activeElement : null);
  const before = holder() as HTMLElement | null;
  before?.blur();
  return { had: before !== null, has: holder() !== null && holder() !== document.body };
}

/** As far as the page script has seen listeners being added. */
export function focusHearsClicks(): boolean {
  return listeningAt(focusedElement())?.clicks === true;
}
