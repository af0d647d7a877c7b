import { json } from '../../commands/params';
import type { Args } from '../../commands/spec';
import { Confinement } from '../../config/confinement';
import type { Output } from '../../protocol/outcome';
import { Failure } from '../../system/errors';
import type { BrowserScope } from './scope';

/** `mcp` sends this along. Neither a user nor a client does. */
export const rootsParam = {
  ...json<string[]>({ type: 'array', items: { type: 'string' } }, 'the folders whose files may be used'),
  hidden: true,
};

/** These show nothing of the present page, and are the way out of one that is refused. */
const LEAVING = ['navigate', 'back', 'forward', 'tabs'];

/** A local page's links, frames and scripts can lead to any other file. A tool gives nothing of one outside the roots. */
export async function watchingLocalPages(
  scope: BrowserScope,
  roots: string[],
  [command, args]: [string, Args],
  call: () => Promise<Output>,
): Promise<Output> {
  const confinement = new Confinement(roots);
  const check = async (): Promise<void> => confinement.checkShown(await scope.page('localFilesShown'));
  if (!LEAVING.includes(command)) await check();
  if (command === 'network-request')
    confinement.checkShown([(await scope.page('requestDetails', { index: args.index as number })).url]);
  // A failed check shows the bodies that it has looked at.
  if (command === 'expect response' && args.body !== undefined && !/^https?:\/\//i.test(args.glob as string))
    throw new Failure('usage', 'File access denied: after a local page, --body needs a GLOB that begins with http.');
  // An error can quote the page too.
  return call().finally(check);
}
