import { dirname } from 'node:path';
import type { Response } from 'playwright-core';
import { Confinement } from '../../../config/confinement';
import { happened, type Verdict } from '../../../protocol/verdict';
import { isDiskFull } from '../../../system/disk-space';
import { Failure, ignore } from '../../../system/errors';
import { deferred } from '../../../system/time';
import { isMainDocument, pageOf } from '../../journal/requests';
import { plainMessage } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { findToUse } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { downloadInlineFiles } from './inline-files';
import { watchDownloads, type Incoming } from './watch-downloads';

/** Gives the name that the server suggested. */
export async function download(
  task: Task,
  { target, path, roots }: { target: string; path: string; roots?: string[] },
): Promise<Verdict<string>> {
  const found = await findToUse(task, target);
  const { page } = task;
  const context = page.context();
  const started = deferred<Incoming | Response>();
  // A plain link that fails is shown as an error page, and no download ever starts.
  const onResponse = (response: Response): void => {
    const request = response.request();
    // The first request of a popup has no page yet, or in Firefox a blank one.
    const popup = pageOf(request);
    const opensPopup = popup
      ? popup.url() === 'about:blank' && isMainDocument(request, popup)
      : request.isNavigationRequest();
    if (response.status() >= 400 && (opensPopup || isMainDocument(request, page))) started.resolve(response);
  };
  task.expects.download = true;
  const stopWatching = await watchDownloads(task, started.resolve);
  let stopDiverting: (() => void) | undefined;
  context.on('response', onResponse);
  try {
    stopDiverting = await downloadInlineFiles(task);
    await onElement(task, 'click', found, () => found.locator.click(task.limits()));
    const outcome = await task.limit(started.promise, `Clicking ${target} started no download`);
    if ('status' in outcome)
      throw new Failure('http-status', `${outcome.url()} answered with HTTP status ${outcome.status()}.`);
    // A local page can link to any file.
    if (roots) new Confinement(roots).checkShown([outcome.url()]);
    await save(task, outcome, path);
    return happened(outcome.suggestedFilename());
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
