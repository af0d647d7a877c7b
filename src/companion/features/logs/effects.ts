import { isRoutine, type Effects } from '../../../protocol/effects';
import { poll } from '../../../system/time';
import type { Task } from '../../session/task';
import { describeRequest } from '../../journal/requests';

/** A popup that was blocked never comes. */
const POPUP_WAIT_MS = 2000;

/** An action that fails before it begins must not be given the effects of the last one. */
export function markEffects({ session }: Task): void {
  session.journal.markEffects();
}

/** All that has happened since the last action began, in any tab. */
export async function effects(task: Task): Promise<Effects> {
  const { session, signal } = task;
  const { messages, requests, happenings } = session.journal;
  task.allow(POPUP_WAIT_MS);
  await poll(() => happenings.pages.length >= happenings.announced, Boolean, {
    until: performance.now() + POPUP_WAIT_MS,
    signal,
  });
  const { dialogs } = happenings;
  return {
    url: session.current?.page.url() ?? '',
    requests: requests
      .filter(({ index }) => index > happenings.afterRequest)
      .map(({ index, request }) => describeRequest(index, request))
      .filter((request) => !isRoutine(request) && !request.url.endsWith('/favicon.ico')),
    errors: messages
      .filter(({ index, level }) => index > happenings.afterMessage && level === 'error')
      .map(({ type, text, url, line }) => ({ type, text, url, line })),
    tabs: happenings.pages.map((page) => {
      const index = session.tabs.findIndex((tab) => tab.page === page);
      return { index: index < 0 ? null : index, url: page.url() };
    }),
    downloads: happenings.downloads,
    dialogs: dialogs.map(({ type, message, page }, at) => ({
      type,
      message,
      open: session.tabOf(page)?.dialog !== undefined && dialogs.findLastIndex((each) => each.page === page) === at,
    })),
  };
}
