import { LIMITS } from '../../protocol/limits';
import { Failure } from '../../system/errors';

/** For what an operation gives as one text, such as an element's HTML or a snapshot. */
export function refuseLongText(value: unknown): void {
  const text = typeof value === 'object' ? (value as { text?: unknown } | null)?.text : value;
  if (typeof text === 'string' && text.length > LIMITS.resultCharacters) throw resultTooLarge();
}

export function resultTooLarge(): Failure {
  const { resultCharacters: characters, resultValues: values } = LIMITS;
  return new Failure(
    'tool-error',
    `The result is over the limit of ${characters / 1e6} million characters or ${values / 1e6} million values. Read it in parts.`,
  );
}
