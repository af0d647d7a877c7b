import { Help } from 'commander';
import { flagOf, GLOBAL_OPTIONS, positionalsOf, synopsis } from './parse';
import type { CommandSpec } from './spec';
import { isSwitch, repeatedItem } from './values';

const WIDTH = 100;
const WIDEST_TERM = 36;

export type Row = [term: string, description: string];

export function table(rows: Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length).filter((length) => length <= WIDEST_TERM), 8);
  const margin = `\n${' '.repeat(width + 4)}`;
  const lines = rows.map(([term, description]) => {
    const wrapped = new Help().boxWrap(description, WIDTH - width - 4).replaceAll('\n', margin);
    return `  ${term.length > width ? term + margin : term.padEnd(width + 2)}${wrapped}`.trimEnd();
  });
  return lines.join('\n');
}

export function section(title: string, rows: Row[]): string[] {
  return rows.length > 0 ? [`${title}:\n${table(rows)}`] : [];
}

export function argumentRows(spec: CommandSpec): Row[] {
  return positionalsOf(spec).map(([name, param]) => [param.label ?? name, param.description]);
}

export function optionRows(spec: CommandSpec): Row[] {
  const shown = Object.entries(spec.params).filter(([, param]) => !param.position && !param.hidden);
  // Of two names that make one flag, the first has it.
  const ownerOf = (flag?: string): string | undefined => Object.keys(spec.params).find((name) => flagOf(name) === flag);
  return shown.map(([name, { schema, label, description, short }]) => {
    const negated = isSwitch(schema) && schema.default === true ? 'no-' : '';
    const own = flagOf(name);
    const flag = ownerOf(own) === name && !(negated && ownerOf(`no-${own}`)) ? own : undefined;
    const term = flag ? `--${negated}${flag}${isSwitch(schema) ? '' : ` ${label}`}` : `--arg ${name}=${label}`;
    return [`${short ? `-${short}, ` : ''}${term}`, `${description}${repeatedItem(schema) ? ' (may repeat)' : ''}`];
  });
}

export function globalRows(): Row[] {
  return GLOBAL_OPTIONS.map(([flags, description]) => [flags.replace(/[<>]/g, ''), description]);
}

export function commandRows(specs: CommandSpec[]): Row[] {
  return specs.map((spec) => [synopsis(spec), spec.summary]);
}

export function commandHelp(spec: CommandSpec, program = 'browsecli'): string {
  const shapes = Object.entries(spec.params).filter(([, { schema }]) => (schema.items ?? schema).properties);
  return [
    `Usage: ${program} ${synopsis(spec)} [options]`,
    new Help().boxWrap([spec.summary, spec.details].filter(Boolean).join('\n'), WIDTH),
    ...(spec.aliases?.length ? [`Also: ${spec.aliases.join(', ')}`] : []),
    ...section('Arguments', argumentRows(spec)),
    ...section('Options', optionRows(spec)),
    ...section(
      'JSON schemas',
      shapes.map(([name, { schema }]) => [name, JSON.stringify(schema)]),
    ),
    ...section('For every command', globalRows()),
    ...(spec.example ? [`Example:\n  ${program} ${spec.example}`] : []),
  ].join('\n\n');
}
