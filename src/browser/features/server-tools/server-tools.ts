import { Failure } from '../../../system/errors';
import { NOTHING, type Output } from '../../../protocol/outcome';
import { hasDisplay } from '../../../system/installed';
import { withCommandNames, longName } from '../../../config/catalog';
import type { Args, ToolInfo } from '../../../commands/spec';
import type { BrowserScope } from '../../command-support/scope';
import { toolParams, type BrowserCommand } from '../../command-support/define';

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
  const runner = RUNNERS[name] ?? plain;
  return {
    name,
    tool,
    group: name.startsWith('video-') ? 'Files and recordings' : 'Develop',
    summary,
    details: details.join('. ').trim() || undefined,
    params: toolParams(tool),
    need: name === 'get-config' ? 'ignores' : 'needs',
    run: (scope, args) => runner(scope, args, () => scope.tool(tool.name, args)),
  };
}
