import { commandHelp, commandRows, globalRows, section, type Row } from '../commands/help';
import { GROUPS, type CommandSpec, type Group } from '../commands/spec';
import { ignore } from '../system/errors';
import { allCommands } from './commands';
import type { Cli } from './cli';

const EXAMPLES = `Examples:
  browsecli navigate localhost:3000 && browsecli click 'text=Sign in' && browsecli screenshot
  browsecli snapshot --interactive && browsecli fill e5 'Ada' --submit
  browsecli expect text h1 'Welcome' && browsecli stop`;

const TARGETS = `A TARGET is a ref from \`snapshot\` (e5), CSS, a selector (text=Pay) or a locator (getByRole('button', { name: 'Pay' })).
Actions wait for their target, and return when what they set off is done. \`browsecli COMMAND --help\` says more.`;

export const EXIT_ROWS: Row[] = [
  ['0', 'it happened'],
  ['1', 'a check was false, or a page answered with an HTTP status of 400 or more'],
  ['2', 'wrong usage or configuration'],
  ['3', 'the action failed'],
  ['4', 'the session is in trouble'],
  ['130', 'interrupted'],
];

export function commandsIn(group: Group): CommandSpec[] {
  return allCommands.specs.filter((spec) => spec.group === group);
}

export async function overview(cli: Cli): Promise<string> {
  // Help is wanted most when something is broken, the configuration file included.
  const servers = (await cli.project().catch(ignore))?.serverNames ?? [];
  return [
    'Usage: browsecli COMMAND [options]\n\nDrives a browser that stays open between commands. Exit 0 means that it happened.',
    EXAMPLES,
    TARGETS,
    ...GROUPS.flatMap((group) => section(group, commandRows(commandsIn(group)))),
    ...section(
      'Configured servers',
      servers.map((name): Row => [`${name} [TOOL]`, 'List its tools, or call one']),
    ),
    ...section('For every command', globalRows()),
    ...section('Exit codes', EXIT_ROWS),
  ].join('\n\n');
}

export function familyHelp(word: string): string {
  const head = allCommands.get(word);
  const members = section('Commands', commandRows(allCommands.family(word)));
  return [
    head ? commandHelp(head) : `Usage: browsecli ${word} …`,
    ...members,
    `\`browsecli ${word} COMMAND --help\` says more.`,
  ].join('\n\n');
}
