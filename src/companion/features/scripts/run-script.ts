// These functions are sent to the page as text, so each must stand alone.

/** Gives the script's value, with what would not survive the way out of the page turned into plain data. */
export async function runScript(
  element: Element | null,
  program: { source: string; isCalled: boolean },
): Promise<unknown> {
  const plain = (value: unknown, above: unknown[]): unknown => {
    if (typeof value === 'function') return String(value);
    if (typeof value !== 'object' || value === null) return value;
    if (above.includes(value)) return '[circular]';
    const below = (item: unknown): unknown => plain(item, [...above, value]);
    if (value instanceof Node) return (value as Element).outerHTML ?? value.textContent;
    const entries =
      value instanceof Map ? [...value] : Object.getPrototypeOf(value) === Object.prototype && Object.entries(value);
    if (entries) return Object.fromEntries(entries.map(([key, item]) => [key, below(item)]));
    return [Array, Set, NodeList, HTMLCollection, DOMTokenList].some((kind) => value instanceof kind)
      ? [...(value as unknown[])].map(below)
      : value;
  };
  try {
    const value: unknown = globalThis.eval(program.source);
    return plain(await (program.isCalled ? (value as (given?: Element) => unknown)(element ?? undefined) : value), []);
  } catch (thrown) {
    throw typeof thrown === 'object' && !(thrown instanceof Error) ? JSON.stringify(thrown) : thrown;
  }
}
