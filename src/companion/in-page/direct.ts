// These functions are sent to the page as text, so each must stand alone. All give up rather than wait or explain.

export type Finder = (selector: string) => Element | undefined;
export type Judge = (element: Element) => boolean;

/** Playwright's CSS also looks into open shadow roots, so a document that has one is left to it. */
export function onlyMatch(selector: string): Element | undefined {
  let matches;
  try {
    matches = document.querySelectorAll(selector);
  } catch {
    return undefined;
  }
  if (matches.length !== 1) return undefined;
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) if ((walker.currentNode as Element).shadowRoot) return undefined;
  return matches[0];
}

export function isUsable(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  const control = element.closest('label')?.control;
  const barred = [element, control].some((each) => each?.closest(':disabled, [aria-disabled=true i], [inert]'));
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true }) && !barred;
}

export function readOnlyMatch<Value, Argument>(
  find: Finder,
  selector: string,
  reader: (element: Element, argument: Argument) => Value,
  argument: Argument,
): { value: Value } | undefined {
  const element = find(selector);
  return element && { value: reader(element, argument) };
}
