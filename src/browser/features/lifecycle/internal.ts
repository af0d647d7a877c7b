import { readFile } from 'node:fs/promises';
import type { Secrets } from '../../../artifacts/secrets';
import { ignore, messageOf } from '../../../system/errors';
import { NOTHING, oneLine, type FileResult } from '../../../protocol/outcome';
import { flag, json, text } from '../../../commands/params';
import { timedPing } from '../../../commands/ping';
import type { LoginState } from '../../../companion/features/storage/storage';
import { hideSecretsOf } from '../../../config/private-options';
import type { FlowContext } from '../../../protocol/flow-context';
import type { BrowserOptions } from '../../../protocol/launch';
import { History } from '../../export/history';
import type { BrowserScope } from '../../command-support/scope';
import { command, silently } from '../../command-support/define';
import { faultLine, isFault, sceneCommands } from '../logs/scene';
import { startRecording, stopRecording } from '../recordings/recordings';
import { tracePictures } from '../recordings/trace-pictures';
import { readLoginState } from '../storage/storage';

export interface Evidence {
  screenshot?: FileResult;
  snapshot?: FileResult;
  console?: FileResult;
  /** Those that failed or got a status of 400 or more, if there were any. */
  requests?: FileResult;
  trace?: FileResult;
}

/** With why each missing piece is missing. */
export type Gathered = Evidence & { problems: string[] };

/** What a setup flow hands on. It travels from process to process, and is never printed. */
export interface SetupResult {
  state?: LoginState;
  secrets: [name: string, value: string][];
}

/** How a flow begins, where that is not as the session did. */
export interface FlowStart extends Partial<SetupResult> {
  /** The flow's `@options`, and what they come to. */
  options?: BrowserOptions;
  context?: FlowContext;
  /** Whether the clipboard stays as the last flow left it. */
  sparesClipboard?: boolean;
}

const EVIDENCE_LIMIT_MS = 10_000;

export async function loadStartState(scope: BrowserScope): Promise<void> {
  const file = scope.state.options.storageState;
  if (file) await scope.page('loadState', { state: readLoginState(file) });
}

async function loadFlowState(scope: BrowserScope, { options = {}, state }: FlowStart): Promise<void> {
  const file = options.storageState;
  scope.state.history.login = options.loggedOut ? 'none' : file ? { file } : state && 'setup';
  if (options.loggedOut) return;
  const own = file ? readLoginState(file) : state;
  await (own ? scope.page('loadState', { state: own }) : loadStartState(scope));
}

async function saveFailedRequests(scope: BrowserScope): Promise<FileResult | undefined> {
  const all = await scope.page('requests', { all: true });
  const lines = all.filter(isFault).map((each) => oneLine(`${each.index} ${faultLine(each)}`));
  if (lines.length === 0) return undefined;
  return scope.files.write({ kind: 'requests', suffix: '.txt' }, `${scope.secrets.redact(lines.join('\n'))}\n`);
}

/** The page may show or log its cookies and tokens, which are known only now. */
async function hideInEvidence(scope: BrowserScope, { path }: FileResult, secrets: Secrets): Promise<FileResult> {
  return scope.files.write({ destination: path }, secrets.redact(await readFile(path, 'utf8')));
}

/** Each piece is tried by itself: a page that cannot be pictured may still have logged why. */
async function gatherEvidence(scope: BrowserScope, withTrace: boolean): Promise<Gathered> {
  const problems: string[] = [];
  const attempt = (what: string, work: () => Promise<unknown>): Promise<FileResult | undefined> =>
    work().then(
      (file) => file as FileResult,
      (error: unknown) => void problems.push(`The evidence has no ${what}: ${messageOf(error)}`),
    );
  const save = (name: string, suffix: string, args = {}): Promise<FileResult | undefined> =>
    attempt(name, async () => {
      const spec = { ...scope.commands.get(name)!, recorded: false, need: 'ignores' as const };
      return (await scope.run(spec, { ...args, now: true, filename: scope.files.prepare({ kind: name, suffix }) }))
        .result;
    });
  scope.budget.other = EVIDENCE_LIMIT_MS;
  await scope.page('dismissDialogs');
  const evidence: Evidence = {
    screenshot: await save('screenshot', '.png'),
    snapshot: await save('snapshot', '.yaml'),
    console: await save('console', '.txt', { all: true }),
  };
  const requests = await attempt('failed requests', () => saveFailedRequests(scope));
  if (requests) evidence.requests = requests;
  await scope.page('heldCredentials').then((held) => scope.secrets.overhear(held), ignore);
  // A note about the trace has to reach the caller, who prints only the problems.
  if (withTrace && scope.state.recordings.has('trace'))
    evidence.trace = await attempt('trace', () =>
      stopRecording({ ...scope, notes: problems }, 'trace', { last: true }),
    );
  const secrets = scope.secrets.forFiles();
  for (const kind of ['snapshot', 'console', 'requests'] as const) {
    const file = evidence[kind];
    if (file) evidence[kind] = await attempt(kind, () => hideInEvidence(scope, file, secrets));
  }
  return { ...evidence, problems: secrets.redactDeep(problems) };
}

/** What the client asks for on behalf of `start`, `ping`, `test` and `exec`. Users never type these. */
export const internal = [
  ...sceneCommands,
  tracePictures,
  command({
    name: ':ping',
    summary: 'Make a round trip to the server, and count its tools',
    need: 'replaces',
    params: {},
    async run(scope) {
      await scope.page('nothing');
      return timedPing(scope.listTools);
    },
  }),
  command({
    name: ':ready',
    summary: 'Return when a page can be opened',
    need: 'replaces',
    params: {},
    run: (scope) => silently(scope.page('nothing')),
  }),
  command({
    name: ':probe',
    summary: "Give the reaches past Playwright's API that do not work",
    params: {},
    run: async (scope) => ({ result: await scope.page('probeHooks') }),
  }),
  command({
    name: ':page-tools',
    summary: 'Give the tools that the page offers through WebMCP',
    need: 'ignores',
    params: {},
    run: async (scope) => ({ result: await scope.page('pageTools') }),
  }),
  command({
    name: ':echo',
    summary: 'Give a text back, with its secrets hidden',
    need: 'ignores',
    params: { text: text('TEXT', 'what a flow prints') },
    run: (_, args) => Promise.resolve({ result: args.text, text: args.text }),
  }),
  command({
    name: ':hide',
    summary: 'Give texts back as a report may hold them',
    need: 'ignores',
    params: { texts: json<string[]>({ type: 'array' }, "what a flow's steps have said") },
    run: ({ secrets }, { texts }) => Promise.resolve({ result: secrets.forFiles().redactDeep(texts), verbatim: true }),
  }),
  command({
    name: ':finish',
    summary: "Wait for the work that a flow's actions have left",
    need: 'ignores',
    params: {},
    run: (scope) => silently(scope.pendingWork('before-leaving')),
  }),
  command({
    name: ':app-errors',
    summary: "Give the app's error pages and uncaught errors since this was last asked",
    need: 'ignores',
    params: {},
    run: async (scope) => ({ result: await scope.page('takeAppErrors') }),
  }),
  command({
    name: ':reset',
    summary: 'Begin a flow in a clean state',
    need: 'ignores',
    params: {
      trace: flag('trace it, unless it traces itself'),
      more: flag('another flow is to follow it'),
      fresh: flag('never keep the tab'),
      afterPass: flag('the last flow passed, and this is no retry'),
      start: json<FlowStart>({ type: 'object' }, 'its options and login'),
    },
    async run(scope, { trace, more, fresh, afterPass, start = {} }) {
      const { state } = scope;
      // The last flow may have left a recording running, with a name to save it under.
      for (const [kind, { destination }] of [...state.recordings])
        if (destination)
          await stopRecording(scope, kind, { last: true }).catch((error: unknown) =>
            state.unsaved.push(messageOf(error)),
          );
      state.recordings.clear();
      state.snapshots.clear();
      state.history = new History();
      if (state.recordsActions) {
        await scope.page('dismissDialogs');
        await scope.run({ ...scope.commands.get('stop-recording')!, need: 'ignores' }, {}).catch(ignore);
      }
      const { headless, initScript, initPage, config, cdpEndpoint, extension } = state.options;
      // What a module, a config or the user's own browser does with a tab cannot be undone.
      const keepsTabs = !fresh && !start.options && !(initPage ?? config ?? cdpEndpoint ?? extension);
      const isKept = keepsTabs && afterPass && (await scope.page('keepTab'));
      if (!isKept) await scope.openIsolated('default', true, start);
      else if (!start.sparesClipboard) await scope.page('clearClipboard');
      scope.secrets.beginFlow();
      for (const [name, value] of start.secrets ?? []) scope.secrets.add(name, value);
      if (start.options) hideSecretsOf(start.options, scope.secrets);
      await loadFlowState(scope, start);
      // A spare tab would be a second window, would lack the init scripts, and a config may have it recorded.
      const needsSpare = more && !isKept && (!keepsTabs || afterPass);
      if (needsSpare && headless && !(initScript ?? config ?? cdpEndpoint ?? extension))
        await scope.page('prepareSpareContext');
      if (trace) {
        await startRecording(scope, 'trace', {});
        state.recordings.get('trace')!.onlyForFailure = true;
      }
      if (keepsTabs) await scope.page('watchFootprint');
      return NOTHING;
    },
  }),
  command({
    name: ':setup-result',
    summary: 'Give the login and the secrets that a setup flow has left',
    need: 'ignores',
    params: {},
    async run(scope) {
      await scope.page('dismissDialogs');
      const result: SetupResult = { state: await scope.page('saveState'), secrets: scope.secrets.ofFlow() };
      return { result, verbatim: true };
    },
  }),
  command({
    name: ':evidence',
    summary: 'Save what shows why something failed',
    need: 'ignores',
    params: { trace: flag('stop and keep the trace too') },
    run: async (scope, { trace }) => ({ result: await gatherEvidence(scope, Boolean(trace)), verbatim: true }),
  }),
];
