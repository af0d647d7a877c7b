import type { BrowserContext, Cookie } from 'playwright-core';
import { Failure } from '../../system/errors';
import { plainMessage } from '../state/playwright-errors';
import type { Task } from '../state/task';

export type LoginState = Awaited<ReturnType<BrowserContext['storageState']>>;

export function cookies(task: Task): Promise<Cookie[]> {
  return task.page.context().cookies();
}

/** Those that the current page would be sent. */
export function pageCookies(task: Task): Promise<Cookie[]> | Cookie[] {
  const url = task.page.url();
  return url.startsWith('http') ? task.page.context().cookies(url) : [];
}

export function storageItems(
  task: Task,
  { area }: { area: 'localStorage' | 'sessionStorage' },
): Promise<{ name: string; value: string }[]> {
  return task.page[area].items();
}

export function saveState(task: Task): Promise<LoginState> {
  task.managesTabs = true;
  return task.limit(task.page.context().storageState({ indexedDB: true }));
}

/** Playwright clears the old state before it finds a fault in the new one, so the old one is put back. */
export async function loadState(task: Task, { state }: { state: LoginState }): Promise<void> {
  const context = task.page.context();
  const before = await saveState(task);
  try {
    await task.limit(context.setStorageState(state));
  } catch (error) {
    await context.setStorageState(before);
    throw new Failure('usage', `The browser refused the login state, and nothing was changed: ${plainMessage(error)}`);
  }
}
