import { Failure, toErrorData } from '../../system/errors';
import { listOutput, NOTHING, type Output } from '../../protocol/outcome';
import { hasDisplay } from '../../system/installed';
import { poll } from '../../system/time';
import { withCommandNames, longName } from '../../config/catalog';
import type { Args, Group, ToolInfo } from '../../commands/spec';
import type { BrowserScope } from './scope';
import { command, toolParams, type BrowserCommand } from './define';

const GROUP_BY_NAME: [RegExp, Group][] = [
  [/^(cookie|localstorage|sessionstorage)-/, 'Cookies and storage'],
  [/^verify-/, 'Check'],
  [/route|^network-/, 'Network'],
  [/^video-/, 'Files and recordings'],
  [/^(resize|emulate-media)$/, 'Mouse and display'],
];

/** These set things up for pages to come, so they have no need of pages that were lost. */
const SET_UP = /^(cookie-set|route|unroute|network-state-set|resize|emulate-media|get-config)$/;

type Runner = (scope: BrowserScope, args: Args, call: () => Promise<string | undefined>) => Promise<Output>;

/** A sentence that only says "done" is data for --json, but no result for stdout. */
const plain: Runner = async (_, __, call) => {
  const text = await call();
  return text === undefined ? NOTHING : { result: { text } };
};

const printed: Runner = async (_, __, call) => {
  const text = await call();
  return { result: { text }, text };
};

const verify: Runner = async (scope, _, call) => {
  const attempt = (): Promise<Failure | undefined> => call().then(() => undefined, asFalseCheck);
  const until = performance.now() + scope.budget.action;
  const failure = await poll(attempt, (outcome) => !outcome, { until, signal: scope.signal });
  if (failure) throw failure;
  return NOTHING;
};

function asFalseCheck(error: unknown): Failure {
  const { code, message } = toErrorData(error);
  if (code !== 'tool-error' && code !== 'not-found') throw error;
  return new Failure('check-failed', message);
}

/** A bare path would match no URL at all. */
function onAnyHost(pattern: unknown): string | undefined {
  return (pattern as string | undefined)?.replace(/^\//, '**/');
}

const RUNNERS: Record<string, Runner> = {
  'stop-recording': printed,
  async annotate(scope, args, call) {
    if (!hasDisplay())
      throw new Failure('tool-error', 'annotate opens a window for a person to draw in, and there is no display.');
    return printed(scope, args, call);
  },
  async 'get-config'(_, __, call) {
    const text = (await call())!;
    return { result: JSON.parse(text), text };
  },
  async 'cookie-set'(scope, { name, expires }, call) {
    await call();
    const expired = typeof expires === 'number' && expires >= 0 && expires * 1000 <= Date.now();
    if (expired || (await scope.page('cookies')).some((cookie) => cookie.name === name)) return NOTHING;
    throw new Failure(
      'tool-error',
      'The browser dropped the cookie. One with --same-site None or a __Secure- name needs --secure.',
    );
  },
  async route(scope, args, call) {
    args.pattern = onAnyHost(args.pattern);
    await call();
    scope.state.routes.push(args);
    return { result: args };
  },
  async unroute({ state }, args, call) {
    const pattern = (args.pattern = onAnyHost(args.pattern));
    await call();
    const before = state.routes.length;
    state.routes = state.routes.filter((route) => pattern !== undefined && route.pattern !== pattern);
    if (pattern !== undefined && before === state.routes.length)
      throw new Failure('not-found', `No route has the pattern ${pattern}.`);
    return { result: { removed: before - state.routes.length } };
  },
};

/** A tool that has no declaration of its own: its schema is its syntax, and the server does the work. */
export function serverTool(tool: ToolInfo): BrowserCommand {
  const name = longName(tool.name);
  const group = GROUP_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? 'Develop';
  const [summary = '', ...details] = withCommandNames(tool.description ?? '').split(/\.(?:\s+|$)/);
  const runner = RUNNERS[name] ?? (group === 'Check' ? verify : plain);
  return {
    name,
    tool,
    group,
    summary,
    details: details.join('. ').trim() || undefined,
    params: toolParams(tool),
    need: SET_UP.test(name) ? 'ignores' : 'needs',
    recorded: group !== 'Develop' && group !== 'Files and recordings',
    run: (scope, args) => runner(scope, args, () => scope.tool(tool.name, args)),
  };
}

export const routeList = command({
  name: 'route-list',
  covers: 'route_list',
  group: 'Network',
  summary: 'List the routes',
  params: {},
  async run(scope) {
    await scope.page('nothing');
    return listOutput(scope.state.routes, ({ pattern, ...rest }) => `${pattern}  ${JSON.stringify(rest)}`);
  },
});
