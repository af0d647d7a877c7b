import type { Dialog, Page } from 'playwright-core';
import { happened, type Verdict } from '../../../protocol/verdict';
import { isErrorPage } from '../../../syntax/url';
import { Failure, ignore } from '../../../system/errors';
import { deferred, unlessAborted } from '../../../system/time';
import { isTimeout, plainMessage } from '../../playwright/errors';
import { freeStuckTab } from '../../session/recover';
import type { Task } from '../../session/task';
import type { Activity } from '../../waiting/activity';
import { act } from '../../waiting/settle';

export type Destination = { url: string } | { step: 'back' | 'forward' | 'reload' };

export interface Arrival {
  url: string;
  title: string;
  status: number | null;
}

const STEPS = { back: 'goBack', forward: 'goForward', reload: 'reload' } as const;

export async function navigate(task: Task, destination: Destination): Promise<Verdict<Arrival>> {
  await freeStuckTab(task);
  if ('url' in destination) await task.limit(task.session.origins.name(destination.url));
  task.expects.navigation = true;
  const { page, tab } = task;
  const requested = await act(task, async (activity) => {
    try {
      const options = { ...task.limits('navigation'), waitUntil: 'domcontentloaded' } as const;
      const going = 'url' in destination ? page.goto(destination.url, options) : page[STEPS[destination.step]](options);
      await unlessKept(task, going);
    } catch (error) {
      await explainUnlessArrived(task, page, activity, error, 'url' in destination ? destination.url : page.url());
    }
    if (activity.navigations === 0 && 'step' in destination && !activity.document) {
      throw new Failure('not-found', `There is no page to go ${destination.step} to.`);
    }
    return activity.document?.url();
  });
  const title = tab.dialog ? '' : await unlessAborted(task.signal, tab.title()).catch(() => '');
  const url = isErrorPage(page.url()) ? (requested ?? page.url()) : page.url();
  return happened({ url, title, status: tab.document.status });
}

/** The browser says nothing of a reload or a step in history that the page's prompt has called off. */
async function unlessKept({ page, call }: Task, going: Promise<unknown>): Promise<void> {
  const kept = deferred();
  const keeps = (dialog: Dialog): boolean =>
    dialog.type() === 'beforeunload' && dialog.page() === page && call.dialog === 'dismiss';
  let isAsking = false;
  const onOpen = (dialog: Dialog): void => void (isAsking ||= keeps(dialog));
  const onClosed = (dialog: Dialog): void => void (keeps(dialog) && kept.resolve());
  page.context().on('dialog', onOpen).on('dialogclosed', onClosed);
  const stayed = kept.promise.then(() => {
    throw new Failure(
      'network',
      'The page asked before leaving, and that was dismissed. The browser stayed where it was.',
    );
  });
  // Firefox fails such a navigation with no cause, before it says that the prompt has closed.
  const gone = going.catch((error: unknown) => {
    if (!isAsking || /net::/.test(plainMessage(error))) throw error;
    kept.resolve();
    return stayed;
  });
  await Promise.race([gone, stayed]).finally(() => page.context().off('dialog', onOpen).off('dialogclosed', onClosed));
}

async function explainUnlessArrived(
  task: Task,
  page: Page,
  activity: Activity,
  error: unknown,
  url: string,
): Promise<void> {
  if (task.stoppedByDialog && activity.navigations > 0) return;
  if (task.signal.aborted || isTimeout(error)) {
    await task.tab.stopLoading();
    task.signal.throwIfAborted();
    throw task.timedOut('navigation', `${url} did not load`);
  }
  const message = plainMessage(error);
  if (message.includes('Download is starting')) throw new Failure('network', `${url} is a download, not a page.`);
  if (/invalid url/i.test(message)) throw new Failure('usage', `${url} is not a URL that the browser can open.`);
  const cause = /net::\w+|NS_\w+/.exec(message)?.[0];
  if (!cause) throw error;
  // The browser's error page follows a moment later, and would interrupt the next navigation.
  if (!cause.includes('ABORTED') && activity.navigations === 0) {
    task.allow(2000);
    await page.waitForEvent('framenavigated', { timeout: 2000, signal: task.signal }).catch(ignore);
  }
  // The browser takes an error status with an empty body for a network fault.
  if ((activity.document?.existingResponse()?.status() ?? 0) >= 400) return;
  const stayed = cause.includes('ABORTED')
    ? ' The browser stayed where it was, as it does for a 204 or a dismissed dialog.'
    : '';
  const hint = cause.includes('REFUSED') ? ' Is the server running?' : stayed;
  const refusal = cause.includes('BLOCKED_BY_CLIENT') && task.session.origins.refusedDocument;
  throw new Failure('network', `Cannot load ${url}: ${cause}.${refusal ? ` ${refusal}` : hint}`);
}
