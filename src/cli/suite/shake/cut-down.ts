function split<Item>(items: Item[], parts: number): Item[][] {
  const edge = (at: number): number => Math.floor((at * items.length) / parts);
  return Array.from({ length: parts }, (_, at) => items.slice(edge(at), edge(at + 1)));
}

/**
 * Of items that fail together, gives some that still fail, none of which can be left out. This is delta debugging.
 * Each question costs a run of a test, so none is asked twice.
 */
export async function cutDown<Item>(items: Item[], fails: (some: Item[]) => Promise<boolean>): Promise<Item[]> {
  const passed = new Set<string>();
  const itemsAt = (places: number[]): Item[] => places.map((at) => items[at]!);
  const firstThatFails = async (choices: number[][]): Promise<number[] | undefined> => {
    for (const places of choices) {
      if (passed.has(places.join())) continue;
      if (await fails(itemsAt(places))) return places;
      passed.add(places.join());
    }
    return undefined;
  };
  let kept = [...items.keys()];
  // A run that fails mostly waits out a timeout, and one that passes is quick. So a few items are tried singly at once.
  let parts = kept.length <= 6 ? kept.length : 2;
  while (kept.length > 1) {
    const pieces = split(kept, parts);
    const rests = pieces.map((piece) => kept.filter((at) => !piece.includes(at)));
    const fewer = await firstThatFails([...pieces, ...rests]);
    if (!fewer && parts === kept.length) break;
    parts = fewer ? (pieces.includes(fewer) ? 2 : Math.max(parts - 1, 2)) : parts * 2;
    kept = fewer ?? kept;
    parts = Math.min(parts, kept.length);
  }
  return itemsAt(kept);
}
