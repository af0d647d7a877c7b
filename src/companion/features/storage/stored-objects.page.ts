// Playwright saves any value in IndexedDB that it does not know as an empty object. This finds those, and puts them back.

/** A property's name, or a position among the members of a Set or the keys and values of a Map. */
type Step = string | number;
type SavedKey = string | { number: string } | { date: number } | { bytes: string } | SavedKey[];

type Content =
  | { kind: 'Blob'; base64: string; type: string }
  | { kind: 'File'; base64: string; type: string; name: string; lastModified: number }
  | { kind: 'DataView'; base64: string }
  | { kind: 'CryptoKey'; jwk: JsonWebKey; algorithm: KeyAlgorithm; usages: KeyUsage[] };

export interface StoredObject {
  database: string;
  store: string;
  key: SavedKey;
  path: Step[];
  content: Content;
}

export interface StoredObjects {
  kept: StoredObject[];
  /** Each in words, with its place. */
  lost: string[];
}

const PLAYWRIGHT_KEEPS =
  /^(Date|RegExp|Error|ArrayBuffer|(Ui|I)nt(8|16|32)Array|Uint8ClampedArray|Float(32|64)Array|Big(Ui|I)nt64Array)$/;

const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice('[object '.length, -1);
const fromBase64 = (text: string): Uint8Array<ArrayBuffer> => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));

function toBase64(buffer: ArrayBufferLike): string {
  const bytes = new Uint8Array(buffer);
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function saveKey(key: IDBValidKey): SavedKey {
  if (typeof key === 'string') return key;
  if (typeof key === 'number') return { number: String(key) };
  if (Array.isArray(key)) return key.map(saveKey);
  return key instanceof Date ? { date: key.getTime() } : { bytes: toBase64(key as ArrayBuffer) };
}

function loadKey(key: SavedKey): IDBValidKey {
  if (typeof key === 'string') return key;
  if (Array.isArray(key)) return key.map(loadKey);
  if ('number' in key) return Number(key.number);
  return 'date' in key ? new Date(key.date) : fromBase64(key.bytes);
}

function partsOf(value: object): [Step, unknown][] | undefined {
  if (value instanceof Map) return [...[...value].flat().entries()];
  if (value instanceof Set) return [...[...value].entries()];
  return ['Object', 'Array'].includes(kindOf(value)) ? Object.entries(value) : undefined;
}

function* unknownsIn(value: unknown, path: Step[] = [], seen = new Set<object>()): Generator<[Step[], object]> {
  if (typeof value !== 'object' || value === null || seen.has(value) || PLAYWRIGHT_KEEPS.test(kindOf(value))) return;
  const parts = partsOf(value);
  if (!parts) return yield [path, value];
  seen.add(value);
  for (const [step, part] of parts) yield* unknownsIn(part, [...path, step], seen);
}

/** Gives the value with `object` at the end of the path. */
function withObject(value: unknown, [step, ...rest]: Step[], object: unknown): unknown {
  if (step === undefined) return object;
  const parts = typeof value === 'object' && value !== null ? new Map(partsOf(value)) : undefined;
  if (!parts?.has(step)) throw new Error('A saved object has no place in its record.');
  parts.set(step, withObject(parts.get(step), rest, object));
  if (typeof step === 'string') return Object.assign(value as object, { [step]: parts.get(step) });
  const members = [...parts.values()];
  (value as Set<unknown>).clear();
  for (const [at, member] of members.entries()) {
    if (value instanceof Set) value.add(member);
    else if (at % 2) (value as Map<unknown, unknown>).set(members[at - 1], member);
  }
  return value;
}

async function contentOf(value: object): Promise<Content | undefined> {
  if (value instanceof Blob) {
    const blob = { base64: toBase64(await value.arrayBuffer()), type: value.type };
    if (value instanceof File) return { kind: 'File', ...blob, name: value.name, lastModified: value.lastModified };
    return { kind: 'Blob', ...blob };
  }
  if (value instanceof DataView) {
    const { buffer, byteOffset, byteLength } = value;
    return { kind: 'DataView', base64: toBase64(buffer.slice(byteOffset, byteOffset + byteLength)) };
  }
  const key = value as CryptoKey;
  if (kindOf(key) !== 'CryptoKey' || !key.extractable) return undefined;
  const algorithm = { ...key.algorithm, publicExponent: undefined };
  return { kind: 'CryptoKey', jwk: await crypto.subtle.exportKey('jwk', key), algorithm, usages: key.usages };
}

async function objectOf(content: Content): Promise<object> {
  if (content.kind === 'CryptoKey')
    return crypto.subtle.importKey('jwk', content.jwk, content.algorithm, true, content.usages);
  const bytes = fromBase64(content.base64);
  if (content.kind === 'DataView') return new DataView(bytes.buffer);
  return content.kind === 'File' ? new File([bytes], content.name, content) : new Blob([bytes], content);
}

export async function readStoredObjects(): Promise<StoredObjects> {
  const found: StoredObjects = { kept: [], lost: [] };
  for (const { name: database = '' } of await indexedDB.databases()) {
    const connection = await result(indexedDB.open(database));
    for (const store of Array.from(connection.objectStoreNames)) {
      const records = connection.transaction(store).objectStore(store);
      const [keys, values] = await Promise.all([result(records.getAllKeys()), result<unknown[]>(records.getAll())]);
      for (const [at, key] of keys.entries())
        for (const [path, value] of unknownsIn(values[at])) {
          const content = await contentOf(value).catch(() => undefined);
          const what = kindOf(value) === 'CryptoKey' ? 'CryptoKey that is not extractable' : kindOf(value);
          if (content) found.kept.push({ database, store, key: saveKey(key), path, content });
          else found.lost.push(`the ${what} at ${[database, store, JSON.stringify(key), ...path].join(' > ')}`);
        }
    }
    connection.close();
  }
  return found;
}

/** Comes after Playwright has restored the records, with empty objects in these places. */
export async function restoreStoredObjects(objects: StoredObject[]): Promise<void> {
  for (const { database, store, key: savedKey, path, content } of objects) {
    const [object, key] = [await objectOf(content), loadKey(savedKey)];
    const connection = await result(indexedDB.open(database));
    const transaction = connection.transaction(store, 'readwrite');
    const records = transaction.objectStore(store);
    const record: unknown = await result(records.get(key));
    // The page may have added the record while the state was being saved.
    if (record !== undefined) records.put(withObject(record, path, object), records.keyPath === null ? key : undefined);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    connection.close();
  }
}
