import { relative, sep } from 'node:path';
import { flagOf } from '../../commands/parse';
import type { Param } from '../../commands/spec';
import { repeatedItem } from '../../commands/values';
import { formatDuration } from '../../system/duration';
import { hasRef, type Exported, type ExportOptions, type HistoryEntry } from './history';
import { quoteWord } from '../../syntax/flow-words';

export function toFlow(entries: HistoryEntry[], { secrets, folder, baseUrl, region = {} }: ExportOptions): Exported {
  const variables = new Set<string>();
  const written = (text: string): string => {
    const pieces = secrets.splitForExport(text).filter((piece) => piece !== '');
    return (
      pieces
        .map((piece) =>
          typeof piece === 'string' ? quoteWord(piece) : (variables.add(piece.name), `\${${piece.name}}`),
        )
        .join('') || "''"
    );
  };
  const textsOf = ({ kind, schema }: Param, value: unknown): string[] =>
    (repeatedItem(schema) ? (value as unknown[]) : [value]).map((each) => {
      if (kind === 'path') return relative(folder, each as string).replaceAll(sep, '/') || '.';
      return kind === 'duration'
        ? formatDuration(each as number)
        : typeof each === 'object'
          ? JSON.stringify(each)
          : String(each);
    });
  const lineOf = (entry: HistoryEntry): string => {
    const { spec, args, timeoutMs } = entry;
    if (hasRef(entry)) return `# Left out, as its element was gone: ${spec.name}`;
    const [positionals, flags]: [string[], string[]] = [[], []];
    let inOrder = true;
    for (const [name, param] of Object.entries(spec.params)) {
      const value = param.marksSecret
        ? secrets.splitForExport(String(args[param.marksSecret])).some((piece) => typeof piece !== 'string')
        : args[name];
      if (param.position && value === undefined) inOrder = false;
      if (value === undefined || (value === false && !param.position && param.schema.default !== true)) continue;
      const texts = textsOf(param, value);
      if (param.position && inOrder) positionals.push(...texts);
      else if (typeof value === 'boolean') flags.push(`--${value ? '' : 'no-'}${flagOf(name)}`);
      else
        flags.push(
          ...texts.map(
            (text) =>
              (flagOf(name) ? `--${flagOf(name)}${text.startsWith('-') ? '=' : ' '}` : `--arg ${name}=`) +
              written(text),
          ),
        );
    }
    if (timeoutMs !== undefined) flags.push(`--timeout ${formatDuration(timeoutMs)}`);
    const words = positionals.map(written);
    return [
      spec.name,
      ...(positionals.some((text) => /^-\D/.test(text)) ? [...flags, '--', ...words] : [...words, ...flags]),
    ].join(' ');
  };
  const gone = entries.filter(hasRef).map(({ spec }) => spec.name);
  const notes = gone.length > 0 ? [`These are left out, as their elements were gone: ${gone.join(', ')}.`] : [];
  if (baseUrl) notes.push(`Run it with --base-url ${baseUrl}, or with another.`);
  const options = Object.entries(region).flatMap(([name, value]) =>
    value ? `--${name}${value.startsWith('-') ? '=' : ' '}${written(value)}` : [],
  );
  const lines = [...(options.length > 0 ? [`@options ${options.join(' ')}`] : []), ...entries.map(lineOf)];
  return { text: `${lines.join('\n')}\n`, variables: [...variables], notes };
}
