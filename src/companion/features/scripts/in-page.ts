import { asProgram } from '../../../syntax/script';
import { Failure } from '../../../system/errors';
import type { Task } from '../../session/task';
import { runScript } from './run-script';

/** What the script throws is a result. What this throws is the browser's. */
export async function evaluateIn(task: Task, source: string): Promise<{ value: unknown } | { thrown: string }> {
  return (await task.page.evaluate(runScript, asProgram(source))) as { value: unknown } | { thrown: string };
}

export function scriptThrew(text: string): Failure {
  return new Failure('script-error', `The script threw: ${text}`);
}
