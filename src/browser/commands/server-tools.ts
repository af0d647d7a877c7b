import { poll } from '../../system/time';
import { Failure, toErrorData } from '../../system/errors';
import { NOTHING, type Output } from '../../protocol/outcome';
import { hasDisplay } from '../../system/installed';
import { withCommandNames, longName } from '../../config/catalog';
import type { Args, ToolInfo } from '../../commands/spec';
import type { BrowserScope } from './scope';
import { toolParams, type BrowserCommand } from './define';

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

const RUNNERS: Record<string, Runner> = {
  async 'start-recording'(scope, args, call) {
    const output = await plain(scope, args, call);
    scope.state.recordsActions = true;
    return output;
  },
  'stop-recording'(scope, args, call) {
    scope.state.recordsActions = false;
    return printed(scope, args, call);
  },
  async annotate(scope, args, call) {
    if (!hasDisplay())
      throw new Failure('tool-error', 'annotate opens a window for a person to draw in, and there is no display.');
    return printed(scope, args, call);
  },
  async 'get-config'(_, __, call) {
    const text = (await call())!;
    return { result: JSON.parse(text), text };
  },
};

/** A tool that has no declaration of its own: its schema is its syntax, and the server does the work. */
export function serverTool(tool: ToolInfo): BrowserCommand {
  const name = longName(tool.name);
  const [summary = '', ...details] = withCommandNames(tool.description ?? '').split(/\.(?:\s+|$)/);
  const checks = name.startsWith('verify-');
  const runner = RUNNERS[name] ?? (checks ? verify : plain);
  return {
    name,
    tool,
    recorded: checks,
    group: checks ? 'Check' : name.startsWith('video-') ? 'Files and recordings' : 'Develop',
    summary,
    details: details.join('. ').trim() || undefined,
    params: toolParams(tool),
    need: name === 'get-config' ? 'ignores' : 'needs',
    run: (scope, args) => runner(scope, args, () => scope.tool(tool.name, args)),
  };
}
