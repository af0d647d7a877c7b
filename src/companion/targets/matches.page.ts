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

/** The part of Playwright's script in the page that the direct path uses. */
interface Engine {
  parseSelector(selector: string): object;
  querySelectorAll(parsed: object, root: Node): Element[];
  checkDeprecatedSelectorUsage(parsed: object, matches: Element[]): void;
  generateSelectorSimple(element: Element): string;
  checkElementStates(element: Element, states: string[], frameVisible: boolean): Promise<unknown>;
  selectOptions(element: Element, options: object[]): unknown;
}

interface OwnWorld {
  browsecliEngine: Engine;
  heldControl?: WeakRef<Element>;
}

export function onlyEngineMatch(selector: string): Element | undefined {
  const engine = (globalThis as unknown as OwnWorld).browsecliEngine;
  const parsed = engine.parseSelector(selector);
  const matches = engine.querySelectorAll(parsed, document);
  engine.checkDeprecatedSelectorUsage(parsed, matches);
  return matches.length === 1 ? matches[0] : undefined;
}

/** A selector for the element that outlasts the document. */
export function lastingSelector(element: Element): string {
  return (globalThis as unknown as OwnWorld).browsecliEngine.generateSelectorSimple(element);
}

/** Finds as `find` does, and keeps the element for `heldControl`. */
export function holdAndRead<Value, Argument>(
  find: Finder,
  selector: string,
  reader: (element: Element, argument: Argument) => Value,
  argument: Argument,
): Value | undefined {
  const element = find(selector);
  (globalThis as unknown as OwnWorld).heldControl = element && new WeakRef(element);
  return element && reader(element, argument);
}

export function heldControl(): Element | undefined {
  return (globalThis as unknown as OwnWorld).heldControl?.deref();
}

/** Chooses as Playwright does, if the list is ready for that now. */
export async function chooseOptions(held: typeof heldControl, options: object[]): Promise<boolean> {
  const engine = (globalThis as unknown as OwnWorld).browsecliEngine;
  const list = held();
  if (!list || (await engine.checkElementStates(list, ['visible', 'enabled', 'non-inert'], true))) return false;
  return Array.isArray(engine.selectOptions(list, options));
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
