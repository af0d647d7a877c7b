import { happened, type Verdict } from '../../../protocol/verdict';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import type { Vitals } from './vitals.page';

export async function vitals(task: Task): Promise<Verdict<Vitals>> {
  return happened(await callIn(task.page.mainFrame(), 'measureVitals'));
}
