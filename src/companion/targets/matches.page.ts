import { isRendered, takesRoom } from '../injected/visibility';

/** Playwright's CSS also looks into open shadow roots, so in a document that has one this finds nothing. */
export function onlyCssMatch(selector: string): Element[] {
  let matches;
  try {
    matches = document.querySelectorAll(selector);
  } catch {
    return [];
  }
  if (matches.length !== 1) return [];
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) if ((walker.currentNode as Element).shadowRoot) return [];
  return [...matches];
}

/** Whether the direct path may act on it. When in doubt it may not, and Playwright does the waiting. */
export function isUsable(element: Element): boolean {
  const control = element.closest('label')?.control;
  const barred = [element, control].some((each) => each?.closest(':disabled, [aria-disabled=true i], [inert]'));
  return takesRoom(element) && !barred;
}

export function describeElement(element: Element): string {
  const attributes = ['id', 'class', 'name', 'type'].filter((name) => element.getAttribute(name));
  const tag = [element.localName, ...attributes.map((name) => `${name}="${element.getAttribute(name)}"`)].join(' ');
  const text = (element.textContent ?? '').replace(/\s+/g, ' ').trim();
  // The cut falls between words, since half of a secret would not be recognised as one.
  const shown = text.length > 60 ? `${text.slice(0, 60).replace(/\S*$/, '')}…` : text;
  return `<${tag}> ${shown}${isRendered(element) ? '' : ' (hidden)'}`.trim();
}
