import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';

export async function pdf(task: Task, args: { path: string; format?: string; landscape?: boolean }): Promise<Verdict> {
  const { path, format, landscape } = args;
  const print = (preferCSSPageSize: boolean): Promise<Buffer> =>
    task.limit(task.page.pdf({ path, format, landscape, preferCSSPageSize, printBackground: true }));
  if (!format && !landscape) return happened(void (await print(true)));
  const override = await task.limit(callIn(task.page.mainFrame(), 'overridePageSize'));
  try {
    await print(false);
  } finally {
    await override.use('undo').catch(ignore);
    override.release();
  }
  return happened();
}
