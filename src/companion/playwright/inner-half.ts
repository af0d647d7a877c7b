// Playwright's API is an outer half that sends messages to an inner one. Both are in this process, unless the browser
// is behind `playwright run-server`.
import type { JSHandle, Request } from 'playwright-core';
import { playwrightMoved } from './moved';

interface Owned {
  _guid: string;
  _connection: { isRemote(): boolean; toImpl?(outer: object): unknown };
}

interface Dispatcher {
  _object: unknown;
  _dispose(reason: 'gc'): void;
}

function dispatcherOf(outer: object): Dispatcher | undefined {
  const { _guid: guid, _connection: connection } = outer as Owned;
  if (connection.isRemote()) return undefined;
  const inner = connection.toImpl?.(connection) as { _dispatcherByGuid?: Map<string, Dispatcher> } | undefined;
  if (!inner?._dispatcherByGuid) throw playwrightMoved('inner-half');
  return inner._dispatcherByGuid.get(guid);
}

/** When a page or its browser closes, the inner half goes first. Playwright's own call then says what happened. */
export function innerHalfOf<Inner>(outer: object): Inner | undefined {
  return dispatcherOf(outer)?._object as Inner | undefined;
}

/** Drops both halves of an object, as Playwright does by itself only when it has 10,000 or 100,000 of the kind. */
export function forgetObject(object: Request | JSHandle): void {
  dispatcherOf(object)?._dispose('gc');
}
