import type { Secrets } from '../../artifacts/secrets';
import type { ErrorData } from '../../system/errors';

/** A suggestion with a secret hidden in it would not work, so it is left out. */
export function withSafeSuggestions(error: ErrorData, secrets: Secrets): ErrorData {
  if (!error.suggestions) return error;
  const all = secrets.forFiles();
  const safe = error.suggestions.filter((target) => all.redact(target) === target);
  const suggestions = safe.length > 0 ? safe : undefined;
  // The message of a check is only a part of what its command will say.
  return { ...error, suggestions, message: error.message + (error.code === 'not-found' ? listOf(suggestions) : '') };
}

/** The lines that end an error's message. */
export function listOf(suggestions?: string[]): string {
  return suggestions ? ['\nNear matches:', ...suggestions].join('\n  ') : '';
}
