import type { DrawnCell, DrawnRow } from './table.page';

export interface Table {
  /** How many of the rows are headers. They come first. */
  headers: number;
  rows: string[][];
}

/** Lays cells out in columns. A cell that spans columns or rows is repeated in each. */
export function layOut(rows: DrawnRow[]): Table {
  const grid: string[][] = rows.map(() => []);
  rows.forEach(({ cells }, top) => {
    let left = 0;
    for (const { text, index, colSpan, rowSpan } of cells) {
      while (grid[top]![left] !== undefined) left++;
      left = index ?? left;
      for (const line of grid.slice(top, top + rowSpan)) {
        // A grid may keep an empty cell under one that spans rows.
        for (let across = left; across < left + colSpan; across++) line[across] ||= text;
      }
    }
  });
  // Numbered columns that are not on the page leave no empty ones behind.
  const used = new Set(grid.flatMap((line) => Object.keys(line).map(Number)));
  const lines = grid.map((line) => Array.from(line, (text) => text ?? '').filter((_, at) => used.has(at)));
  return { headers: countHeaders(rows, used.size), rows: lines };
}

function countHeaders(rows: DrawnRow[], width: number): number {
  const leading = rows.findIndex(({ header }) => !header);
  let count = leading < 0 ? rows.length : leading;
  // One heading across the whole table, under the columns' names, begins a section of the body.
  const isSection = (cells: DrawnCell[]): boolean => width > 1 && cells[0]!.colSpan >= width;
  while (count > 1 && isSection(rows[count - 1]!.cells)) count--;
  return count;
}
