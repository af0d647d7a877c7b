// This function is sent to the page as text, so it must stand alone.

export type PackedResult = { value: unknown } | { json: string } | { tooLarge: true };

/**
 * Playwright takes some 15 µs to carry each value out of the page, with the server blocked meanwhile, and Chromium
 * refuses deep nesting. One text of JSON has neither fault.
 */
export function packResult(value: unknown, most: { characters: number; values: number }): PackedResult {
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
