import { CsvError, parse } from 'csv-parse/sync';
import { MAX_INPUT_BYTES } from '../protocol/messages';
import { Failure } from '../system/errors';
import { readTextFile } from '../system/text-file';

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

interface Cells {
  line: number;
  cells: string[];
}

export function readData(path: string, file: string): Data {
  return { file, rows: parseRows(readTextFile(path, MAX_INPUT_BYTES), file) };
}

/** Its errors quote no cell, not even one that should be a name: in a file with no header, that may be a password. */
export function parseRows(text: string, file: string): Row[] {
  const fault = (line: number, message: string): Failure => new Failure('usage', `${file}:${line}: ${message}`);
  const [header, ...records] = recordsOf(text.replace(/\r\n?/g, '\n'), fault);
  if (!header) throw fault(1, 'The file is empty. It needs a row of column names, and a row for each test.');
  const names = header.cells;
  // A spreadsheet also saves the empty columns that were once used.
  const used = [...names.keys()].filter((at) => names[at] !== '' || records.some(({ cells }) => cells[at]));
  for (const at of used) {
    const name = names[at]!;
    if (!/^[A-Za-z_]\w*$/.test(name))
      throw fault(
        header.line,
        `Column ${at + 1} has ${name ? 'a name that no variable can have' : 'no name'}. The first row names the columns with letters, digits and _, as in FIRST_NAME.`,
      );
    if (names.indexOf(name) < at)
      throw fault(header.line, `Columns ${names.indexOf(name) + 1} and ${at + 1} are both named ${name}.`);
  }
  if (records.length === 0) throw fault(header.line, 'There are column names, but no rows.');
  const width = used.at(-1)! + 1;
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

function recordsOf(text: string, fault: (line: number, message: string) => Failure): Cells[] {
  // No column's name holds a delimiter, so the first one up to the end of that row is the file's.
  const delimiter = /[,;]/.exec(/^\W*.*/.exec(text)![0])?.[0] ?? (/^\W*\w.*\t\S/.test(text) ? '\t' : ',');
  const records: Cells[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      on_record(cells, { lines }) {
        // Excel reads a first line of `sep=;` as the delimiter.
        if (cells.some(Boolean) && !(line === 1 && cells[0] === 'sep=')) records.push({ line, cells });
        line = lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw fault(line, 'A quoted value does not end where it should. Inside one, a double quote is written twice.');
  }
  return records;
}

function labelOf(value: string): string {
  const characters = [...value.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  return characters.slice(0, LONGEST_LABEL).join('') + (characters.length > LONGEST_LABEL ? '…' : '');
}

function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? '' : 's'}`;
}
