import type { BrowserContext, Cookie } from 'playwright-core';
import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import { rememberOpenOrigins } from '../../playwright/each-origin';
import { plainMessage } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { readSessionStorage, replaceSessionStorage, type StorageItem } from './session-storage';
import { addStoredObjects, restoreStoredObjects, type OriginDatabases } from './stored-objects';

type PlaywrightState = Awaited<ReturnType<BrowserContext['storageState']>>;

/** Playwright's format, with more keys that Playwright passes over. */
export interface LoginState extends PlaywrightState {
  origins: (PlaywrightState['origins'][number] & OriginDatabases & { sessionStorage?: StorageItem[] })[];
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
  // An older cookie of the name must not pass for this one.
  const isIt = (each: Cookie): boolean => each.name === name.trim() && each.value === cookie.value.trim();
  if (expired || (await task.page.context().cookies()).some(isIt)) return happened();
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

/** All but the sessionStorage, and what of it cannot be saved. */
async function lastingState(task: Task): Promise<{ state: LoginState; lost: string[] }> {
  const context = task.page.context();
  task.managesTabs = true;
  const state: LoginState = await task.limit(context.storageState({ indexedDB: true }));
  return { state, lost: await task.limit(addStoredObjects(context, state.origins)) };
}

export async function saveState(task: Task): Promise<Verdict<LoginState>> {
  const { state, lost } = await lastingState(task);
  for (const [origin, sessionStorage] of await task.limit(readSessionStorage(task))) {
    const known = state.origins.find((each) => each.origin === origin);
    if (known) known.sessionStorage = sessionStorage;
    else state.origins.push({ origin, localStorage: [], sessionStorage });
  }
  if (lost.length === 0) return happened(state);
  const more = lost.length > 1 ? `, nor ${lost.length - 1} more` : '';
  return cannotTell(
    `The login cannot be saved whole: no file can hold ${lost[0]}${more}. If the login does not need it, delete it first. On \`state save\`,`,
    'force',
    state,
  );
}

/** A database cannot be replaced while a page holds it open, so Chromium is first made to close those of `old`. */
async function replaceState(task: Task, state: LoginState, old: LoginState): Promise<void> {
  const context = task.page.context();
  const cdp = await task.tab.cdp;
  for (const { origin, indexedDB } of old.origins)
    if (indexedDB?.length) await cdp?.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
  const origins = state.origins.map(({ sessionStorage, indexedDBObjects, ...rest }) => ({
    ...rest,
    localStorage: rest.localStorage ?? [],
  }));
  await context.setStorageState({ ...state, origins });
  rememberOpenOrigins(context);
  await restoreStoredObjects(context, state.origins);
}

/** Playwright clears the old state before it finds a fault in the new one, so the old one is put back. */
export async function loadState(task: Task, { state }: { state: LoginState }): Promise<Verdict> {
  const { state: before, lost } = await lastingState(task);
  const stuck = 'A page may hold a database open; leave it first. The login state did not load';
  try {
    await task.limit(replaceState(task, state, before), stuck);
  } catch (error) {
    task.signal.throwIfAborted();
    await task.limit(replaceState(task, before, state), stuck);
    const outcome = lost.length > 0 ? `the old one is back but for ${lost[0]}` : 'nothing was changed';
    throw new Failure('usage', `The browser refused the login state, and ${outcome}: ${plainMessage(error)}`);
  }
  const saved = state.origins.flatMap(({ origin, sessionStorage }) =>
    sessionStorage ? [[new URL(origin).origin, sessionStorage] as const] : [],
  );
  await task.limit(replaceSessionStorage(task, new Map(saved)));
  return happened();
}
