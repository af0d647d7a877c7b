import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import { deferred, TIMED_OUT, unlessAborted, within } from '../../../system/time';
import { Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { findOne, findToUse, frameInertBecause, type Found } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { act } from '../../waiting/settle';

export async function upload(task: Task, args: { target: string; paths: string[]; force?: boolean }): Promise<Verdict> {
  const { target, paths, force } = args;
  let found = await findToUse(task, target, reading('readFileInput'));
  const obstacle = async (): Promise<string | undefined> =>
    found.value?.disabled ? 'it is disabled' : (found.value?.inert ?? frameInertBecause(found.element));
  const obstacleNow = async (): Promise<string | undefined> => {
    found = await findOne(task, target, reading('readFileInput'));
    return obstacle();
  };
  task.expects.chooser = true;
  await act(task, async () => {
    if (!found.value) {
      await openChooser(task, found, force);
      return answerChooser(task, paths);
    }
    await onElement(task, 'upload to', found, async () => {
      const why = !force && (await obstacle()) && (await task.retry(obstacleNow, (left) => !left));
      if (why) throw new Error(why);
      if (paths.length > 1 && found.value?.multiple === false) throw new Error('it takes one file, not several');
      if (found.value?.holdsFiles) await found.element.call('forgetFiles');
      await found.locator.setInputFiles(paths, task.limits('other'));
    });
  });
  return happened();
}

async function openChooser(task: Task, found: Found, force?: boolean): Promise<void> {
  const { tab } = task;
  const cdp = await tab.cdp;
  const opened = deferred<'chooser' | 'picker'>();
  const onChooser = (): void => opened.resolve('chooser');
  // Playwright has no event for a picker that belongs to no input, and the browser cancels it.
  const onOpened = ({ backendNodeId }: { backendNodeId?: number }): void =>
    void (backendNodeId ?? opened.resolve('picker'));
  tab.chooser = undefined;
  tab.page.on('filechooser', onChooser);
  cdp?.on('Page.fileChooserOpened', onOpened);
  try {
    await cdp?.send('Page.enable', { enableFileChooserOpenedEvent: true });
    await onElement(task, 'upload to', found, () => found.locator.click({ force, ...task.limits() }));
    const kind = await within(task.limits().timeout, unlessAborted(task.signal, opened.promise));
    if (kind === TIMED_OUT) throw new Failure('not-actionable', `Clicking ${found.target} opened no file chooser.`);
    if (kind === 'picker') {
      throw new Failure(
        'not-actionable',
        `Cannot upload to ${found.target}: it calls showOpenFilePicker() or a picker like it, which only a person can answer. ` +
          'Use a file input of the page, or `browsecli drop TARGET FILE`.',
      );
    }
  } finally {
    tab.page.off('filechooser', onChooser);
    cdp?.off('Page.fileChooserOpened', onOpened);
  }
}

export async function chooseFiles(task: Task, { paths }: { paths?: string[] }): Promise<Verdict> {
  // Playwright may report a chooser only after the click that opened it has returned.
  if (!(await task.retry(() => task.tab.chooser, Boolean))) {
    throw new Failure('not-found', 'No file chooser is open. `browsecli upload TARGET FILE` opens one and answers it.');
  }
  await act(task, () => answerChooser(task, paths));
  return happened();
}

async function answerChooser(task: Task, paths: string[] | undefined): Promise<void> {
  const chooser = task.tab.chooser!;
  task.tab.chooser = undefined;
  if (paths && paths.length > 1 && !chooser.isMultiple())
    throw new Failure('not-actionable', 'The file chooser takes one file.');
  if (!paths) return;
  await (await Held.of(await chooser.element().evaluateHandle((input) => input))).call('forgetFiles');
  await chooser.setFiles(paths, task.limits('other'));
}
