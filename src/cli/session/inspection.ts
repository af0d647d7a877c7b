import { whySilent } from '../client/silence';
import { existsSync, readFileSync } from 'node:fs';
import { statusOf } from '../client/control';
import { checkedFiles, describe, notRunning } from '../client/session';
import { flag } from '../../commands/params';
import { Failure, ignore } from '../../system/errors';
import type { Status } from '../../protocol/messages';
import { joinLines, listOutput, oneLine, type Output } from '../../protocol/outcome';
import { shellQuote } from '../../system/shell-quote';
import { poll } from '../../system/time';
import { cliCommand, type Cli } from '../command-support/cli';
import { allIds, idOf, name, sessionOf } from '../command-support/named';
import { serverSession } from './servers';

function uptime({ uptimeMs }: Status): string {
  const minutes = Math.floor(uptimeMs / 60_000);
  return minutes === 0
    ? `${Math.floor(uptimeMs / 1000)}s`
    : minutes < 60
      ? `${minutes}m`
      : `${Math.floor(minutes / 60)}h${minutes % 60}m`;
}

function headline(status: Status): string {
  return `${status.session}: ${status.state} (${status.kind}, pid ${status.pid}, up ${uptime(status)})`;
}

function statusOutput(status: Status): Output {
  const { serverPid, browserPid, socket, log, version } = status;
  const facts = Object.entries({
    'server pid': serverPid,
    'browser pid': browserPid,
    args: status.args.map(shellQuote).join(' '),
    socket,
    log,
    version,
  });
  const lines = facts.flatMap(([label, value]) => (value ? oneLine(`  ${`${label}:`.padEnd(13)}${value}`) : []));
  return { result: status, text: [headline(status), ...lines].join('\n') };
}

function linesOf(path: string): string[] {
  return existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
}

/** Goes by the last line shown and not by an offset, since a full log loses its first half. */
async function follow(cli: Cli, path: string): Promise<never> {
  let [count, last]: [number, string | undefined] = [0, undefined];
  const showNew = async (): Promise<void> => {
    const lines = linesOf(path);
    const from = lines[count - 1] === last ? count : lines.lastIndexOf(last!) + 1;
    [count, last] = [lines.length, lines.at(-1)];
    await cli.emit(joinLines(lines.slice(from)));
  };
  return poll(showNew, () => false, { until: Infinity, signal: cli.signal, longestPauseMs: 200 }) as Promise<never>;
}

export const inspection = [
  cliCommand({
    name: 'status',
    group: 'Sessions',
    summary: 'Show a session; it starts nothing, and answers while a command runs',
    params: { name, all: flag('list every session and server that is running') },
    async run(cli, args) {
      if (args.all) {
        await cli.project().catch(ignore);
        const all = await Promise.all(allIds().map((id) => statusOf(id, cli.signal)));
        return listOutput(
          all.filter((status) => status !== undefined),
          headline,
        );
      }
      const id = await idOf(cli, args.name);
      const status = await statusOf(id, cli.signal);
      if (!status) throw notRunning(id);
      if (status.state === 'unresponsive') throw whySilent(status.socket);
      return statusOutput(status);
    },
  }),
  cliCommand({
    name: 'ping',
    group: 'Sessions',
    summary: 'Make a round trip to the MCP server, starting it if need be',
    params: { name },
    async run(cli, args) {
      const named = await sessionOf(cli, args.name);
      const handle = named.id.configFile ? await serverSession(cli, named.id.name) : named;
      const { timeoutMs } = cli.globals;
      const pinged = await cli.forward(handle, { command: ':ping', args: {}, timeoutMs: timeoutMs || undefined });
      const { tools, ms } = pinged.result as { tools: number; ms: number };
      return { result: { session: named.id.name, tools, ms }, text: `${named.id.name}: ok (${tools} tools, ${ms}ms)` };
    },
  }),
  cliCommand({
    name: 'logs',
    group: 'Sessions',
    summary: "Print the daemon's log, also after it has gone",
    params: { name, follow: { ...flag('keep printing new lines, until Ctrl-C'), short: 'f' } },
    async run(cli, args) {
      const id = await idOf(cli, args.name);
      const { log } = checkedFiles(id);
      if (args.follow && cli.globals.json) throw new Failure('usage', 'Give --follow or --json, not both.');
      if (args.follow) return follow(cli, log);
      if (!existsSync(log))
        throw new Failure('not-running', `The ${describe(id)} has no log: it has not been started.`);
      return listOutput(linesOf(log), String);
    },
  }),
];
