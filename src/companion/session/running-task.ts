import type { Call } from '../../protocol/companion';
import type { Failure } from '../../system/errors';

/** What the session's listeners need to know of the call that is running. */
export interface RunningTask {
  readonly call: Call;
  readonly expects: { navigation: boolean; download: boolean; chooser: boolean; dialog: boolean };
  readonly managesTabs: boolean;
  abort(reason: Failure): void;
}
