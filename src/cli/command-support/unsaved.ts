import { Failure, toErrorData } from '../../system/errors';

/** The failure of a command whose results could not all be saved. An `earlier` failure keeps its code and comes first. */
export function unsavedFailure(unsaved: string[], earlier?: unknown): Failure {
  if (!earlier) return new Failure('tool-error', unsaved.join('\n'));
  const data = toErrorData(earlier);
  return Failure.from({ ...data, message: [data.message, ...unsaved].join('\n') });
}
