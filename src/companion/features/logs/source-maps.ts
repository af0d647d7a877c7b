import type { TraceMap } from '@jridgewell/trace-mapping';
import { LIMITS } from '../../../protocol/limits';
import { packageOf, type StackFrame } from '../../../syntax/stack';
import { ignore } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import type { Thrown } from '../../journal/journal';
import type { Task } from '../../session/task';
import { fetchFromOrigin, type Fetched } from './own-origin';

/** Where a script names its map, and where it begins in its file, counting from 0. */
interface MapLink {
  address?: string;
  line: number;
  column: number;
}

/** Turns the frames of stacks into places in the sources, for one command. A frame with no good map stays as it is. */
export class SourceMaps {
  private readonly until = performance.now() + LIMITS.sourceMapsMs;
  private readonly files = new Map<string, Promise<unknown>>();

  constructor(private readonly task: Task) {}

  resolve(thrown: Thrown, frames = thrown.frames): Promise<StackFrame[]> {
    this.task.allow(LIMITS.sourceMapsMs);
    return Promise.all(
      frames.map(async (frame) => {
        const found = await within(this.until - performance.now(), this.original(thrown, frame).catch(ignore));
        if (found === TIMED_OUT)
          this.task.note(`A source map did not load within ${LIMITS.sourceMapsMs / 1000}s, so its frames are plain.`);
        if (found !== TIMED_OUT && found) return found;
        const { host } = URL.canParse(frame.url) ? new URL(frame.url) : { host: '' };
        const isForeign = host !== '' && host !== new URL(thrown.pageUrl).host;
        return { ...frame, library: packageOf(frame.url) ?? (isForeign ? host : undefined) };
      }),
    );
  }

  /** The first frame that is the app's own, or else the first. */
  async culprit(thrown: Thrown): Promise<StackFrame | undefined> {
    const frames = await this.resolve(thrown);
    return frames.find(({ library }) => !library) ?? frames[0];
  }

  private async original(thrown: Thrown, frame: StackFrame): Promise<StackFrame | undefined> {
    const script = await this.once(`script ${thrown.pageUrl} ${frame.url}`, () => this.script(thrown, frame.url));
    const link = script && linkIn(script, frame);
    if (!link?.address) return undefined;
    const key = `map ${thrown.pageUrl} ${frame.url} ${link.line} ${link.column}`;
    const map = await this.once(key, () => this.map(thrown, link.address!, script!.url));
    if (!map) return undefined;
    const { isIgnored, originalPositionFor } = await import('@jridgewell/trace-mapping');
    const line = frame.line - link.line;
    const found = originalPositionFor(map, { line, column: frame.column - 1 - (line === 1 ? link.column : 0) });
    if (!found.source) return undefined;
    const url = shortName(found.source, frame.url);
    const library = packageOf(found.source) ?? (isIgnored(map, found.source) ? url : undefined);
    return { name: frame.name, url, line: found.line, column: found.column + 1, library };
  }

  private once<Value>(key: string, load: () => Promise<Value>): Promise<Value | undefined> {
    if (!this.files.has(key) && this.files.size < LIMITS.sourceMapFiles) this.files.set(key, load());
    return Promise.resolve(this.files.get(key) as Promise<Value> | undefined);
  }

  /** The text that the page was given, if the browser still has it. A document is never asked for twice. */
  private async script(thrown: Thrown, url: string): Promise<(Fetched & { isDocument?: boolean }) | undefined> {
    const { request } =
      this.task.session.journal.requests.findLast(
        (entry) => entry.index <= thrown.lastRequest && entry.request.url() === url.split('#')[0],
      ) ?? {};
    const response = request?.existingResponse();
    const body = await response?.body().catch(ignore);
    const isDocument = request?.resourceType() === 'document';
    if (body)
      return body.length > LIMITS.sourceMapBytes
        ? undefined
        : { url, text: body.toString(), headers: response!.headers(), isDocument };
    const isScript = request ? request.resourceType() === 'script' : /\.[cm]?[jt]sx?(\?|$)/.test(url);
    return isScript ? this.fetch(thrown, url) : undefined;
  }

  private async map(thrown: Thrown, address: string, base: string): Promise<TraceMap | undefined> {
    const file = address.startsWith('data:')
      ? { url: base, text: await (await fetch(address)).text() }
      : await this.fetch(thrown, new URL(address, base).href);
    if (!file) return undefined;
    const { FlattenMap } = await import('@jridgewell/trace-mapping');
    // A server may begin with )]}' to keep JSON from running as a script.
    return new FlattenMap(file.text.replace(/^\uFEFF?(\)\]\}'.*\n)?/, ''), file.url);
  }

  private async fetch({ context, pageUrl }: Thrown, url: string): Promise<Fetched | undefined> {
    // The later end leaves it to `resolve` to say that the time is up.
    return this.task.session.emulation.offline ? undefined : fetchFromOrigin(context, pageUrl, url, this.until + 100);
  }
}

function linkIn(
  { text, headers, isDocument }: Fetched & { isDocument?: boolean },
  frame: StackFrame,
): MapLink | undefined {
  if (!isDocument)
    return { address: headers.sourcemap ?? headers['x-sourcemap'] ?? commentIn(text), line: 0, column: 0 };
  let lineStart = 0;
  for (let line = 1; line < frame.line; line++)
    if ((lineStart = text.indexOf('\n', lineStart) + 1) === 0) return undefined;
  const at = lineStart + frame.column - 1;
  for (const tag of text.matchAll(/<script\b[^>]{0,2000}>/gi)) {
    const start = tag.index + tag[0].length;
    if (start > at) break;
    const length = text.slice(start).search(/<\/script/i);
    if (at > start + length) continue;
    const lines = text.slice(0, start).split('\n');
    return {
      address: commentIn(text.slice(start, start + length)),
      line: lines.length - 1,
      column: lines.at(-1)!.length,
    };
  }
  return undefined;
}

function commentIn(script: string): string | undefined {
  const at = script.lastIndexOf(' sourceMappingURL=');
  return at < 3 ? undefined : /^\/[/*][#@] sourceMappingURL=([^\s*]+)/.exec(script.slice(at - 3))?.[1];
}

/** A source as its project names it, with no origin and no bundler's scheme. */
function shortName(source: string, scriptUrl: string): string {
  const root = `${new URL(scriptUrl).origin}/`;
  return source.startsWith(root) ? source.slice(root.length) : source.replace(/^webpack:\/\/[^/]*\/(\.\/)?/, '');
}
