import type { SessionHandle } from '../client/session';
import type { Evidence, Gathered } from '../../browser/features/lifecycle/internal';
import { ignore } from '../../system/errors';
import type { Cli } from './cli';

/** A session that has crashed has nothing to show, and is not started for it. */
export async function gatherEvidence(cli: Cli, { id }: SessionHandle, withTrace: boolean): Promise<Evidence> {
  const outcome = await cli.send({ id }, { command: ':evidence', args: { trace: withTrace } }).catch(ignore);
  if (!outcome?.ok) return {};
  const { problems, ...evidence } = outcome.result as Gathered;
  cli.notes.push(...problems);
  return evidence;
}
