import type { BlockContent, Nodes, PhrasingContent, TableRow } from 'mdast';
import type { Content, ContentElement } from '../../protocol/page-content';
import { outermost, without } from './tree';

const MOST_COLUMNS = 1000;

interface Cell {
  source: ContentElement;
  blocks: BlockContent[];
}

type Grid = (Cell | undefined)[][];

/** A cell that spans columns or rows stands in each of them, as in `get table`. */
function gridOf(rows: Cell[][]): Grid {
  const grid: Grid = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]![left]) left++;
      const { columns = 1, rows: height = 1 } = cell.source;
      const right = left + Math.min(Math.max(columns, 1), MOST_COLUMNS);
      for (const row of grid.slice(top, height > 0 ? top + height : undefined))
        for (let at = left; at < right; at++) row[at] = cell;
    }
  });
  return grid;
}

const joined = (parts: PhrasingContent[][], between: PhrasingContent): PhrasingContent[] =>
  parts.filter((part) => part.length > 0).flatMap((part, at) => (at > 0 ? [between, ...part] : part));

const LINE_BREAK: PhrasingContent = { type: 'html', value: '<br>' };

/** A cell of Markdown has only one line. */
function inOneLine(nodes: Nodes[]): PhrasingContent[] {
  const lines = nodes.map((node): PhrasingContent[] => {
    if (node.type === 'code') return [{ type: 'inlineCode', value: node.value }];
    if (node.type === 'paragraph' || node.type === 'heading')
      return node.children.map((child) => (child.type === 'break' ? LINE_BREAK : child));
    return 'children' in node ? inOneLine(node.children) : [];
  });
  return joined(lines, LINE_BREAK);
}

function needsLines(node: Nodes): boolean {
  if (node.type === 'code') return node.value.includes('\n');
  return node.type === 'table' || node.type === 'heading' || ('children' in node && node.children.some(needsLines));
}

/** For cells that hold listings or tables: an item for each row, with each cell under its column's name. */
function asRecords(titles: PhrasingContent[][], rows: Grid): BlockContent {
  const field = (cell: Cell | undefined, at: number): BlockContent[] => {
    if (!cell?.blocks.length || !titles[at]?.length) return cell?.blocks ?? [];
    const [first, ...more] = cell.blocks;
    const name: PhrasingContent[] = [...titles[at], { type: 'text', value: ':' }];
    if (first!.type !== 'paragraph') return [{ type: 'paragraph', children: name }, ...cell.blocks];
    return [{ type: 'paragraph', children: [...name, { type: 'text', value: ' ' }, ...first!.children] }, ...more];
  };
  const fields = (row: Grid[number]): BlockContent[] =>
    row.flatMap((cell, at) => (cell === row[at - 1] ? [] : field(cell, at)));
  return { type: 'list', children: rows.map((row) => ({ type: 'listItem', spread: true, children: fields(row) })) };
}

export function tableOf(table: ContentElement, blocksOf: (nodes: Content[]) => BlockContent[]): BlockContent[] {
  const inside: ContentElement = { kind: 'block', children: table.children };
  const rows = outermost(inside, ({ kind }) => kind === 'row').map((row) =>
    outermost(row, ({ kind }) => kind === 'cell').map((source) => ({ source, blocks: blocksOf(source.children) })),
  );
  // A caption, or whatever else stands in no cell.
  const rest = blocksOf([without(inside, new Set(rows.flat().map(({ source }) => source)))]);
  const grid = gridOf(rows).filter((row) => row.some((cell) => cell?.blocks.length));
  const isHeaderRow = (row: Grid[number]): boolean =>
    row.every((cell) => cell?.source.isHeader || !cell?.blocks.length);
  const firstData = grid.findIndex((row) => !isHeaderRow(row));
  const headers = firstData < 0 ? Math.min(grid.length, 1) : firstData;
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  const isRich = rows.flat().some((cell) => cell.blocks.some(needsLines));
  const isForLayout = headers === 0 && (isRich || width < 2 || grid.length < 2);
  if (isForLayout) return [...rest, ...rows.flat().flatMap((cell) => cell.blocks)];

  const columns = Array.from({ length: width }, (_, at) => at);
  const titles = columns.map((at) => {
    const above = [...new Set(grid.slice(0, headers).map((row) => row[at]))];
    return joined(
      above.map((cell) => inOneLine(cell?.blocks ?? [])),
      { type: 'text', value: ' ' },
    );
  });
  const body = grid.slice(headers);
  if (isRich && body.length > 0) return [...rest, asRecords(titles, body)];
  const lines = [titles, ...body.map((row) => columns.map((at) => inOneLine(row[at]?.blocks ?? [])))];
  const children = lines.map((cells): TableRow => ({
    type: 'tableRow',
    children: cells.map((each) => ({ type: 'tableCell', children: each })),
  }));
  return [...rest, { type: 'table', children }];
}
