import { MAX_INPUT_BYTES } from '../protocol/messages';
import { Failure } from '../system/errors';
import { readTextFile, refuseCodeFence } from '../system/text-file';
import { hasMoreRowsThan, isName, readTable } from './csv-table';

const MOST_ROWS = 100_000;
const LONGEST_LABEL = 60;
/** A row's label goes into reports, so it never comes from such a column. */
const SECRET_COLUMN = /pass|pwd|secret|token|key|credential|auth|cookie|card|cvv|cvc|(^|_)(pw|pin|otp)($|_)/i;

export interface Row {
  line: number;
  label: string;
  variables: Record<string, string>;
}

export interface Data {
  file: string;
  rows: Row[];
}

export function readData(path: string, file: string, wanted: string[]): Data {
  return { file, rows: parseRows(readTextFile(path, MAX_INPUT_BYTES), file, wanted) };
}

/** Its errors quote no cell, not even one that should be a name: in a file with no header, that may be a password. */
export function parseRows(source: string, file: string, wanted: string[] = []): Row[] {
  const fault = (line: number, message: string): Failure => new Failure('usage', `${file}:${line}: ${message}`);
  const text = source.replace(/\r\n?/g, '\n');
  refuseCodeFence(text, file);
  if (hasMoreRowsThan(text, MOST_ROWS))
    throw new Failure(
      'usage',
      `${file} has more than the limit of ${MOST_ROWS} rows, each of which is a test. Split it.`,
    );
  const { records: all, brokenAt } = readTable(text, wanted);
  if (brokenAt)
    throw fault(brokenAt, 'A quoted value does not end where it should. Inside one, a double quote is written twice.');
  const [header, ...records] = all;
  if (!header) throw fault(1, 'The file is empty. It needs a row of column names, and a row for each test.');
  const names = header.cells;
  const used = [...names.keys()].filter((at) => isName(names[at]!));
  const meant = (name: string): string | undefined =>
    wanted.find((each) => plainName(each) === plainName(name) && !names.includes(each));
  const misnamed = names.findIndex((name) => !isName(name) && meant(name));
  if (misnamed >= 0)
    throw fault(
      header.line,
      `Column ${misnamed + 1} has a name that no variable can have. Name it ${meant(names[misnamed]!)}.`,
    );
  // A first row of values would otherwise be lost as a header.
  if (
    used.length === 0 ||
    (!used.some((at) => wanted.includes(names[at]!)) && names.some((name) => /\w@\w|^[\d.]+$/.test(name)))
  )
    throw fault(header.line, 'The row does not name the columns. A name has letters, digits and _, as in FIRST_NAME.');
  for (const at of used) {
    const name = names[at]!;
    if (names.indexOf(name) < at)
      throw fault(header.line, `Columns ${names.indexOf(name) + 1} and ${at + 1} are both named ${name}.`);
  }
  if (records.length === 0) throw fault(header.line, 'There are column names, but no rows.');
  // A spreadsheet also saves the empty columns that were once used.
  const width =
    [...names.keys()].filter((at) => names[at] !== '' || records.some(({ cells }) => cells[at])).at(-1)! + 1;
  const labelAt = used.find((at) => !SECRET_COLUMN.test(names[at]!));
  const labels = new Set<string>();
  return records.map(({ line, cells }, index) => {
    if (cells.length < width || cells.slice(width).some(Boolean))
      throw fault(
        line,
        `The row has ${counted(cells.length, 'value')}, but line ${header.line} names ${counted(width, 'column')}. A value with a comma or a semicolon goes in double quotes.`,
      );
    if (cells.some((cell) => cell.includes('\0'))) throw fault(line, 'The row holds a NUL character.');
    let label = labelOf(labelAt === undefined ? '' : cells[labelAt]!) || `row ${index + 1}`;
    while (labels.has(label)) label += `, row ${index + 1}`;
    labels.add(label);
    return { line, label, variables: Object.fromEntries(used.map((at) => [names[at], cells[at]])) };
  });
}

function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
}

function labelOf(value: string): string {
  const characters = [...value.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  return characters.slice(0, LONGEST_LABEL).join('') + (characters.length > LONGEST_LABEL ? '…' : '');
}

function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? '' : 's'}`;
}
