// An error of Playwright's has the steps that led to it, as prose. Nothing else says what kept an action waiting.

const OBSTACLES: [RegExp, string][] = [
  [/^element is not enabled$/, 'it is disabled'],
  [/^element is not editable$/, 'it is read-only'],
  [/^element is not visible$/, 'it is not visible'],
  [/^element is not stable$/, 'it keeps moving'],
  [/^element is inert$/, 'it is inert, as it is behind a modal dialog'],
  [/^element is outside of the viewport$/, 'it is outside of the viewport'],
  [/^did not find some options$/, 'it has no such option'],
  [/^option being selected is not enabled$/, 'that option is disabled'],
  [/^(<.*?>).* intercepts pointer events$/s, 'it is covered by $1'],
];

/** The steps that Playwright logged, without their bullets and repeat counts. */
function callLog(error: unknown): string[] {
  return ((error as { log?: string[] }).log ?? []).map((line) => line.replace(/^\s*(-|\d+ ×)?\s*/, ''));
}

function lastAttempt(error: unknown): string[] {
  const log = callLog(error);
  return log.slice(log.findLastIndex((line) => /^(retrying|attempting) /.test(line)));
}

/** Whether the action had reached its element when it was cut short. */
export function wasDelivered(error: unknown): boolean {
  const attempt = lastAttempt(error);
  // Before its first attempt, or between two, it has done nothing.
  if (/^(retrying |waiting (\d+ms|for (?!element|scheduled)))/.test(attempt.at(-1) ?? '')) return false;
  const pointer = attempt.some((line) => /stable$/.test(line));
  if (pointer) return attempt.some((line) => line.startsWith('performing '));
  return obstacleIn(attempt) === undefined;
}

function obstacleIn(log: string[]): string | undefined {
  for (const line of log.toReversed()) {
    const known = OBSTACLES.find(([pattern]) => pattern.test(line));
    if (known) return line.replace(...known);
  }
  return undefined;
}

export const obstacleOf = (error: unknown): string | undefined => obstacleIn(callLog(error));

export const wasPerforming = (error: unknown): boolean => lastAttempt(error).at(-1)?.startsWith('performing ') === true;

export const waitedForNavigation = (error: unknown): boolean =>
  lastAttempt(error).includes('waiting for scheduled navigations to finish');
