import { argumentRows, globalRows, optionRows, type Row } from '../commands/help';
import { synopsis } from '../commands/parse';
import { GROUPS, type CommandSpec } from '../commands/spec';
import { startParams } from '../config/start-options';
import { EXIT_CODES } from '../system/errors';
import { commandsIn, EXIT_ROWS } from './help';

function table(heads: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  const body = rows.map(([term, ...rest]) => line([`\`${term}\``, ...rest.map(plain)]));
  return rows.length > 0 ? [[line(heads), line(heads.map(() => '---')), ...body].join('\n')] : [];
}

/** Keeps Markdown from reading a description's `<select>` or `*`. */
function plain(text: string): string {
  return text.replace(/(`[^`]*`)|[<*]/g, (found, code?: string) => code ?? `\\${found}`).replaceAll('\n', ' ');
}

function entry(spec: CommandSpec): string[] {
  const shares = spec.name !== 'start' && spec.params.headless === startParams.headless;
  const params = Object.fromEntries(Object.entries(spec.params).filter(([name]) => !shares || !(name in startParams)));
  const rows: Row[] = [...argumentRows(spec), ...optionRows({ ...spec, params })];
  const also = spec.aliases?.length ? `Also ${spec.aliases.map((name) => `\`${name}\``).join(', ')}.` : '';
  return [
    `### \`${synopsis(spec)}\``,
    [plain(`${spec.summary}.`), plain(spec.details ?? ''), shares && 'It takes the options of `start`.', also]
      .filter(Boolean)
      .join(' '),
    ...table(['Argument', 'Meaning'], rows),
    ...(spec.example ? [`\`\`\`sh\nbrowsecli ${spec.example}\n\`\`\``] : []),
  ];
}

export function referencePage(): string {
  const codesOf = (exit: string): string =>
    Object.entries(EXIT_CODES)
      .flatMap(([code, each]) => (String(each) === exit ? `\`${code}\`` : []))
      .join(', ');
  return `${[
    '# Commands',
    '<!-- Written by `npm run generate` from the declarations in src/. -->',
    'The rules that all commands share are in [Output and targets](conventions.md). Descriptions of tools and options that browsecli passes through are those of [Playwright MCP](https://github.com/microsoft/playwright-mcp) (Apache-2.0).',
    ...table(['For every command', 'Meaning'], globalRows()),
    ...table(
      ['Exit', 'Meaning', '`error.code`'],
      EXIT_ROWS.map(([exit, meaning]) => [exit, meaning, codesOf(exit)]),
    ),
    ...GROUPS.flatMap((group) => [`## ${group}`, ...commandsIn(group).flatMap(entry)]),
  ].join('\n\n')}\n`;
}
