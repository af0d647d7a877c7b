import type { BrowserContext } from 'playwright-core';
import type { PageFunction } from '../../page-calls/page-code';
import { PAGE_CODE_SOURCE } from '../../page-calls/sources';
import { runInOrigins } from '../../playwright/each-origin';
import type { StoredObject, StoredObjects } from './stored-objects.page';

/** One origin of a login state, as far as IndexedDB goes. */
export interface OriginDatabases {
  origin: string;
  indexedDB?: { stores: { records: { valueEncoded?: unknown }[] }[] }[];
  /** What Playwright's part has only empty objects for. Playwright passes over this key. */
  indexedDBObjects?: StoredObject[];
}

async function callInOrigins<Value>(
  context: BrowserContext,
  name: PageFunction,
  calls: [origin: string, ...args: unknown[]][],
): Promise<Map<string, Value> | undefined> {
  if (calls.length === 0) return new Map();
  const script = (args: unknown[]): string =>
    `${PAGE_CODE_SOURCE}.receive(${JSON.stringify(JSON.stringify({ name, args }))})`;
  const replies = await runInOrigins(context, new Map(calls.map(([origin, ...args]) => [origin, script(args)])));
  const valueOf = (text: string): Value => {
    const reply = JSON.parse(text) as { value: Value; thrown?: string };
    if ('thrown' in reply) throw new Error(reply.thrown);
    return reply.value;
  };
  return replies && new Map([...replies].map(([origin, text]) => [origin, valueOf(text)]));
}

/** Playwright encodes each record that is more than JSON. */
function encodedRecords({ indexedDB = [] }: OriginDatabases): unknown[] {
  return indexedDB.flatMap(({ stores }) =>
    stores.flatMap(({ records }) => records.flatMap(({ valueEncoded }) => valueEncoded ?? [])),
  );
}

/** Adds to each origin what Playwright has left out. Gives what cannot be saved, in words. */
export async function addStoredObjects(context: BrowserContext, origins: OriginDatabases[]): Promise<string[]> {
  const doubtful = origins.filter((each) => encodedRecords(each).length > 0);
  const found = await callInOrigins<StoredObjects>(
    context,
    'readStoredObjects',
    doubtful.map(({ origin }) => [origin]),
  );
  return doubtful.flatMap((each) => {
    const { kept = [], lost = [] } = found?.get(each.origin) ?? {};
    if (kept.length > 0) each.indexedDBObjects = kept;
    if (!found && JSON.stringify(encodedRecords(each)).includes('"o":[]'))
      lost.push('what may be a Blob or a key, which a remote browser does not hand over,');
    return lost.map((what) => `${what} in the IndexedDB of ${each.origin}`);
  });
}

export async function restoreStoredObjects(context: BrowserContext, origins: OriginDatabases[]): Promise<void> {
  const calls = origins.flatMap(({ origin, indexedDBObjects: objects }): [string, unknown][] =>
    objects?.length ? [[origin, objects]] : [],
  );
  if (!(await callInOrigins(context, 'restoreStoredObjects', calls)))
    throw new Error('A remote browser cannot be given the Blobs and keys of its IndexedDB.');
}
