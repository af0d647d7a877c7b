import type { BrowserContext, Cookie } from 'playwright-core';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import { plainMessage } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { readSessionStorage, replaceSessionStorage, type StorageItem } from './session-storage';

type PlaywrightState = Awaited<ReturnType<BrowserContext['storageState']>>;

/** Playwright's format, with one more key that Playwright passes over. */
export interface LoginState extends PlaywrightState {
  origins: (PlaywrightState['origins'][number] & { sessionStorage?: StorageItem[] })[];
}

export async function cookies(task: Task): Promise<Verdict<Cookie[]>> {
  return happened(await task.page.context().cookies());
}

/** Those that the current page would be sent. */
export async function pageCookies(task: Task): Promise<Verdict<Cookie[]>> {
  const url = task.page.url();
  return happened(await (url.startsWith('http') ? task.page.context().cookies(url) : []));
}

export type NewCookie = Parameters<BrowserContext['addCookies']>[0][number];
export type StorageArea = 'localStorage' | 'sessionStorage';

export async function setCookie(task: Task, cookie: NewCookie): Promise<Verdict> {
  const { name, expires = -1 } = cookie;
  const domain = cookie.domain || new URL(task.page.url()).hostname;
  if (!domain)
    throw new Failure('tool-error', `The page ${task.page.url()} has no domain for the cookie. Give --domain.`);
  await task.page.context().addCookies([{ ...cookie, domain, path: cookie.path || '/' }]);
  const expired = expires >= 0 && expires * 1000 <= Date.now();
  if (expired || (await task.page.context().cookies()).some((each) => each.name === name)) return happened();
  throw new Failure(
    'tool-error',
    'The browser dropped the cookie. One with --same-site None or a __Secure- name needs --secure.',
  );
}

export async function deleteCookies(
  task: Task,
  filter: { name?: string; domain?: string; path?: string },
): Promise<Verdict> {
  return happened(await task.page.context().clearCookies(filter));
}

export async function storageItems(
  task: Task,
  { area }: { area: StorageArea },
): Promise<Verdict<{ name: string; value: string }[]>> {
  return happened(await task.page[area].items());
}

export async function setStorageItem(
  task: Task,
  { area, key, value }: { area: StorageArea; key: string; value: string },
): Promise<Verdict> {
  return happened(await task.page[area].setItem(key, value));
}

export async function deleteStorageItem(
  task: Task,
  { area, key }: { area: StorageArea; key: string },
): Promise<Verdict> {
  return happened(await task.page[area].removeItem(key));
}

export async function clearStorage(task: Task, { area }: { area: StorageArea }): Promise<Verdict> {
  return happened(await task.page[area].clear());
}

function playwrightState(task: Task): Promise<PlaywrightState> {
  task.managesTabs = true;
  return task.limit(task.page.context().storageState({ indexedDB: true }));
}

export async function saveState(task: Task): Promise<Verdict<LoginState>> {
  const state: LoginState = await playwrightState(task);
  for (const [origin, sessionStorage] of await task.limit(readSessionStorage(task))) {
    const known = state.origins.find((each) => each.origin === origin);
    if (known) known.sessionStorage = sessionStorage;
    else state.origins.push({ origin, localStorage: [], sessionStorage });
  }
  return happened(state);
}

/** Playwright clears the old state before it finds a fault in the new one, so the old one is put back. */
export async function loadState(task: Task, { state }: { state: LoginState }): Promise<Verdict> {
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
  return happened();
}
