import { optionDifferences, shownOptions } from '../../config/private-options';
import { normalise } from '../../config/start-options';
import type { BrowserLaunch, BrowserOptions, SessionId } from '../../protocol/launch';
import { readRecord } from '../../sessions/record';
import { messageOf } from '../../system/errors';
import { isAlive, isSuspended, signalProcess, type ProcessId } from '../../system/processes';
import { stopDaemon } from '../client/control';
import { checkedFiles, type SessionHandle } from '../client/session';
import { App, type AppPlan } from '../suite/app';
import type { Host } from '../suite/run';
import type { Call } from './call';

/** These change nothing of what a flow meets. */
const UNFELT = ['headless', 'idleTimeout', 'outputDir', 'outputMaxSize', 'userDataDir', 'isolated'];

/** The session and the app, which last from one `debug FLOW` to the next. */
export class Stage {
  app?: App;
  private daemon?: ProcessId;
  /** The options that the user had started the session with. */
  private usersOptions?: BrowserOptions;

  constructor(readonly id: SessionId) {}

  get hasSession(): boolean {
    return this.daemon !== undefined && isAlive(this.daemon);
  }

  /** Gives the session with the options of `test`. Those that the user started it with stay, as some are guards. */
  async openSession(call: Call, ofTest: BrowserLaunch): Promise<Required<SessionHandle>> {
    const { id } = this;
    const record = readRecord(checkedFiles(id).record);
    const running = record && isAlive(record.daemon) && record.launch.kind === 'browser' ? record.launch : undefined;
    const users = (this.usersOptions ??= running?.options ?? {});
    const headless = normalise(call.args.flags).headless ?? users.headless ?? ofTest.options.headless;
    const options: BrowserOptions = { ...users, ...ofTest.options, headless };
    const launch: BrowserLaunch = {
      ...ofTest,
      id,
      options,
      idleTimeoutMs: options.idleTimeout ?? 0,
      variables: { ...running?.variables, ...ofTest.variables },
      owner: running?.owner ?? (await call.browserLaunch(id.name)).owner,
    };
    if (running && optionDifferences(running.options, options).length > 0) await this.restart(call);
    const extra = Object.entries(users).filter(([name]) => !(name in ofTest.options) && !UNFELT.includes(name));
    const shown = shownOptions(Object.fromEntries(extra)).join(' ');
    if (shown)
      call.notes.push(`The session keeps its ${shown}, which \`test\` would not have. \`browsecli stop\` drops that.`);
    const handle = { id, launch: async () => launch };
    await call.forward(handle, { command: ':ready', args: {} });
    this.noteDaemon();
    return handle;
  }

  /** A flow's pages last only as long as the daemon in which it began. */
  noteDaemon(): void {
    this.daemon = readRecord(checkedFiles(this.id).record)?.daemon;
  }

  wakeDaemon(): void {
    if (this.daemon && isSuspended(this.daemon.pid)) signalProcess(this.daemon, 'SIGCONT');
  }

  /** Returns when the app answers. One that is running from the same plan is kept. */
  async openApp(call: Host, plan: AppPlan | undefined): Promise<void> {
    const { app } = this;
    const key = (each?: AppPlan): string => JSON.stringify([each?.command, each?.cwd, each?.url]);
    if (app && key(app.plan) === key(plan) && !app.died.aborted) return;
    if (app?.died.aborted && plan?.command)
      call.notes.push(messageOf(app.died.reason), 'The app had ended, so it is started again.');
    await this.closeApp();
    const next = (this.app = plan && new App(plan));
    await next?.start(call).catch(async (error: unknown) => {
      await this.closeApp();
      throw error;
    });
  }

  async closeApp(): Promise<void> {
    await this.app?.stop();
    this.app = undefined;
  }

  private async restart(call: Call): Promise<void> {
    const { files, unsaved } = await stopDaemon(this.id);
    call.notes.push('The session is started again, with the options of `test`.');
    call.notes.push(...files.map(({ path }) => `Saved ${path}`), ...unsaved);
  }
}
