/** A line of a snapshot, with the ancestors that have a role or a name. */
interface Line {
  text: string;
  around: string[];
}

const BOX = /^\s*- generic(?: \[[^\]]*\])*:$/;
const ROLE_AND_NAME = /^\s*- '?(\w+(?: "(?:[^"\\]|\\.)*")?)/;
const ANCESTORS_NAMED = 3;

/** A tree gains or loses a plain box when a sibling comes or goes, and all in that box then moves by a level. */
function linesOf(tree: string, withBoxes: boolean): Line[] {
  const path: { indent: number; within: string[] }[] = [];
  return (tree === '' ? [] : tree.split('\n')).flatMap((text) => {
    const indent = text.search(/\S/);
    while (path.length > 0 && path.at(-1)!.indent >= indent) path.pop();
    const around = path.at(-1)?.within ?? [];
    const isBox = BOX.test(text);
    if (text.endsWith(':'))
      path.push({ indent, within: isBox ? around : [...around, ROLE_AND_NAME.exec(text)?.[1] ?? ''] });
    return isBox && !withBoxes ? [] : { text, around };
  });
}

/** The lines that differ, marked + and -, and before each run a `#` line that says where it is. Empty if none does. */
export async function changedLines(before: string, after: string): Promise<string> {
  if (before === after) return '';
  const { diffArrays } = await import('diff');
  const isTree = /^ /m.test(before + after);
  const compare = (exact: boolean): string => {
    const [old, fresh] = [linesOf(before, exact), linesOf(after, exact)];
    const key = ({ text, around }: Line): string => (exact ? text : `${around.length} ${text.trimStart()}`);
    const parts = diffArrays(old.map(key), fresh.map(key), { timeout: 1000 }) ?? [
      { removed: true, added: false, count: old.length },
      { removed: false, added: true, count: fresh.length },
    ];
    const printed: string[][] = [];
    let [oldAt, freshAt, lastPlace] = [0, 0, ''];
    parts.forEach(({ added, removed, count }, at) => {
      const lines = added ? fresh.slice(freshAt, freshAt + count) : old.slice(oldAt, oldAt + count);
      if (!added) oldAt += count;
      if (!removed) freshAt += count;
      if (!added && !removed) return;
      const previous = parts[at - 1];
      if (isTree && !previous?.added && !previous?.removed) {
        const endsPage = parts.length - at <= 2 && parts.slice(at).every((part) => part.added || part.removed);
        const edge = at === 0 ? (endsPage ? '' : 'at the start') : endsPage ? 'at the end' : 'at the top level';
        const around = lines[0]?.around.slice(-ANCESTORS_NAMED) ?? [];
        const place = around.length > 0 ? `in ${around.join(' > ')}` : edge;
        if (place && place !== lastPlace) printed.push([`# ${place}`]);
        lastPlace = place;
      }
      printed.push(lines.map(({ text }) => `${added ? '+' : '-'} ${text}`));
    });
    return printed.flat().join('\n');
  };
  return compare(false) || compare(true);
}
