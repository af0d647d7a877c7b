import { closest, distance } from 'fastest-levenshtein';
import { Failure } from '../../../system/errors';
import { joinLines, valueOutput } from '../../../protocol/outcome';
import { many, optional, required, target, text } from '../../../commands/params';
import { command } from '../../command-support/define';

const USUAL_PROPERTIES = `display position width height margin padding border box-sizing overflow z-index visibility
  opacity transform color background-color font-family font-size font-weight line-height text-align cursor
  pointer-events`.split(/\s+/);

/** Takes `backgroundColor` and `COLOR` too. The name of a custom property is case-sensitive. */
function cssName(typed: string): string {
  const name = typed.trim();
  if (name.startsWith('--')) return name;
  const dashed = name.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase();
  return dashed.replace(/^webkit-/, '-webkit-');
}

function unknownProperty(name: string, known: string[]): Failure {
  const nearest = closest(name, known);
  const hint = distance(name, nearest) <= 2 ? ` Did you mean ${nearest}?` : '';
  return new Failure('usage', `${JSON.stringify(name)} is not a CSS property that this browser knows.${hint}`);
}

export const getStyle = command({
  name: 'get style',
  group: 'Read',
  summary: "Print an element's computed styles; one property prints bare",
  example: "get style '#pay' color font-size",
  traits: ['reads-once'],
  params: {
    target: required(target()),
    properties: {
      ...optional(many(text('PROPERTY', 'such as color or --brand (default: those of the box, colours and font)'))),
      takesDashes: true,
    },
  },
  async run(scope, args) {
    const asked = (args.properties ?? []).map((name) => cssName(name.replace(/^\s*var\((.*)\)\s*$/, '$1')));
    const properties = asked.length > 0 ? asked : USUAL_PROPERTIES;
    const { values, unknown, known } = await scope.page('getStyles', { target: args.target, properties });
    if (unknown[0] !== undefined) throw unknownProperty(unknown[0], known);
    const unset = values.find(([name, value]) => name.startsWith('--') && value === '');
    if (unset) throw new Failure('not-found', `The custom property ${unset[0]} has no value on ${args.target}.`);
    if (asked.length === 1) return valueOutput(values[0]![1]);
    return { result: Object.fromEntries(values), text: joinLines(values.map(([name, value]) => `${name}: ${value}`)) };
  },
});
