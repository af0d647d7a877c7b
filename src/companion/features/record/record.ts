import { refuseCommand } from '../../../protocol/abilities';
import type { RecordedStep } from '../../../protocol/recorded';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import { isAlive, parseProcessId } from '../../../system/processes';
import { hasOwnWorld } from '../../page-calls/worlds';
import type { Task } from '../../session/task';
import { Recorder } from './recorder';

let recorder: Recorder | undefined;

/** It ends by itself when the process `owner` has gone. */
export async function beginRecord(
  task: Task,
  { owner, url, here }: { owner: string; url?: string; here?: boolean },
): Promise<Verdict> {
  refuseCommand(task.session.engine, 'record');
  if (!hasOwnWorld(task.page.mainFrame()))
    throw new Failure('usage', '`record` cannot use a browser behind --endpoint.');
  if (recorder?.isOn && isAlive(recorder.owner))
    throw new Failure('usage', 'Another `record` is running in this session. End it, or choose a session with -s.');
  await recorder?.stop();
  recorder = new Recorder(task.session, parseProcessId(owner), task.tab);
  if (url || here) recorder.steps.add({ command: 'navigate', args: { url: url ?? task.page.url() } });
  await recorder.start();
  return happened();
}

export async function recordedSteps(
  _: Task,
  { end }: { end?: boolean },
): Promise<Verdict<{ steps: RecordedStep[]; notes: string[] }>> {
  if (!recorder) throw new Failure('state-lost', 'The session was started again, which has ended the recording.');
  if (end) await recorder.stop();
  return happened({ steps: recorder.steps.all, notes: [...recorder.steps.notes] });
}
