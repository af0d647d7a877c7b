import { dirname } from 'node:path';
import type { ElementHandle, Response } from 'playwright-core';
import { isDiskFull } from '../../../system/disk-space';
import { Failure, ignore } from '../../../system/errors';
import { deferred, TIMED_OUT, unlessAborted, within } from '../../../system/time';
import { watchDownloads, type Incoming } from './watch-downloads';
import { downloadInlineFiles } from './inline-files';
import { forgetFiles, readFileInput } from './files.page';
import { frameInertBecause, withHelpers } from '../choices/control';
import { onElement, type Subject } from '../../targets/on-element';
import { plainMessage } from '../../playwright/errors';
import { act } from '../../waiting/settle';
import { isMainDocument, pageOf } from '../../session/tab';
import { findOne, findToUse, reading, recordLocator } from '../../targets/find';
import type { Task } from '../../session/task';

export async function upload(task: Task, args: { target: string; paths: string[]; force?: boolean }): Promise<void> {
  const { target, paths, force } = args;
  const probe = reading(target, withHelpers(readFileInput), undefined);
  const match = await findOne(task, target, probe);
  await recordLocator(task, target, match);
  const { locator } = match;
  const subject = { verb: 'upload to', target, locator };
  let input = match.value;
  const obstacle = async (): Promise<string | undefined> =>
    input?.disabled ? 'it is disabled' : (input?.inert ?? frameInertBecause(task, locator));
  const obstacleNow = async (): Promise<string | undefined> => {
    input = (await probe(locator)).value;
    return obstacle();
  };
  task.expects.chooser = true;
  await act(task, async () => {
    if (!input) {
      await openChooser(task, subject, force);
      return answerChooser(task, paths);
    }
    await onElement(task, subject, async () => {
      const why = !force && (await obstacle()) && (await task.retry(obstacleNow, (found) => !found));
      if (why) throw new Error(why);
      if (paths.length > 1 && input?.multiple === false) throw new Error('it takes one file, not several');
      if (input?.holdsFiles) await locator.evaluate(forgetFiles, undefined, task.limits());
      await locator.setInputFiles(paths, task.limits('other'));
    });
  });
}

async function openChooser(task: Task, subject: Subject, force?: boolean): Promise<void> {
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
    await onElement(task, subject, () => subject.locator.click({ force, ...task.limits() }));
    const kind = await within(task.limits().timeout, unlessAborted(task.signal, opened.promise));
    if (kind === TIMED_OUT) throw new Failure('not-actionable', `Clicking ${subject.target} opened no file chooser.`);
    if (kind === 'picker') {
      throw new Failure(
        'not-actionable',
        `Cannot upload to ${subject.target}: it calls showOpenFilePicker() or a picker like it, which only a person can answer. ` +
          'Use a file input of the page, or `browsecli drop TARGET FILE`.',
      );
    }
  } finally {
    tab.page.off('filechooser', onChooser);
    cdp?.off('Page.fileChooserOpened', onOpened);
  }
}

export async function chooseFiles(task: Task, { paths }: { paths?: string[] }): Promise<void> {
  // Playwright may report a chooser only after the click that opened it has returned.
  if (!(await task.retry(() => task.tab.chooser, Boolean))) {
    throw new Failure('not-found', 'No file chooser is open. `browsecli upload TARGET FILE` opens one and answers it.');
  }
  await act(task, () => answerChooser(task, paths));
}

async function answerChooser(task: Task, paths: string[] | undefined): Promise<void> {
  const chooser = task.tab.chooser!;
  task.tab.chooser = undefined;
  if (paths && paths.length > 1 && !chooser.isMultiple())
    throw new Failure('not-actionable', 'The file chooser takes one file.');
  if (!paths) return;
  await (chooser.element() as ElementHandle<Element>).evaluate(forgetFiles);
  await chooser.setFiles(paths, task.limits('other'));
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
  let stopDiverting: (() => void) | undefined;
  context.on('response', onResponse);
  try {
    stopDiverting = await downloadInlineFiles(task);
    await onElement(task, { verb: 'click', target, locator }, () => locator.click(task.limits()));
    const outcome = await task.limit(started.promise, `Clicking ${target} started no download`);
    if ('status' in outcome)
      throw new Failure('http-status', `${outcome.url()} answered with HTTP status ${outcome.status()}.`);
    await save(task, outcome, path);
    return outcome.suggestedFilename();
  } finally {
    stopWatching();
    stopDiverting?.();
    context.off('response', onResponse);
  }
}

async function save(task: Task, file: Incoming, path: string): Promise<void> {
  try {
    await task.limit(file.saveAs(path), `The download of ${file.url()} did not finish`);
    await file.delete();
  } catch (error) {
    const full = isDiskFull(dirname(path));
    file.cancel().catch(ignore);
    if (full)
      throw new Failure(
        'tool-error',
        `The download of ${file.url()} failed, and the disk of ${dirname(path)} is full.`,
      );
    throw new Failure(
      'network',
      `The download of ${file.url()} failed: ${plainMessage(error).replace(/^canceled$/, 'the server refused it, or broke off')}.`,
    );
  }
}
