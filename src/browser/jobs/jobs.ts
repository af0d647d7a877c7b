import type { PixelPair, PixelVerdict } from '../../artifacts/images';
import { placeTags } from '../../artifacts/tag-places';
import { withAncestors } from '../../syntax/snapshot-lines';
import { searchSnapshot } from '../../syntax/snapshot-search';
import { matchWithin } from '../../system/patterns';
import type { Source, Wanted } from '../markdown/page';

interface Search {
  snapshot: string;
  wanted: string | RegExp;
  /** The pattern as the user wrote it. */
  regex?: string;
  timeoutMs: number;
  maxResults?: number;
  context?: number;
}

/** Work whose time grows with the page. Each job takes and gives plain data, so that it can run in a thread. */
export const JOBS = {
  textsOfPage: async (source: Source) => (await import('../markdown/page')).textsOfPage(source),
  readPage: async (source: Source, wanted: Wanted) => (await import('../markdown/page')).readPage(source, wanted),
  placeTags,

  find({ snapshot, wanted, regex, timeoutMs, maxResults, context }: Search): { count: number; tree: string } {
    const lines = snapshot.split('\n');
    const hits = matchWithin(timeoutMs, [regex], () => searchSnapshot(lines, wanted));
    const shown = [...new Set(hits.slice(0, maxResults).flat())].sort((a, b) => a - b);
    return { count: hits.length, tree: withAncestors(lines, shown, context).join('\n') };
  },

  async comparePixels({ expected, actual, width, height }: PixelPair): Promise<PixelVerdict> {
    const { default: pixelmatch } = await import('pixelmatch');
    const diff = new Uint8Array(width * height * 4);
    return { pixels: pixelmatch(expected, actual, diff, width, height, { threshold: 0.05 }), diff };
  },
};

export type Jobs = typeof JOBS;

export async function callJob(name: keyof Jobs, args: unknown[]): Promise<unknown> {
  return await (JOBS[name] as (...given: unknown[]) => unknown)(...args);
}
