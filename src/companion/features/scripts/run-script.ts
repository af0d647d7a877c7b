type Most = { characters: number; values: number };

/** With `most`, the result is to be printed, and may be of any size or depth up to that. */
export interface Program {
  source: string;
  isCalled: boolean;
  most?: Most;
}

export type PackedResult = { value: unknown } | { json: string } | { tooLarge: true } | { thrown: string };

/**
 * Gives the script's value, with what would not survive the way out of the page turned into plain data. A user's script
 * needs the page's own world, to which Playwright sends this one function, so it must stand alone.
 */
export async function runScript(
  ...args: [program: Program] | [element: Element, program: Program]
): Promise<PackedResult> {
  const [element, program] = args.length === 2 ? args : [undefined, args[0]];
  /**
   * Playwright takes some 15 µs to carry each value out of the page, with the server blocked meanwhile, and Chromium
   * refuses deep nesting. One text of JSON has neither fault.
   */
  function pack(value: unknown, most: Most): PackedResult {
    if (typeof value === 'string') return value.length > most.characters ? { tooLarge: true } : { value };
    if (typeof value !== 'object' || !String(JSON.stringify).includes('[native code]')) return { value };
    let values = 0;
    // `converted` has been through a `toJSON`, which old libraries put even on arrays.
    function replace(this: Record<string, unknown>, key: string, converted: unknown): unknown {
      if (++values > most.values) throw new RangeError();
      const part = this[key];
      if (typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part))) return String(part);
      if (typeof part !== 'object' || part === null || Array.isArray(part)) return part;
      if (part instanceof RegExp) return String(part);
      if (part instanceof Error) return { name: part.name, message: part.message };
      if (part instanceof Window) return 'ref: <Window>';
      if (part instanceof Node) return part instanceof Document ? 'ref: <Document>' : 'ref: <Node>';
      return converted === part || Object.keys(part).length > 0 ? part : converted;
    }
    try {
      const json = JSON.stringify(value, replace);
      return json.length > most.characters ? { tooLarge: true } : { json };
    } catch (error) {
      // Playwright copes with a getter that throws.
      return error instanceof RangeError ? { tooLarge: true } : { value };
    }
  }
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
    const result = plain(await (program.isCalled ? (value as (given?: Element) => unknown)(element) : value), []);
    return program.most ? pack(result, program.most) : { value: result };
  } catch (thrown) {
    // It travels as data, so that no text of the page's can be taken for an error of the browser's.
    const { name, message } = Object(thrown) as Partial<Error>;
    if (typeof name === 'string' && typeof message === 'string')
      return { thrown: name === 'Error' && message ? message : `${name}: ${message}` };
    return { thrown: typeof thrown === 'object' ? JSON.stringify(plain(thrown, [])) : String(thrown as string) };
  }
}
