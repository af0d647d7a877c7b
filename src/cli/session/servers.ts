import { isDeepStrictEqual } from 'node:util';
import { checkedFiles, type SessionHandle } from '../client/session';
import { optional, text } from '../../commands/params';
import { suggestion } from '../../commands/registry';
import { Failure } from '../../system/errors';
import type { ServerLaunch } from '../../protocol/launch';
import { fileOutput, listOutput, type Output } from '../../protocol/outcome';
import { readRecord } from '../../sessions/record';
import { isAlive } from '../../system/processes';
import { cliCommand, type Cli } from '../command-support/cli';
import { trust, trustProject } from '../setup/trust';

/** Going on with the old settings would look like success, and restarting unasked would lose the server's state. */
export function refuseIfChanged(launch: ServerLaunch): void {
  const record = readRecord(checkedFiles(launch.id).record);
  if (!record || !isAlive(record.daemon) || isDeepStrictEqual(record.launch, JSON.parse(JSON.stringify(launch))))
    return;
  const { name, configFile } = launch.id;
  throw new Failure(
    'config',
    `The entry for ${name} in ${configFile}, or a variable in it, has changed since the server started. Run \`browsecli restart ${name}\`.`,
  );
}

export async function serverSession(cli: Cli, name: string): Promise<SessionHandle> {
  const project = await cli.project();
  if (!project) throw new Failure('config', 'There is no browsecli.yaml here or above. `browsecli init` writes one.');
  if (!project.serverNames.includes(name))
    throw new Failure('usage', `${project.file} has no server ${name}.${suggestion(name, project.serverNames)}`);
  const { launch, daemon } = project.server(name);
  if (!daemon) return cli.startPrivate(name, launch);
  refuseIfChanged(launch);
  return { id: launch.id, launch: async () => launch };
}

/** Only the daemon knows the server's tools, so it does the parsing. */
export async function callServer(cli: Cli, name: string, argv: string[]): Promise<Output> {
  return cli.forward(await serverSession(cli, name), { argv });
}

export const serverCommands = [
  cliCommand({
    name: 'server',
    group: 'MCP',
    summary: "List the servers of browsecli.yaml, list one's tools, or call a tool",
    details: '`browsecli NAME …` is the short form. A tool has its own --help.',
    params: {
      name: optional(text('NAME', 'the server')),
      tool: optional(text('TOOL', 'the tool, followed by its arguments')),
    },
    // With a NAME, the command line goes to `callServer` unparsed.
    run: async (cli) => listOutput((await cli.project())?.serverNames ?? [], String),
  }),
  cliCommand({
    name: 'init',
    group: 'Set up',
    summary: 'Write a starter browsecli.yaml, with the servers of .mcp.json if there is one',
    params: {},
    async run(cli) {
      const file = (await import('../../config/init')).writeStarter(process.cwd(), cli.notes);
      trustProject(new (await import('../../config/project-file')).Project(file.path));
      await cli.project();
      return fileOutput(file);
    },
  }),
  trust,
];
