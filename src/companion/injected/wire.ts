// Carries calls into the bundle and their results out, as JSON. Elements and kept objects stay here, and travel as ids.

/** Marks an object, such as a watch, that later calls are to use. It stays until the caller releases it. */
export class Kept<Value> {
  constructor(readonly kept: Value) {}
}

/** With `css` or `parsed`, the function gets the selector's match as its first argument, if there is just one. */
export interface PageRequest {
  name?: string;
  args: unknown[];
  css?: string;
  parsed?: object;
}

const DOCUMENT_ID = Math.random().toString(36).slice(2);
const held = new Map<string, { deref(): object | undefined }>();
const elementIds = new WeakMap<Element, string>();
const collected = new FinalizationRegistry<string>((id) => held.delete(id));
let lastId = 0;

export function idOf(value: Element | Kept<object>): string {
  const known = value instanceof Element && elementIds.get(value);
  if (known) return known;
  const id = `${DOCUMENT_ID}-${++lastId}`;
  held.set(id, value instanceof Kept ? { deref: () => value.kept } : new WeakRef(value));
  if (value instanceof Element) {
    elementIds.set(value, id);
    collected.register(value, id);
  }
  return id;
}

export function release(id: string): void {
  held.delete(id);
}

export function useKept(
  kept: Record<string, (...args: unknown[]) => unknown>,
  method: string,
  args: unknown[],
): unknown {
  return kept[method]!(...args);
}

export function decode(request: string): PageRequest {
  return JSON.parse(request, (_, value: { heldId?: string } | null) => {
    const found = value?.heldId === undefined ? (value ?? undefined) : held.get(value.heldId)?.deref();
    if (value?.heldId && !found) throw new Error('Element is not attached to the DOM');
    return found;
  }) as PageRequest;
}

export function encode(reply: object): string {
  // `this[key]` has not been through `toJSON`, which old libraries put even on arrays.
  return JSON.stringify(reply, function (this: Record<string, unknown>, key) {
    const value = this[key];
    return value instanceof Element || value instanceof Kept ? { heldId: idOf(value) } : value;
  });
}

// Playwright's handles belong to the page's own world, and an event is the only way to show an element there.
visualViewport?.addEventListener(`${QUESTION}-wanted`, (event) => {
  const element = held.get((event as CustomEvent<string>).detail)?.deref() as Element | undefined;
  element?.dispatchEvent(new Event(`${QUESTION}-shown`, { composed: true }));
});
