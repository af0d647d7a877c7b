import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { ResultFiles } from '../artifacts/result-files';
import type { CommandScope } from '../commands/scope';
import { globalsOf } from '../commands/typed-request';
import { timedPing } from '../commands/ping';
import type { Backend, StopReport, Host, ReadyCommand } from '../daemon/backend';
import { Failure, ignore, messageOf } from '../system/errors';
import { scanArguments } from '../protocol/scan-arguments';
import type { ServerLaunch } from '../protocol/launch';
import type { Declined, Invocation } from '../protocol/messages';
import type { Output } from '../protocol/outcome';
import { envWithHooks } from '../system/node-options';
import { identify, processTrees, signalProcess, thisProcess, waitUntilGone } from '../system/processes';
import { Connection } from './connection';
import { CALL_LIMIT_MS, commandsOf, prepareToolCall, timeoutIn } from './server-commands';

const LEAVE_BY_ITSELF_MS = 500;

/** A server of `browsecli.yaml`. */
export class ServerBackend implements Backend {
  readonly files = new ResultFiles();
  readonly args: string[];
  private readonly connection: Connection;
  private guard?: ReturnType<typeof spawn>;

  constructor(
    private readonly launch: ServerLaunch,
    private readonly host: Host,
  ) {
    const { endpoint } = launch;
    this.args = launch.shown;
    this.connection = new Connection(
      'url' in endpoint
        ? endpoint
        : { ...endpoint, env: { ...(envWithHooks() as Record<string, string>), ...endpoint.env } },
      host.log,
    );
  }

  get serverPid(): number | undefined {
    return this.connection.pid;
  }

  async start(lost: string | undefined): Promise<string[]> {
    const { connection, host } = this;
    const { endpoint, id, startupTimeoutMs } = this.launch;
    if ('cwd' in endpoint && !existsSync(endpoint.cwd))
      throw new Failure('config', `The folder ${endpoint.cwd} of the server ${id.name} does not exist.`);
    if ('command' in endpoint) this.guard = guardProcessGroup();
    try {
      await connection.open(startupTimeoutMs, () =>
        host.own({ child: connection.pid ? identify(connection.pid) : undefined }),
      );
    } catch (error) {
      const why = messageOf(error)
        .replace(/^spawn (.*) ENOENT$/, 'there is no program $1.')
        .replace('Connection closed', 'it ended at once.');
      throw new Failure(
        'start-failed',
        [`The server ${id.name} did not start: ${why}`, ...connection.stderr].join('\n'),
      );
    }
    void connection.closed.then(() => host.lose(connection.fault ? lostBy(connection.fault) : 'the MCP server died'));
    return lost ? [`The server ${id.name} was started afresh, and what it held in memory is gone: ${lost}.`] : [];
  }

  async prepare(invocation: Invocation, signal: AbortSignal): Promise<ReadyCommand | Declined> {
    if ('command' in invocation) {
      const { command: name } = invocation;
      if (name !== ':ping' && name !== ':ready')
        throw new Failure('usage', `A configured server has no command ${name}.`);
      return { name, globals: globalsOf(invocation), run: this.running((scope) => this.ping(scope)) };
    }
    const { argv } = invocation;
    const [name] = scanArguments(argv).wordsAt.map((at) => argv[at]);
    const { connection } = this;
    const server = this.launch.id.name;
    let commands = connection.knownTools && commandsOf(connection.knownTools, connection, server);
    // Not every server says so when its list changes.
    if (name === undefined || !commands?.get(name)) {
      const options = { timeoutMs: timeoutIn(argv) || CALL_LIMIT_MS, signal };
      commands = commandsOf(await this.watched(() => connection.listTools(options))(undefined), connection, server);
    }
    const command = prepareToolCall(commands, invocation, server);
    return 'type' in command ? command : { ...command, run: this.running(command.run) };
  }

  async stop(): Promise<StopReport> {
    const members = processTrees([thisProcess()]).filter(({ pid }) => pid !== this.guard?.pid);
    await this.connection.close();
    if (!(await waitUntilGone(members, LEAVE_BY_ITSELF_MS)))
      for (const member of members) signalProcess(member, 'SIGTERM');
    await waitUntilGone(members, LEAVE_BY_ITSELF_MS);
    this.guard?.kill('SIGKILL');
    return { files: [], notes: [], unsaved: [] };
  }

  private ping({ timeoutMs, signal }: CommandScope): Promise<Output> {
    return timedPing(() => this.connection.listTools({ timeoutMs: timeoutMs || CALL_LIMIT_MS, signal }));
  }

  private running(run: ReadyCommand['run']): ReadyCommand['run'] {
    return this.watched((scope) => run(scope).finally(() => scope.notes.push(...this.connection.notes.splice(0))));
  }

  /** A server behind HTTP shows its death only by a request that fails. */
  private watched<Input, Value>(work: (input: Input) => Promise<Value>): (input: Input) => Promise<Value> {
    return (input) =>
      work(input).catch((error: unknown) => {
        if (error instanceof Failure && error.code === 'crashed') this.host.lose(lostBy(error.message));
        throw error;
      });
  }
}

function lostBy(cause: string): string {
  return `the connection to the server was lost (${cause})`;
}

/**
 * Not every server leaves when its stdin ends. If the daemon is killed, this shell outlives it and ends the daemon's
 * process group. Being a member, it keeps the group's id from being reused.
 */
function guardProcessGroup(): ReturnType<typeof spawn> | undefined {
  if (process.platform === 'win32') return undefined;
  const script = `trap '' TERM; read -r _; kill -s TERM -- -$1; sleep 1; kill -s KILL -- -$1`;
  return spawn('/bin/sh', ['-c', script, 'browsecli-guard', String(process.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', ignore);
}
