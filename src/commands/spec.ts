import type { PageNeed } from '../protocol/companion';
import type { Output } from '../protocol/outcome';

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  $ref?: string;
}

export interface ToolInfo {
  name: string;
  description?: string;
  inputSchema: JsonSchema;
  execution?: { taskSupport?: 'required' | 'optional' | 'forbidden' };
}

export interface Param<Value = unknown> {
  schema: JsonSchema;
  description: string;
  /** What help calls the value. */
  label?: string;
  /** Makes it a positional. It still works as a flag too. */
  position?: 'required' | 'optional';
  /** A path is resolved against the caller's folder; a target is made stable on export. */
  kind?: 'path' | 'target' | 'duration';
  /** One flag takes all the values that follow it, as the server's own list options do. */
  greedy?: boolean;
  /** The flag may stand without a value, and then has the value `true`. */
  mayBeBare?: boolean;
  /** This positional also takes a word like `--brand` that is none of the command's options. */
  takesDashes?: boolean;
  hidden?: boolean;
  short?: string;
  /** Left out of the history: a replay must not repeat it, or has no use for it. */
  unrecorded?: boolean;
  /** This switch says that the named parameter is secret. An exported flow has it whenever that holds a secret. */
  marksSecret?: string;
  /** What the command gains when this is given. */
  traits?: Trait[];
  /** Never set: it carries the type of the parsed value. */
  value?: Value;
}

export type Args = Record<string, unknown>;

export const GROUPS = [
  'Sessions',
  'Go to pages',
  'Act',
  'Read',
  'Check',
  'Files and recordings',
  'Tabs and dialogs',
  'Cookies and storage',
  'Network',
  'Mouse and display',
  'Develop',
  'Flows',
  'MCP',
  'Set up',
] as const;

export type Group = (typeof GROUPS)[number];

/** How a command stands to the page, which decides what it waits for. One that `shows` also serves a stuck page. */
export type Trait = 'acts' | 'types' | 'reads-once' | 'shows' | 'leaves-page' | 'can-pass-early' | 'at-once';

/** A command as data. The parser, help, completions, export and the reference page all read it. */
export interface CommandSpec<Scope = never, Values = Args> {
  name: string;
  aliases?: string[];
  group?: Group;
  summary: string;
  details?: string;
  example?: string;
  params: Record<string, Param>;
  /** The MCP tool that this command stands for. Its long name and `call` both lead here. */
  tool?: ToolInfo;
  need?: PageNeed;
  traits?: Trait[];
  /** Whether `export` repeats it. */
  recorded?: boolean;
  /** What only the caller has. */
  wants?(args: Values): { input?: boolean; env?: string };
  /** Throws for values that can be refused without running anything. */
  check?(args: Values): void;
  run(scope: Scope, args: Values): Promise<Output>;
}

type Params = Record<string, Param>;
export type ValuesOf<P extends Params> = { [Name in keyof P]: P[Name] extends Param<infer Value> ? Value : never };

export type Declaration<Scope, P extends Params> = Omit<CommandSpec<Scope, ValuesOf<P>>, 'params'> & { params: P };

/** Gives `run` and `check` the types of the declared parameters. */
export function declare<Scope>(): <P extends Params>(spec: Declaration<Scope, P>) => CommandSpec<Scope> {
  return (spec) => spec as unknown as CommandSpec<Scope>;
}

export function traitsOf({ traits = [], params }: CommandSpec, args: Args): Trait[] {
  const all = [
    ...traits,
    ...Object.entries(params).flatMap(([name, param]) => (args[name] || args[name] === 0 ? (param.traits ?? []) : [])),
  ];
  return all.includes('at-once') ? all.filter((trait) => trait !== 'reads-once' && trait !== 'can-pass-early') : all;
}

export function dashed(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1-$2')
    .replace(/[_\s]+/g, '-')
    .toLowerCase();
}
