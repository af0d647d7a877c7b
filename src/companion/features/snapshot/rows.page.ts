import type { Drawn } from './drawn-tree.page';
import { shortened, textIn } from './names.page';

const LONGEST = 60;
/** Where rows have no element of their own, their text is looked for among this many nodes before the control. */
const MOST_BEFORE = 12;

/** For each control, the largest box that holds it and none of the others. */
function rowsOf(alike: Drawn[]): Drawn[] {
  const holding = new Map<Drawn, number>();
  for (const control of alike)
    for (let each = control.parent; each && holding.get(each) !== 2; each = each.parent)
      holding.set(each, (holding.get(each) ?? 0) + 1);
  return alike.map((control) => {
    let row = control;
    while (row.parent && holding.get(row.parent) === 1) row = row.parent;
    return row;
  });
}

/** The text of the row or card of each control that has the same line as another. `groups` are those alike. */
export function rowTexts(groups: Drawn[][]): Map<Drawn, string> {
  const repeated = groups.filter((alike) => alike.length > 1);
  const texts = new Map<Drawn, string>();
  // A control that most rows have tells none of them apart. A name that two rows happen to share still does.
  const sizes = new Map(repeated.flatMap((alike) => alike.map((each) => [each, alike.length] as const)));
  for (const alike of repeated) {
    const skips = (part: Drawn): boolean => (sizes.get(part) ?? 0) * 2 > alike.length;
    const rows = rowsOf(alike);
    const isRow = new Set(rows);
    const tags = new Map<string, number>();
    for (const { element } of rows) tags.set(element.localName, (tags.get(element.localName) ?? 0) + 1);
    const textBefore = ({ parent, place }: Drawn): string => {
      const before = parent?.content.slice(Math.max(place - MOST_BEFORE, 0), place) ?? [];
      const own = before.slice(before.findLastIndex((part) => typeof part !== 'string' && isRow.has(part)) + 1);
      return own.map((part) => (typeof part === 'string' ? part : textIn(part, LONGEST, skips))).join(' ');
    };
    rows.forEach((row, at) => {
      // A link that both the header and the footer have is in no row.
      if (tags.get(row.element.localName) === 1) return;
      const text = shortened(textIn(row, LONGEST, skips) || textBefore(row), LONGEST);
      if (text) texts.set(alike[at]!, text);
    });
    if (new Set(alike.map((each) => texts.get(each))).size === 1) for (const each of alike) texts.delete(each);
  }
  return texts;
}
