import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { JSONParser } from '@streamparser/json';
import { entrySecrets, hideInEntry, type HarEntry } from './har-entry';
import type { Secrets } from './secrets';
import { readZip, writeZip } from './zip';

export function isZipName(path = ''): boolean {
  return /\.zip$/i.test(path);
}

async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  if (!isZipName(path)) return yield* createReadStream(path);
  for await (const { name, content } of readZip(path)) if (name.endsWith('.har')) return yield* content;
}

/** The values at some paths of a HAR file, one at a time. */
async function* valuesOf(path: string, paths: string[]): AsyncGenerator<{ key: unknown; value: unknown }> {
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 65_536 });
  const ready: { key: unknown; value: unknown }[] = [];
  parser.onValue = ({ key, value }) => void ready.push({ key, value });
  for await (const chunk of bytesOf(path)) {
    parser.write(chunk);
    yield* ready.splice(0);
  }
}

export async function* harEntries(path: string): AsyncGenerator<HarEntry> {
  for await (const { value } of valuesOf(path, ['$.log.entries.*'])) yield value as HarEntry;
}

/** The entries of all parts, in the order in which they began. */
async function* inOrder(parts: string[]): AsyncGenerator<HarEntry> {
  const next = async (entries: AsyncGenerator<HarEntry>): Promise<{ entry: HarEntry; entries: typeof entries }[]> => {
    const result = await entries.next();
    return result.done ? [] : [{ entry: result.value, entries }];
  };
  const heads = (await Promise.all(parts.map((part) => next(harEntries(part))))).flat();
  while (heads.length > 0) {
    heads.sort((a, b) => Date.parse(a.entry.startedDateTime) - Date.parse(b.entry.startedDateTime));
    const { entry, entries } = heads.shift()!;
    yield entry;
    heads.push(...(await next(entries)));
  }
}

/** Joins the HAR files of the contexts. All is read first, since a late entry may tell what is secret in an early one. */
export async function writeHar(parts: string[], destination: string, known?: Secrets): Promise<void> {
  const [head, pages]: [Record<string, unknown>, { title: string }[]] = [{}, []];
  const paths = ['version', 'creator', 'browser', 'pages', 'entries.*'].map((name) => `$.log.${name}`);
  for (const part of parts) {
    for await (const { key, value } of valuesOf(part, paths)) {
      if (typeof key !== 'string') known?.overhear(entrySecrets(value as HarEntry));
      else if (key === 'pages') pages.push(...(value as typeof pages));
      else head[key] = value;
    }
  }
  const secrets = known?.forFiles();
  if (secrets) for (const page of pages) page.title = secrets.redact(page.title);
  async function* content(): AsyncGenerator<Buffer> {
    yield Buffer.from(`{"log":${JSON.stringify({ ...head, pages }).slice(0, -1)},"entries":[`);
    let separator = '\n';
    for await (const entry of inOrder(parts)) {
      if (secrets) hideInEntry(entry, secrets);
      yield Buffer.from(separator + JSON.stringify(entry));
      separator = ',\n';
    }
    yield Buffer.from('\n]}}\n');
  }
  if (isZipName(destination)) await writeZip(destination, [{ name: 'har.har', content: content() }]);
  else await pipeline(content(), createWriteStream(destination));
}
