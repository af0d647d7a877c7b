import type { JsonSchema, Param } from './spec';

type Maybe<Value> = Param<Value | undefined>;

export function flag(description: string): Maybe<boolean> {
  return { schema: { type: 'boolean' }, description };
}

export function text(label: string, description: string): Maybe<string> {
  return { schema: { type: 'string' }, label, description };
}

export function integer(label: string, description: string, minimum = 0): Maybe<number> {
  return { schema: { type: 'integer', minimum }, label, description };
}

export function number(label: string, description: string, range: JsonSchema = {}): Maybe<number> {
  return { schema: { type: 'number', ...range }, label, description };
}

export function choice<const Choice extends string>(choices: Choice[], description: string): Maybe<Choice> {
  return { schema: { type: 'string', enum: choices }, label: choices.join('|'), description };
}

export function json<Value>(schema: JsonSchema, description: string): Maybe<Value> {
  return { schema, label: 'JSON', description };
}

export function path(label: string, description: string): Maybe<string> {
  return { ...text(label, description), kind: 'path' };
}

export function duration(description: string): Maybe<number> {
  return { schema: { type: 'integer' }, label: 'DURATION', description, kind: 'duration' };
}

export function target(
  description = 'a ref (e5), CSS, a selector (text=Pay) or a locator (getByRole(…))',
  label = 'TARGET',
): Maybe<string> {
  return { ...text(label, description), kind: 'target' };
}

export function many<Value>(param: Maybe<Value>): Maybe<Value[]> {
  return { ...param, schema: { type: 'array', items: param.schema }, value: undefined };
}

export function required<Value>(param: Maybe<Value>): Param<Value> {
  return { ...param, position: 'required' } as Param<Value>;
}

export function optional<Value>(param: Maybe<Value>): Maybe<Value> {
  return { ...param, position: 'optional' };
}

export function unrecorded<Value>(param: Param<Value>): Param<Value> {
  return { ...param, unrecorded: true };
}
