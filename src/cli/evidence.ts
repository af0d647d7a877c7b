import type { Target } from '../client/session';
import type { Evidence } from '../commands/browser/internal';
import { ignore } from '../protocol/errors';
import type { CliContext } from './context';

/** A session that has crashed has nothing to show, and is not started for it. */
export async function gatherEvidence(context: CliContext, { id }: Target, withTrace: boolean): Promise<Evidence> {
  const outcome = await context.send({ id }, { argv: [':evidence', ...(withTrace ? ['--trace'] : [])] }).catch(ignore);
  return outcome?.ok ? (outcome.result as Evidence) : {};
}
