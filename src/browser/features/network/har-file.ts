import { Failure } from '../../../system/errors';
import { parseJson, readTextFile } from '../../../system/text-file';
import { requireRegularFile } from '../../command-support/regular-file';

const LARGEST_HAR = 256 * 1024 * 1024;

interface Entry {
  request?: { method?: string; url?: string; headers?: unknown; postData?: { text?: string } };
  response?: { status?: number; headers?: unknown; content?: { text?: string } };
}

/** Refuses what is not a HAR file, and gives notes on where its replay would differ from the recording. */
export function inspectHar(path: string, urls: RegExp): string[] {
  requireRegularFile(path, LARGEST_HAR);
  if (path.endsWith('.zip')) return [];
  const har = parseJson(readTextFile(path, LARGEST_HAR), path) as { log?: { entries?: (Entry | null)[] } } | null;
  const entries = har?.log?.entries;
  if (!Array.isArray(entries) || !entries.every((entry) => typeof entry?.request?.url === 'string' && entry.response))
    throw new Failure('usage', `${path} is not a HAR file: it needs log.entries, each with a request and a response.`);
  const answers = new Map<string, string>();
  const [varying, unanswered] = [new Set<string>(), new Set<string>()];
  for (const { request = {}, response = {} } of entries as Entry[]) {
    if (!urls.test(request.url!)) continue;
    const name = `${request.method} ${request.url}`;
    // Playwright tells requests apart by their body only for POST.
    const key = `${name} ${request.method === 'POST' ? request.postData?.text : ''}`;
    const answer = `${response.status} ${response.content?.text}`;
    if ((answers.get(key) ?? answer) !== answer) varying.add(name);
    if (response.status === -1) unanswered.add(name);
    answers.set(key, answer);
  }
  const some = ([first, ...rest]: Set<string>): string =>
    `${first}${rest.length > 0 ? ` and ${rest.length} more` : ''}`;
  return [
    answers.size === 0 && `${path} has no request that matches the pattern, so all that match it will fail.`,
    varying.size > 0 && `${path} has different answers to ${some(varying)}. The same one is given each time.`,
    unanswered.size > 0 && `${path} has no answer to ${some(unanswered)}, which will stay unanswered.`,
  ].filter((note) => note !== false);
}
