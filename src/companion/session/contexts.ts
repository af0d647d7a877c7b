import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import { WORK_FOLDER_VARIABLE } from '../../protocol/companion';
import { ignore } from '../../system/errors';
import { plainUtf8File } from '../../system/utf8-file';
import { applyClock } from '../emulation/clock';
import { applyPosition } from '../emulation/position';
import { PAGE_SCRIPT_SOURCE } from '../page-calls/sources';
import { applyDevice } from '../playwright/device';
import { answerNextCall } from '../playwright/server-calls';
import { withFlowOptions } from './flow-context';
import { unstickAll } from './recover';
import { DEFAULT_CONTEXT, type Session } from './session';
import type { Task } from './task';

const preparations = new WeakMap<BrowserContext, Promise<void>>();

/** Brings a context to the session's state, once, before a command loads a page in it. */
export function prepareContext(session: Session, context: BrowserContext): Promise<void> {
  if (!preparations.has(context)) preparations.set(context, prepare(session, context));
  return preparations.get(context)!;
}

async function prepare(session: Session, context: BrowserContext): Promise<void> {
  const { offline, clock, device, geolocation } = session.emulation;
  if (session.settings.pageScript) await context.addInitScript(PAGE_SCRIPT_SOURCE);
  await session.origins.prepare(context);
  if (offline !== undefined) await context.setOffline(offline);
  if (device) await applyDevice(context, device);
  if (geolocation) await applyPosition(context, geolocation);
  if (clock) await applyClock(context, clock);
  for (const path of session.flow?.initScripts ?? [])
    await context.addInitScript({ path: plainUtf8File(path, process.env[WORK_FOLDER_VARIABLE]!) });
  for (const route of session.routes) await route.addTo(context);
  for (const recording of session.recordings.values()) await recording.include?.(context);
}

/**
 * The server's tools reach only the tabs of contexts that it asked the browser for, and it gives only those the
 * user's init scripts. So its next request for a context is answered here, with one of our making.
 */
export function supplyNextContext(session: Session, name: string, options: BrowserContextOptions): void {
  const browser = session.browser!;
  answerNextCall(browser, 'newContext', async (configured) => {
    const wanted = { ...withFlowOptions(configured, session.flow), ...options };
    session.spare.usual = withFlowOptions(configured);
    const spare = name === DEFAULT_CONTEXT ? await session.spare.take(wanted) : undefined;
    const context = spare ?? (await browser.newContext(wanted));
    session.namedContexts.set(name, context);
    // The command that asked for it may be interrupted, and the context stays all the same.
    context.once('page', () => void prepareContext(session, context).catch(ignore));
    return context;
  });
}

export async function inEveryContext(task: Task, change: (context: BrowserContext) => Promise<void>): Promise<void> {
  // A context passes the change on to each of its tabs, and waits for them all.
  await task.limit(unstickAll(task.session));
  await task.limit(Promise.all([...task.session.contexts].map(change)));
}
