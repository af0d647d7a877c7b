import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import type { FromKeeper, ToKeeper } from '../../system/app-keeper';
import { ignore } from '../../system/errors';
import { deferred, TIMED_OUT, within } from '../../system/time';

const ANSWER_LIMIT_MS = 2000;

/** Asks the app's keeper, if there is one, what the app has printed since a time of the wall clock. */
export async function printedSince(keeper: ChildProcess | undefined, since: number): Promise<string> {
  if (!keeper?.connected) return '';
  // Several workers may be asking.
  const id = randomUUID();
  const answer = deferred<string>();
  const hear = (message: FromKeeper): void => {
    if (message.type === 'report' && message.printed?.id === id) answer.resolve(message.printed.text);
  };
  keeper.on('message', hear).send({ type: 'report', printed: { id, since } } satisfies ToKeeper, ignore);
  const text = await within(ANSWER_LIMIT_MS, answer.promise);
  keeper.off('message', hear);
  return text === TIMED_OUT ? '' : stripVTControlCharacters(text);
}
