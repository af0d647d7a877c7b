import type { ResultFiles } from '../artifacts/result-files';
import type { Secrets } from '../artifacts/secrets';
import type { Effects } from '../protocol/effects';
import type { Invocation } from '../protocol/messages';

/** What the daemon gives every command, whichever server it is for. */
export interface CommandScope {
  invocation: Invocation;
  signal: AbortSignal;
  /** Only when `--timeout` was given. */
  timeoutMs?: number;
  notes: string[];
  /** For a command line with `--json`: an action leaves its effects here, whether it works or not. */
  report?: { wanted: boolean; effects?: Effects; settled?: false };
  secrets: Secrets;
  files: ResultFiles;
  progress(text: string): void;
}
