import type { JsonSchema, Param, ToolInfo } from '../../../commands/spec';
import { catalog, type AnnotatedTool } from '../../../config/catalog';
import { LABEL_PARAMS, type BrowserCommand } from '../../command-support/define';
import { memberOf, offeredParams, requiredParams, type BrowserTool } from './tool-table';
import { inToolTerms } from './tool-wording';

/** For the tools that do more than any one command's summary says. */
const SUMMARIES: Record<string, string> = {
  browser_get: 'Give one value of an element or the page. A table comes whole, tab-separated',
  browser_expect:
    'Check a claim, trying again until the timeout. A false one is an error. text, url and title pass if they contain `text`',
  browser_tabs: 'List, open, close or select tabs. In the list, * marks the current one',
  browser_handle_dialog: 'Accept or dismiss the open dialog',
  browser_close: 'Stop the session, with its browser. The next call starts a new one',
};

/** The parameters that most tools have. A brief list explains them once, in the server's instructions. */
export const SHARED_PARAMS: Record<string, string> = {
  diff: "give the snapshot's lines that changed",
  dialog: 'answer a dialog that the action opens',
  force: 'skip the checks before and after',
  ifPresent: 'do nothing if the target is not shown',
  now: 'do not wait for pending work',
  drawn: 'take only what a virtual list has drawn',
};

/** A parameter of at most this many commands of a family says which they are. */
const FEW = 3;

/** The server's schemas have a label at every level, and it changes nothing. */
function withoutLabels(schema: JsonSchema): JsonSchema {
  const { description, items, properties, ...rest } = schema;
  const kept = properties && Object.entries(properties).filter(([name]) => !LABEL_PARAMS.includes(name));
  return { ...rest, items: items && withoutLabels(items), properties: kept && Object.fromEntries(kept) };
}

function propertiesOf(
  tools: BrowserTool[],
  { commands, selector }: BrowserTool,
  brief: boolean,
): [string, JsonSchema][] {
  const uses = new Map<string, [BrowserCommand, Param][]>();
  for (const spec of commands)
    for (const [name, param] of offeredParams(spec)) uses.set(name, [...(uses.get(name) ?? []), [spec, param]]);
  return [...uses].map(([name, all]) => {
    const { schema, kind, description: first } = all[0]![1];
    const membersWith = (said: string): string =>
      all.flatMap(([spec, { description }]) => (description === said ? memberOf(spec) : [])).join(', ');
    const each = (): string[] =>
      [...new Set(all.map(([, { description }]) => description))].map((said) => `${membersWith(said)}: ${said}`);
    const said = selector && all.length <= FEW && all.length < commands.length ? each().join('; ') : first;
    const isShared = brief && name in SHARED_PARAMS;
    const description = isShared ? undefined : described(tools, commands, said);
    return [name, { ...(kind === 'duration' ? { type: ['string', 'number'] } : withoutLabels(schema)), description }];
  });
}

/** A family's commands with what each needs, as in `url, title: text`. In full, each has a line with its summary. */
function membersOf(commands: BrowserCommand[], brief: boolean): string {
  const needs = (spec: BrowserCommand): string => `(${requiredParams(spec).join(', ')})`;
  if (!brief) return commands.map((spec) => `${memberOf(spec)}${needs(spec)}: ${prose(spec, false)}`).join('\n');
  const alike = (signature: string): string[] => commands.filter((spec) => needs(spec) === signature).map(memberOf);
  return [...new Set(commands.map(needs))].map((signature) => alike(signature).join('|') + signature).join(' ');
}

function prose({ summary, details }: BrowserCommand, brief: boolean): string {
  return brief || !details ? summary : `${summary}. ${details}`;
}

/** A tool has no stdin, stdout or exit code. */
function described(tools: BrowserTool[], about: BrowserCommand[], help: string): string {
  const said = help
    .replace(/; (with --json.*|- reads stdin)/g, '')
    .replace(/\bexits 3\b/g, 'fails')
    .replace(/\bexit 3\b/g, 'an error')
    .replace(/\bPrint\b/g, 'Give')
    .replace(/(?<=^|and |also |; )print\b/g, 'give');
  return inToolTerms(tools, said, { about });
}

function annotationsOf({ name, commands }: BrowserTool): AnnotatedTool['annotations'] {
  const readOnlyHint = commands.every(({ group }) => group === 'Read');
  const own = { title: name, readOnlyHint, destructiveHint: !readOnlyHint, openWorldHint: true };
  return catalog.tools.find((tool) => tool.name === name)?.annotations ?? own;
}

/** A brief form has every parameter, but no details, and no annotation that the protocol's defaults imply. */
export function describeTool(
  tools: BrowserTool[],
  tool: BrowserTool,
  brief = false,
): ToolInfo & { annotations: object } {
  const { name, commands, selector } = tool;
  const [first] = commands;
  const said = selector
    ? [SUMMARIES[name], membersOf(commands, brief)].filter(Boolean).join(`. \`${selector}\` and what it needs:\n`)
    : (SUMMARIES[name] ?? prose(first!, brief));
  const properties = Object.fromEntries([
    ...(selector ? [[selector, { type: 'string', enum: commands.map(memberOf) }] as const] : []),
    ...propertiesOf(tools, tool, brief),
  ]);
  const required = selector ? [selector] : first ? requiredParams(first) : [];
  const annotations = annotationsOf(tool);
  return {
    name,
    description: described(tools, commands, said),
    inputSchema: { type: 'object', properties, ...(required.length > 0 && { required }) },
    annotations: brief ? { readOnlyHint: annotations.readOnlyHint } : annotations,
  };
}
