import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../system/errors';

/** Playwright's message without its method name, call log and stack. */
export function plainMessage(error: unknown): string {
  return stripVTControlCharacters(messageOf(error))
    .split(/\nCall log:|\n\s+at /)[0]!
    .replace(/^[a-z]\w*\.[\w$]+: (Error: )?/, '')
    .trim();
}

export function isTimeout(error: unknown): boolean {
  return (error as Error).name === 'TimeoutError';
}

/** The document went away while it was being asked; asking again reaches the next one. */
export function isBetweenDocuments(error: unknown): boolean {
  return /^(Execution context was destroyed|Frame was detached|Frame has been detached|Protocol error|Element is not attached|Unable to adopt)/.test(
    plainMessage(error),
  );
}
