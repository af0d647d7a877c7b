import type { FlowStart } from '../../browser/features/lifecycle/internal';
import { readLoginState } from '../../browser/features/storage/storage';
import { flowContext } from '../../config/flow-context';
import type { Flow } from '../../flows/parse';
import type { BrowserOptions } from '../../protocol/launch';
import { Failure, messageOf } from '../../system/errors';
import type { Run } from './run';

const CLIPBOARD_USE = /clipboard|\+(v|KeyV|Insert)\b/i;

function mayReadClipboard({ steps }: Flow, ...options: BrowserOptions[]): boolean {
  const permissions = options.map(({ grantPermissions }) => String(grantPermissions));
  return [...permissions, ...steps.map(({ source }) => source)].some((text) => CLIPBOARD_USE.test(text));
}

/** What `:reset` needs for a flow: its own options, and what the setup left. */
export function startOf({ launch, setupResult }: Run, flow: Flow): FlowStart {
  const options = flow.options as BrowserOptions;
  const ownLogin = Boolean(options.loggedOut) || options.storageState !== undefined;
  return {
    secrets: setupResult?.secrets,
    // A browser with windows has the user's own clipboard.
    sparesClipboard: !launch.options.headless && !mayReadClipboard(flow, options, launch.options),
    state: ownLogin ? undefined : setupResult?.state,
    ...(Object.keys(options).length > 0 && { options, context: flowContext(options, launch.options) }),
  };
}

/** Refuses the `@options` that cannot work. `comingFiles` are the login states that the setup is yet to save. */
export function checkOptions(run: Run, flows: Flow[], comingFiles: (file: string) => boolean): void {
  const faults = [...new Set(flows)].flatMap((flow) => {
    try {
      const file = startOf(run, flow).options?.storageState;
      if (file && !comingFiles(file)) readLoginState(file);
      return [];
    } catch (error) {
      return `${flow.name}: ${messageOf(error)}`;
    }
  });
  if (faults.length > 0) throw new Failure('usage', [...new Set(faults)].join('\n'));
}
