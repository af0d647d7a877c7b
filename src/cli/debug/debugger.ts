import { once } from 'node:events';
import { chmodSync, writeSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import type { Registry } from '../../commands/registry';
import type { Reply, Request } from '../../protocol/messages';
import { failed, type Outcome, type Output } from '../../protocol/outcome';
import { BUILD } from '../../system/build';
import { Failure, ignore, messageOf } from '../../system/errors';
import { within } from '../../system/time';
import { debuggerFiles, removeDebuggerFiles } from '../client/debugger';
import { LastChance } from '../client/last-chance';
import { Call } from './call';
import { DebugRun } from './debug-run';
import { planOf, readFlows } from './plan';
import { Stage } from './stage';

const WATCH_EVERY_MS = 250;
/** How long a debugger that has just started waits for its first command. */
const FIRST_CALL_MS = 10_000;
const LAST_REPLIES_MS = 500;

type Answerer = (request: Request, signal: AbortSignal, progress: (text: string) => void) => Promise<Reply>;
type Owed = { notes: string[]; unsaved: string[] };

/**
 * The whole of the process that keeps a session's stopped flow. The variables and the setup's login are in its memory
 * only, and it is the parent of the app's keeper. It leaves when the session does.
 */
export async function keepDebugging(
  name: string,
  commands: Registry,
  serve: (socket: Socket, answer: Answerer) => Promise<void>,
): Promise<void> {
  const files = debuggerFiles({ name });
  const conversations: Promise<void>[] = [];
  const keeper = new Debugger(new Stage({ name }), commands, () => {
    removeDebuggerFiles(files);
    void within(LAST_REPLIES_MS, Promise.all(conversations)).then(() => process.exit(0));
  });
  const onConnection = (socket: Socket): void =>
    void conversations.push(serve(socket, (...call) => keeper.answer(...call)));
  await once(createServer({ pauseOnConnect: true }, onConnection).listen(files.socket), 'listening');
  if (process.platform !== 'win32') chmodSync(files.socket, 0o600);
  writeSync(1, 'ready\n');
}

class Debugger {
  private readonly signalled = new AbortController();
  private readonly leaving = new AbortController();
  private readonly lastChance = new LastChance({
    signal: this.signalled.signal,
    notes: [],
    emit: async () => undefined,
  });
  private run?: DebugRun;
  private current?: { signal: AbortSignal; done: Promise<unknown> };
  private left?: Promise<Owed>;
  private wasCalled = false;

  constructor(
    private readonly stage: Stage,
    private readonly commands: Registry,
    private readonly exit: () => void,
  ) {
    setInterval(() => this.watch(), WATCH_EVERY_MS);
    process.on('SIGINT', () => {
      this.signalled.abort();
      void this.leave();
    });
  }

  async answer(request: Request, signal: AbortSignal, progress: (text: string) => void): Promise<Reply> {
    if (request.type === 'stop') return { type: 'stopped', files: [], ...(await this.leave()) };
    if (!('args' in request)) throw new Failure('usage', 'The request is not one that the debugger knows.');
    // A command that was interrupted a moment ago is still ending its line.
    while (this.current?.signal.aborted) await this.current.done;
    this.watch();
    if (this.left) return { type: 'declined', reason: 'closing' };
    if (request.build !== BUILD)
      throw new Failure('version-mismatch', `The stopped flow is browsecli ${BUILD}'s. Run \`browsecli stop\` first.`);
    if (this.current)
      throw new Failure('usage', 'Another `debug` is running in this session. Wait for it, or give --session.');
    this.wasCalled = true;
    const cut = AbortSignal.any([signal, this.leaving.signal]);
    const call = new Call(request, this.commands, cut, (said) => progress(JSON.stringify(said)));
    const done = this.perform(call)
      .then((output): Outcome => ({ ...output, ok: true, notes: call.notes }))
      .catch((error: unknown) => ({ ...call.partial, ...failed(error, call.notes) }) as Outcome)
      .finally(() => (this.current = undefined));
    this.current = { signal: cut, done };
    return { type: 'printed', stdout: JSON.stringify(await done), stderr: '', exitCode: 0 };
  }

  private async perform(call: Call): Promise<Output> {
    const earlier = this.run;
    if (call.args.continue) {
      if (earlier?.isHeld) return earlier.goOn(call);
      throw new Failure(
        'usage',
        `No flow is stopped in the session ${call.session}. \`${call.args.typed} FLOW\` begins one.`,
      );
    }
    let run;
    // A flow that cannot even be read leaves the earlier one as it is.
    try {
      call.enter();
      const plan = await planOf(call);
      run = new DebugRun(call, plan, await readFlows(plan, call.notes), this.stage, this.lastChance);
    } catch (error) {
      earlier?.enterOwnPlace();
      throw error;
    }
    this.run = run;
    const owed = await earlier?.windUp();
    if (owed) call.notes.push(...owed.notes, ...owed.unsaved);
    call.enter();
    return run.begin();
  }

  private watch(): void {
    const isAwaited = !this.wasCalled && performance.now() < FIRST_CALL_MS;
    if (!this.current && !isAwaited && !this.stage.hasSession) void this.leave();
  }

  private leave(): Promise<Owed> {
    const windUp = async (): Promise<Owed> => {
      this.leaving.abort(new Failure('not-running', 'The session was stopped before the flow was done.'));
      await this.current?.done;
      const owed = await this.run?.windUp().catch((error: unknown) => ({ notes: [], unsaved: [messageOf(error)] }));
      await this.stage.closeApp().catch(ignore);
      this.exit();
      return owed ?? { notes: [], unsaved: [] };
    };
    return (this.left ??= windUp());
  }
}
