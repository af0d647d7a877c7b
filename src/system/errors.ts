export const EXIT_CODES = {
  'check-failed': 1,
  'http-status': 1,
  usage: 2,
  config: 2,
  'not-found': 3,
  ambiguous: 3,
  'not-actionable': 3,
  'dialog-open': 3,
  'script-error': 3,
  network: 3,
  timeout: 3,
  'tool-error': 3,
  'cannot-tell': 3,
  'start-failed': 4,
  'not-running': 4,
  crashed: 4,
  'state-lost': 4,
  unresponsive: 4,
  'version-mismatch': 4,
  interrupted: 130,
} as const;

export type ErrorCode = keyof typeof EXIT_CODES;

export interface ErrorDetails {
  expected?: string;
  actual?: string;
  /** Targets that work, and are near to one that matched nothing. */
  suggestions?: string[];
  images?: { baseline?: string; actual: string; diff?: string };
}

export interface ErrorData extends ErrorDetails {
  code: ErrorCode;
  message: string;
}

/** A failure that users are meant to read: what happened, and what to do next. */
export class Failure extends Error {
  override readonly name = 'Failure';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }

  /** The thin client and the whole program are separate bundles, each with a class of its own. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'Failure';
  }

  static from({ code, message, ...details }: ErrorData): Failure {
    return new Failure(code, message, details);
  }
}

export function messageOf(error: unknown): string {
  return String((error as Partial<Error> | undefined)?.message ?? error);
}

export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof Failure) return { code: error.code, message: error.message, ...error.details };
  return { code: 'tool-error', message: messageOf(error) };
}

export function interrupted(): Failure {
  return new Failure('interrupted', 'Interrupted.');
}

export function daemonDied(): Failure {
  return new Failure(
    'crashed',
    'The daemon died before it answered, so the command may or may not have happened. The next command starts a new one.',
  );
}

export function daemonSilent(): Failure {
  return new Failure('unresponsive', 'The daemon does not answer. `browsecli restart` ends it and starts a new one.');
}

export function isOutOfSpace(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes(systemCode(error) ?? '');
}

export function runtimeFolderFull(folder: string): Failure {
  return new Failure(
    'start-failed',
    `The runtime folder ${folder} is full. Free some space there, or set BROWSECLI_RUNTIME_DIR to another folder.`,
  );
}

export function outputLost(): Failure {
  return new Failure('tool-error', 'The command ran, but its output could not be written to stdout.');
}

export function ignore(): undefined {
  return undefined;
}
