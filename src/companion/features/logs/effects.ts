import type { Page } from 'playwright-core';
import { isRoutine, type Effects } from '../../../protocol/effects';
import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { poll } from '../../../system/time';
import { describeRequest } from '../../journal/requests';
import type { Task } from '../../session/task';

/** An action that fails before it begins must not be given the effects of the last one. */
export function markEffects({ session }: Task): Verdict {
  session.journal.markEffects();
  return happened();
}

/** All that has happened since the last action began, in any tab. */
export async function effects(task: Task): Promise<Verdict<Effects>> {
  const { session, signal } = task;
  const { messages, requests, opened } = session.journal;
  task.allow(LIMITS.popupMs);
  // Firefox tells of a popup while it is still blank.
  const isOnItsWay = (page: Page): boolean =>
    page.url() === 'about:blank' && Boolean(session.tabOf(page)?.pendingDocument);
  await poll(() => opened.pages.length >= opened.announced && !opened.pages.some(isOnItsWay), Boolean, {
    until: performance.now() + LIMITS.popupMs,
    signal,
  });
  const { dialogs } = opened;
  return happened({
    url: session.current?.page.url() ?? '',
    requests: requests
      .filter(({ index }) => index > opened.afterRequest)
      .map(({ index, request }) => describeRequest(index, request))
      .filter((request) => !isRoutine(request) && !request.url.endsWith('/favicon.ico')),
    errors: messages
      .filter(({ index, level }) => index > opened.afterMessage && level === 'error')
      .map(({ type, text, url, line }) => ({ type, text, url, line })),
    tabs: opened.pages.map((page) => {
      const index = session.tabs.findIndex((tab) => tab.page === page);
      return { index: index < 0 ? null : index, url: page.url() };
    }),
    downloads: opened.downloads,
    dialogs: dialogs.map(({ type, message, page }, at) => ({
      type,
      message,
      open: session.tabOf(page)?.dialog !== undefined && dialogs.findLastIndex((each) => each.page === page) === at,
    })),
  });
}
