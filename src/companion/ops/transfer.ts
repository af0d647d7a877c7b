import type { Response } from 'playwright-core';
import { Failure, ignore } from '../../system/errors';
import { deferred } from '../../system/time';
import { watchDownloads, type Incoming } from '../state/downloads';
import { takesFiles } from '../in-page/files';
import { onElement } from '../targets/on-element';
import { plainMessage } from '../state/playwright-errors';
import { act } from '../waiting/settle';
import { isMainDocument, pageOf } from '../state/tab';
import { findOne, findToUse, reading, recordLocator } from '../targets/find';
import type { Task } from '../state/task';

export async function upload(task: Task, { target, paths }: { target: string; paths: string[] }): Promise<void> {
  const match = await findOne(task, target, reading(target, takesFiles, undefined));
  await recordLocator(task, target, match);
  const { locator } = match;
  const subject = { verb: 'upload to', target, locator };
  const { tab } = task;
  task.expects.chooser = true;
  await act(task, async () => {
    if (match.value) {
      const enabled = await task.retry(() => locator.isEnabled(task.limits()), Boolean);
      if (!enabled) throw new Failure('not-actionable', `Cannot upload to ${target}: it is disabled.`);
      return onElement(task, subject, () => locator.setInputFiles(paths, task.limits('other')));
    }
    tab.chooser = undefined;
    await onElement(task, subject, () => locator.click(task.limits()));
    if (!tab.chooser) await tab.page.waitForEvent('filechooser', task.limits()).catch(ignore);
    if (!tab.chooser) throw new Failure('not-actionable', `Clicking ${target} opened no file chooser.`);
    await answerChooser(task, paths);
  });
}

export async function chooseFiles(task: Task, { paths }: { paths?: string[] }): Promise<void> {
  if (!task.tab.chooser) {
    throw new Failure('not-found', 'No file chooser is open. `browsecli upload TARGET FILE` opens one and answers it.');
  }
  await act(task, () => answerChooser(task, paths));
}

async function answerChooser(task: Task, paths: string[] | undefined): Promise<void> {
  const chooser = task.tab.chooser!;
  task.tab.chooser = undefined;
  if (paths && paths.length > 1 && !chooser.isMultiple())
    throw new Failure('not-actionable', 'The file chooser takes one file.');
  if (paths) await chooser.setFiles(paths, task.limits('other'));
}

/** Gives the name that the server suggested. */
export async function download(task: Task, { target, path }: { target: string; path: string }): Promise<string> {
  const locator = await findToUse(task, target);
  const { page } = task;
  const context = page.context();
  const started = deferred<Incoming | Response>();
  // A plain link that fails is shown as an error page, and no download ever starts.
  const onResponse = (response: Response): void => {
    const request = response.request();
    const opensPopup = request.isNavigationRequest() && !pageOf(request);
    if (response.status() >= 400 && (opensPopup || isMainDocument(request, page))) started.resolve(response);
  };
  task.expects.download = true;
  const stopWatching = await watchDownloads(task, started.resolve);
  context.on('response', onResponse);
  try {
    await onElement(task, { verb: 'click', target, locator }, () => locator.click(task.limits()));
    const outcome = await task.limit(started.promise, `Clicking ${target} started no download`);
    if ('status' in outcome)
      throw new Failure('http-status', `${outcome.url()} answered with HTTP status ${outcome.status()}.`);
    await save(task, outcome, path);
    return outcome.suggestedFilename();
  } finally {
    stopWatching();
    context.off('response', onResponse);
  }
}

async function save(task: Task, file: Incoming, path: string): Promise<void> {
  try {
    await task.limit(file.saveAs(path), `The download of ${file.url()} did not finish`);
    await file.delete();
  } catch (error) {
    file.cancel().catch(ignore);
    throw new Failure(
      'network',
      `The download of ${file.url()} failed: ${plainMessage(error).replace(/^canceled$/, 'the server refused it, or broke off')}.`,
    );
  }
}
