import { commandHelp, commandRows, globalRows, section, table, type Row } from '../commands/help';
import { suggestion } from '../commands/registry';
import { GROUPS, type CommandSpec, type Group } from '../commands/spec';
import { GROUP_TOPICS, TOPICS } from '../commands/topics';
import { Failure, ignore } from '../system/errors';
import { allCommands } from './commands';
import type { Cli } from './command-support/cli';

const USAGE = `Usage: browsecli COMMAND [options]
Drives a browser that stays open between commands. Exit 0 means that it happened.`;

const EVERYDAY_COMMANDS = [
  'navigate',
  'snapshot',
  'click',
  'fill',
  'press',
  'read',
  'find',
  'get text',
  'eval',
  'screenshot',
  'console',
  'requests',
  'expect visible',
  'expect text',
  'test',
  'export',
  'start',
  'show',
  'stop',
  'skill',
  'doctor',
];

const EXAMPLES = `Examples:
  browsecli navigate localhost:3000 && browsecli click 'text=Sign in' && browsecli screenshot
  browsecli snapshot -i && browsecli fill e5 'Ada' --submit --diff
  browsecli expect text h1 'Welcome' && browsecli stop`;

const IN_SHORT = `A TARGET is a ref from \`snapshot\` (e5), CSS, a selector (text=Pay) or a Playwright locator.
Every command takes --session NAME, --json, --quiet and --timeout DURATION.`;

const TARGET_ROWS: Row[] = [
  ['e5', 'a ref that `snapshot` or `find` printed'],
  ['#pay', 'CSS'],
  ['text=Pay', 'a Playwright selector'],
  ["getByRole('button', { name: 'Pay' })", 'a Playwright locator'],
];

const TARGETS = `A TARGET is the address of an element on the page:
${table(TARGET_ROWS)}

In a shell, put it in quotes.
Actions wait for their target, and return when what they set off is done.`;

const MORE = '`browsecli help COMMAND` says more.';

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

async function serverNames(cli: Cli): Promise<string[]> {
  // Help is wanted most when something is broken, the configuration file included.
  return (await cli.project().catch(ignore))?.serverNames ?? [];
}

/** One screen. Everything else is in a topic. */
export async function overview(cli: Cli): Promise<string> {
  const servers = await serverNames(cli);
  const more: Row[] = [
    ['help COMMAND', 'Its arguments and options'],
    ['help all', 'Every command'],
    ['help TOPIC', TOPICS.join(', ')],
  ];
  if (servers.length > 0) more.push(['SERVER [TOOL]', `The configured servers: ${servers.join(', ')}`]);
  return [
    USAGE,
    ...section('Everyday commands', commandRows(EVERYDAY_COMMANDS.map((name) => allCommands.get(name)!))),
    EXAMPLES,
    IN_SHORT,
    ...section('More', more),
  ].join('\n\n');
}

function groupSection(group: Group): string[] {
  return section(`${group} (help ${GROUP_TOPICS[group]})`, commandRows(commandsIn(group)));
}

function topicSections(topic: string, servers: string[]): string[] {
  const exitCodes = section('Exit codes', EXIT_ROWS);
  const configured = section(
    'Configured servers',
    servers.map((name): Row => [`${name} [TOOL]`, 'List its tools, or call one']),
  );
  if (topic === 'targets') return [TARGETS];
  if (topic === 'exit-codes') return exitCodes;
  const group = GROUPS.find((each) => GROUP_TOPICS[each] === topic);
  if (group) return [...groupSection(group), ...(group === 'MCP' ? configured : []), MORE];
  const globals = section('For every command', globalRows());
  return [USAGE, TARGETS, ...GROUPS.flatMap(groupSection), ...configured, ...globals, ...exitCodes, MORE];
}

export function isTopic(word: string): boolean {
  return word === 'all' || TOPICS.includes(word);
}

/** A word that is also a command, such as `mcp`, gets the command's help first. */
export async function topicHelp(cli: Cli, topic: string): Promise<string> {
  const servers = await serverNames(cli);
  if (servers.includes(topic)) cli.notes.push(`For the server named ${topic}, run \`browsecli server ${topic}\`.`);
  const command = allCommands.get(topic);
  return [...(command ? [commandHelp(command)] : []), ...topicSections(topic, servers)].join('\n\n');
}

export function unknownTopic(word: string, servers: string[]): Failure {
  const hint = suggestion(word, [...TOPICS, 'all', ...allCommands.firstWords(), ...servers]);
  return new Failure(
    'usage',
    `There is no command or help topic ${JSON.stringify(word)}.${hint}\nThe topics are: all, ${TOPICS.join(', ')}.`,
  );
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
