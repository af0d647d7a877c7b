import { Failure } from '../../system/errors';

/** Past these, passing a result on would block the server or the daemon for long enough to be taken for frozen. */
export const LARGEST_RESULT = { characters: 64_000_000, values: 2_000_000 };
/** Playwright has to inject its script into each frame that a snapshot enters. */
export const MOST_SNAPSHOT_FRAMES = 30;

/** For what an operation gives as one text, such as an element's HTML or a snapshot. */
export function refuseLongText(value: unknown): void {
  const text = typeof value === 'object' ? (value as { text?: unknown } | null)?.text : value;
  if (typeof text === 'string' && text.length > LARGEST_RESULT.characters) throw resultTooLarge();
}

export function resultTooLarge(): Failure {
  const { characters, values } = LARGEST_RESULT;
  return new Failure(
    'tool-error',
    `The result is over the limit of ${characters / 1e6} million characters or ${values / 1e6} million values. Read it in parts.`,
  );
}
