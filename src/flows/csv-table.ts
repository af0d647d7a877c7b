import { CsvError, parse } from 'csv-parse/sync';

const DELIMITERS = [',', ';', '\t'];
const MOST_TITLE_ROWS = 20;

export interface Cells {
  line: number;
  cells: string[];
}

export interface Table {
  /** The header, and all that follows it. */
  records: Cells[];
  /** The line of a quoted value that does not end. */
  brokenAt?: number;
}

export const isName = (cell: string): boolean => /^[A-Za-z_]\w*$/.test(cell);
const filled = ({ cells }: Cells): number => cells.filter(Boolean).length;

/** Finds the delimiter and the header. `wanted` has the names that the flow uses, which tell a header from a title. */
export function readTable(text: string, wanted: string[]): Table {
  const readings = DELIMITERS.map((delimiter) => {
    const { records } = recordsOf(text, delimiter, MOST_TITLE_ROWS + 2);
    const at = headerAmong(records, wanted);
    const cells = records[at]?.cells ?? [];
    const merits = [cells.filter((cell) => wanted.includes(cell)), cells.filter(isName), cells];
    return { delimiter, at, merits: merits.map(({ length }) => length) };
  });
  const [best] = readings.sort((a, b) => b.merits.map((merit, at) => merit - a.merits[at]!).find(Boolean) ?? 0);
  const { records, brokenAt } = recordsOf(text, best!.delimiter);
  return { records: records.slice(best!.at), brokenAt };
}

function headerAmong(records: Cells[], wanted: string[]): number {
  const [first] = records;
  const isRemark = ({ cells }: Cells): boolean => /^#./.test(cells[0]!) && !cells.some(isName);
  const named = records.findIndex(
    ({ cells }) => !cells[0]!.startsWith('# ') && cells.some((cell) => wanted.includes(cell)),
  );
  // Below a full row of names, a wanted name is only a value.
  const isValue =
    named > 0 && filled(first!) > 1 && first!.cells.every(isName) && filled(first!) >= filled(records[named]!);
  if (named >= 0 && !isValue) return named;
  const wide = records.findIndex((record) => filled(record) > 1 && !isRemark(record));
  if (wide >= 0 && wide < records.length - 1 && records[wide]!.cells.some(isName)) return wide;
  return Math.max(
    0,
    records.findIndex((record) => !isRemark(record)),
  );
}

function recordsOf(text: string, delimiter: string, most?: number): Table {
  const records: Cells[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      // Room for empty lines between them.
      to_line: most && most * 10,
      on_record(cells, { lines }) {
        // Excel reads a first line of `sep=;` as the delimiter.
        if (cells.some(Boolean) && !(line === 1 && /^sep=.?$/.test(cells[0]!))) records.push({ line, cells });
        line = lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { records: records.slice(0, most), brokenAt: line };
  }
  return { records: records.slice(0, most) };
}

/** Far quicker than parsing, so that a file which is too long is refused at once. */
export function hasMoreRowsThan(text: string, most: number): boolean {
  const rows = text.replace(/"[^"]*"/g, 'x').matchAll(/[^\s,;][^\n]*/g);
  let count = 0;
  while (!rows.next().done) if (++count > most + 1 + MOST_TITLE_ROWS) return true;
  return false;
}
