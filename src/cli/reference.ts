import { argumentRows, globalRows, optionRows, type Row } from '../commands/help';
import { synopsis } from '../commands/parse';
import { GROUPS, type CommandSpec } from '../commands/spec';
import { startParams } from '../config/start-options';
import { EXIT_CODES } from '../system/errors';
import { commandsIn, EXIT_ROWS } from './help';

const SHARED_FROM = 8;

const sameRow = (one: Row, other: Row): boolean => one[0] === other[0] && one[1] === other[1];
const codeList = (words: readonly string[]): string =>
  new Intl.ListFormat('en-GB').format(words.map((word) => `\`${word}\``));

function table(heads: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  const body = rows.map(([term, ...rest]) => line([`\`${term}\``, ...rest.map(plain)]));
  return rows.length > 0 ? [[line(heads), line(heads.map(() => '---')), ...body].join('\n')] : [];
}

/** Keeps Markdown from reading a description's `<select>` or `*`. */
function plain(text: string): string {
  return text.replace(/(`[^`]*`)|[<*]/g, (found, code?: string) => code ?? `\\${found}`).replaceAll('\n', ' ');
}

const takesStartOptions = (spec: CommandSpec): boolean =>
  spec.name !== 'start' && spec.params.headless === startParams.headless;

function rowsOf(spec: CommandSpec): Row[] {
  const params = Object.entries(spec.params).filter(([name]) => !takesStartOptions(spec) || !(name in startParams));
  return [...argumentRows(spec), ...optionRows({ ...spec, params: Object.fromEntries(params) })];
}

/** The rows that many commands have word for word. The page explains them once. */
function sharedRows(specs: CommandSpec[]): Row[] {
  const rows = specs.flatMap(rowsOf);
  const isCommon = (row: Row): boolean => rows.filter((each) => sameRow(each, row)).length >= SHARED_FROM;
  return rows.filter((row, at) => rows.findIndex((each) => sameRow(each, row)) === at && isCommon(row));
}

function entry(spec: CommandSpec, shared: Row[]): string[] {
  const isShared = (row: Row): boolean => shared.some((each) => sameRow(each, row));
  const flags = rowsOf(spec).flatMap((row) => (isShared(row) && row[0].startsWith('-') ? row[0].split(' ')[0]! : []));
  const sentences = [
    plain(`${spec.summary}.`),
    plain(spec.details ?? ''),
    takesStartOptions(spec) && 'It takes the options of `start`.',
    flags.length > 0 && `It takes ${codeList(flags)}.`,
    spec.aliases?.length && `It is also named ${codeList(spec.aliases)}.`,
  ];
  return [
    `### \`${synopsis(spec)}\``,
    sentences.filter(Boolean).join(' '),
    ...table(
      ['Argument', 'Meaning'],
      rowsOf(spec).filter((row) => !isShared(row)),
    ),
    ...(spec.example ? [`\`\`\`sh\nbrowsecli ${spec.example}\n\`\`\``] : []),
  ];
}

export function referencePage(): string {
  const shared = sharedRows(GROUPS.flatMap(commandsIn));
  const codesOf = (exit: string): string =>
    Object.entries(EXIT_CODES)
      .flatMap(([code, each]) => (String(each) === exit ? `\`${code}\`` : []))
      .join(', ');
  return `${[
    '# Commands',
    '<!-- Written by `npm run generate` from the declarations in src/. -->',
    'The rules that all commands share are in [Writing a script](scripts.md#output). Descriptions of tools and options that browsecli passes through are those of [Playwright MCP](https://github.com/microsoft/playwright-mcp) (Apache-2.0).',
    ...table(['For every command', 'Meaning'], globalRows()),
    ...table(['For the commands that name it', 'Meaning'], shared),
    ...table(
      ['Exit', 'Meaning', '`error.code`'],
      EXIT_ROWS.map(([exit, meaning]) => [exit, meaning, codesOf(exit)]),
    ),
    ...GROUPS.flatMap((group) => [`## ${group}`, ...commandsIn(group).flatMap((spec) => entry(spec, shared))]),
  ].join('\n\n')}\n`;
}
