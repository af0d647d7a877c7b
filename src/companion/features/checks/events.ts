// Checks of what has happened, which ask nothing of the page.
import type { AppError } from '../../../protocol/app-errors';
import { didNot, happened, type Verdict } from '../../../protocol/verdict';
import { matchesText, type TextTest } from '../../../syntax/text-test';
import { Failure } from '../../../system/errors';
import { matchWithin } from '../../../system/patterns';
import { describeDialog } from '../../session/tab';
import type { Task } from '../../session/task';
import { refuseBlankTab } from './blank-tab';

export async function takeAppErrors({ session, call }: Task): Promise<Verdict<AppError[]>> {
  return happened(await session.appErrors.take(call.baseUrl));
}

export function countDialogs({ session }: Task): Verdict<number> {
  return happened(session.dialogs.opened.length);
}

export async function checkDialog(task: Task, { test, not }: { test?: TextTest; not?: boolean }): Promise<Verdict> {
  const { dialogs } = task.session;
  const hasOpened = (): boolean =>
    matchWithin(task.until('action') - performance.now(), test?.mode === 'regex' ? [test.text] : [], () =>
      dialogs.opened.some((dialog) => !test || matchesText(dialog.message(), test)),
    );
  if (dialogs.opened.length === 0) await refuseBlankTab(task, 'session');
  // A dialog that has opened stays so, which leaves the opposite nothing to wait for.
  if (not ? !hasOpened() : await task.retry(hasOpened, Boolean)) return happened();
  return didNot(new Failure('check-failed', dialogs.opened.map(describeDialog).join('\n') || 'no dialog'));
}
