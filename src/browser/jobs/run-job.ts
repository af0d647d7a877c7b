import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Budget } from '../../protocol/companion';
import { packagePath } from '../../system/build';
import { formatDuration } from '../../system/duration';
import { Failure, messageOf, type ErrorData } from '../../system/errors';
import { TIMED_OUT, within } from '../../system/time';
import { callJob, type Jobs } from './jobs';

/** Up to these sizes a job is soon done, and a thread would take longer to start. */
const LARGEST_INLINE: Record<keyof Jobs, number> = {
  textsOfPage: 300_000,
  readPage: 300_000,
  find: 1_000_000,
  placeTags: 300,
  comparePixels: 2_500_000,
};
const ADVICE = 'Allow more time with --timeout, or work on a part of the page.';

/**
 * Runs a large job in a thread, so that the daemon goes on answering and the job ends with its command.
 * `size` counts its characters, tags or pixels.
 */
export async function runJob<Name extends keyof Jobs>(
  { signal, budget }: { signal: AbortSignal; budget: Budget },
  name: Name,
  size: number,
  ...args: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  if (size <= LARGEST_INLINE[name]) return (await callJob(name, args)) as never;
  signal.throwIfAborted();
  const thread = new Worker(packagePath('dist', 'job-thread.cjs'), { workerData: { name, args } });
  const answered = once(thread, 'message', { signal }).catch((error: unknown) => {
    throw signal.reason ?? new Failure('tool-error', `The page is too large for this command: ${messageOf(error)}`);
  });
  const answer = await within(budget.other, answered).finally(() => void thread.terminate());
  if (answer === TIMED_OUT)
    throw new Failure('timeout', `The page is too large to work through in ${formatDuration(budget.other)}. ${ADVICE}`);
  const [{ value, error }] = answer as [{ value: never; error?: ErrorData }];
  if (error) throw Failure.from(error);
  return value;
}
