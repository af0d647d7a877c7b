import type { BrowserContext, Cookie } from 'playwright-core';
import { Failure } from '../../../system/errors';
import { plainMessage } from '../../playwright/errors';
import { readSessionStorage, replaceSessionStorage, type StorageItem } from './session-storage';
import type { Task } from '../../session/task';

type PlaywrightState = Awaited<ReturnType<BrowserContext['storageState']>>;

/** Playwright's format, with one more key that Playwright passes over. */
export interface LoginState extends PlaywrightState {
  origins: (PlaywrightState['origins'][number] & { sessionStorage?: StorageItem[] })[];
}

export function cookies(task: Task): Promise<Cookie[]> {
  return task.page.context().cookies();
}

/** Those that the current page would be sent. */
export function pageCookies(task: Task): Promise<Cookie[]> | Cookie[] {
  const url = task.page.url();
  return url.startsWith('http') ? task.page.context().cookies(url) : [];
}

export type NewCookie = Parameters<BrowserContext['addCookies']>[0][number];
export type StorageArea = 'localStorage' | 'sessionStorage';

export async function setCookie(task: Task, cookie: NewCookie): Promise<void> {
  const { name, expires = -1 } = cookie;
  const domain = cookie.domain || new URL(task.page.url()).hostname;
  if (!domain)
    throw new Failure('tool-error', `The page ${task.page.url()} has no domain for the cookie. Give --domain.`);
  await task.page.context().addCookies([{ ...cookie, domain, path: cookie.path || '/' }]);
  const expired = expires >= 0 && expires * 1000 <= Date.now();
  if (expired || (await cookies(task)).some((each) => each.name === name)) return;
  throw new Failure(
    'tool-error',
    'The browser dropped the cookie. One with --same-site None or a __Secure- name needs --secure.',
  );
}

export function deleteCookies(task: Task, filter: { name?: string; domain?: string; path?: string }): Promise<void> {
  return task.page.context().clearCookies(filter);
}

export function storageItems(task: Task, { area }: { area: StorageArea }): Promise<{ name: string; value: string }[]> {
  return task.page[area].items();
}

export function setStorageItem(
  task: Task,
  { area, key, value }: { area: StorageArea; key: string; value: string },
): Promise<void> {
  return task.page[area].setItem(key, value);
}

export function deleteStorageItem(task: Task, { area, key }: { area: StorageArea; key: string }): Promise<void> {
  return task.page[area].removeItem(key);
}

export function clearStorage(task: Task, { area }: { area: StorageArea }): Promise<void> {
  return task.page[area].clear();
}

function playwrightState(task: Task): Promise<PlaywrightState> {
  task.managesTabs = true;
  return task.limit(task.page.context().storageState({ indexedDB: true }));
}

export async function saveState(task: Task): Promise<LoginState> {
  const state: LoginState = await playwrightState(task);
  for (const [origin, sessionStorage] of await task.limit(readSessionStorage(task))) {
    const known = state.origins.find((each) => each.origin === origin);
    if (known) known.sessionStorage = sessionStorage;
    else state.origins.push({ origin, localStorage: [], sessionStorage });
  }
  return state;
}

/** Playwright clears the old state before it finds a fault in the new one, so the old one is put back. */
export async function loadState(task: Task, { state }: { state: LoginState }): Promise<void> {
  const context = task.page.context();
  const before = await playwrightState(task);
  const origins = state.origins.map(({ sessionStorage, ...rest }) => ({
    ...rest,
    localStorage: rest.localStorage ?? [],
  }));
  try {
    await task.limit(context.setStorageState({ ...state, origins }));
  } catch (error) {
    await context.setStorageState(before);
    throw new Failure('usage', `The browser refused the login state, and nothing was changed: ${plainMessage(error)}`);
  }
  const saved = state.origins.flatMap(({ origin, sessionStorage }) =>
    sessionStorage ? [[new URL(origin).origin, sessionStorage] as const] : [],
  );
  await task.limit(replaceSessionStorage(task, new Map(saved)));
}
