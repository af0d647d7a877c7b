// The document as it is drawn: through slots and open shadow roots. No other file walks it in a way of its own.

export function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/** The element, its parent, and so on up to the root. */
export function chainOf(element: Element | null | undefined): Element[] {
  const chain: Element[] = [];
  for (let each = element ?? undefined; each; each = parentOf(each)) chain.push(each);
  return chain;
}

export function isWithin(inner: Element | null | undefined, outer: Element): boolean {
  return chainOf(inner).includes(outer);
}

/** Leaves out the body of a closed `<details>`, and content that CSS skips. */
export function drawnChildren(element: Element, style: CSSStyleDeclaration): Node[] {
  if (style.contentVisibility === 'hidden' && !/^(inline|contents)$/.test(style.display)) return [];
  if (element.matches('details:not([open])')) return [...element.querySelectorAll(':scope > summary')].slice(0, 1);
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** All elements in `top`, with `top` itself if it is one. */
export function elementsIn(top: ParentNode): Element[] {
  return [...(top instanceof Element ? [top] : []), ...top.querySelectorAll('*')].flatMap((each) =>
    each.shadowRoot ? [each, ...elementsIn(each.shadowRoot)] : each,
  );
}

export function queryAll(selector: string): Element[] {
  const roots: ParentNode[] = [document];
  for (const root of roots)
    for (const each of root.querySelectorAll('*')) if (each.shadowRoot) roots.push(each.shadowRoot);
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

export function focusedElement(): HTMLElement {
  let element = document.activeElement ?? document.documentElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element as HTMLElement;
}

/** What the pointer would meet at a point, from the top down. */
export function elementsAt(x: number, y: number, root: Document | ShadowRoot = document): Element[] {
  return root
    .elementsFromPoint(x, y)
    .filter((each) => each.getRootNode() === root)
    .flatMap((each) => (each.shadowRoot ? [...elementsAt(x, y, each.shadowRoot), each] : each));
}

export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

/** What has the element's boxes. One with `display: contents` has only those of its content. */
export function shapeOf(element: Element): Element | Range {
  if (getComputedStyle(element).display !== 'contents') return element;
  const contents = document.createRange();
  contents.selectNodeContents(element);
  return contents;
}

/** A label stands for its control. */
export function controlOf(element: Element): HTMLElement {
  return (element instanceof HTMLLabelElement && element.control) || (element as HTMLElement);
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || element.closest('[aria-disabled]')?.ariaDisabled === 'true';
}

/** A short name for a message, such as `<div id="menu">`. */
export function tagOf({ localName, id, classList }: Element): string {
  return `<${localName}${id ? ` id="${id}"` : classList[0] ? ` class="${classList[0]}"` : ''}>`;
}
