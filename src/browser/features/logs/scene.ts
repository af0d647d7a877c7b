// What a flow's runner asks for when a line has failed.
import { STATUS_CODES } from 'node:http';
import { bodySecrets } from '../../../artifacts/credentials';
import { hideInLog } from '../../../artifacts/log-secrets';
import { integer } from '../../../commands/params';
import { hasFailed, wasCancelled, type RequestInfo } from '../../../protocol/effects';
import { LIMITS } from '../../../protocol/limits';
import { oneLine, type FileResult } from '../../../protocol/outcome';
import { withoutFrames } from '../../../syntax/stack';
import { ignore } from '../../../system/errors';
import { command } from '../../command-support/define';
import type { BrowserScope } from '../../command-support/scope';

const LONGEST_TEXT = 200;
/** A missing one of these spoils the looks, and seldom a check. */
const DECORATION = ['image', 'font', 'media', 'manifest', 'texttrack'];

export interface Sighting {
  /** By the wall clock. */
  time: number;
  text: string;
  /** A failure whose message has all of these has told of it already. */
  marks: string[];
  isServerFault?: boolean;
}

/** A page that has its answer and does not read the body, as after a 204 or a download, has met no fault. */
export function isFault(request: RequestInfo): boolean {
  return hasFailed(request) && !(wasCancelled(request.failure) && request.status !== null && request.status < 400);
}

export function faultLine({ method, url, status, failure }: RequestInfo): string {
  const why =
    status === null
      ? `${wasCancelled(failure) ? 'cancelled by the page: ' : ''}${failure}`
      : status < 400
        ? `the answer broke off: ${failure}`
        : (STATUS_CODES[status] ?? 'an error status');
  return `${status ?? 'failed'} ${method} ${url} (${why})`;
}

function latestOfEach<Entry extends { time: number }>(entries: Entry[], keyOf: (entry: Entry) => string): Entry[] {
  return [...new Map(entries.map((entry) => [keyOf(entry), entry])).values()].sort((a, b) => a.time - b.time);
}

async function sightingsSince(scope: BrowserScope, since: number): Promise<Sighting[]> {
  const logged = await scope.page('loggedSince', { since });
  const isServerFault = ({ status }: RequestInfo): boolean => status === null || status >= 500;
  const faults = logged.requests
    .filter((each) => isFault(each) && !(each.status === null && wasCancelled(each.failure)))
    .filter(({ url, type, status }) => !url.endsWith('/favicon.ico') && !(DECORATION.includes(type) && status! < 500));
  const requests = latestOfEach(faults, faultLine)
    // A crowd of 404s must not push the one 500 out.
    .sort((a, b) => Number((a.status ?? 0) >= 500) - Number((b.status ?? 0) >= 500))
    .slice(-LIMITS.troublesBesideAFailure);
  const bodies: string[] = [];
  for (const { index, status } of requests) {
    const { responseBody = '' } = (status ?? 0) >= 400 ? await scope.page('bodyTexts', { index }) : {};
    scope.secrets.overhear(bodySecrets(responseBody));
    // Neither a page of HTML nor a remark on a missing body says anything in one line.
    bodies.push(/^\s*(<|\[(the|\d+ bytes))/.test(responseBody) ? '' : responseBody);
  }
  await scope.page('heldCredentials').then((held) => scope.secrets.overhear(held), ignore);
  const secrets = scope.secrets.forFiles();
  // Secrets go before the cut, which could leave half of one.
  const short = (text: string): string => {
    const safe = hideInLog(secrets.redact(text)).trim().replace(/\s+/g, ' ');
    return oneLine(safe.length > LONGEST_TEXT ? `${safe.slice(0, LONGEST_TEXT).toWellFormed()}…` : safe);
  };
  const errors = latestOfEach(logged.errors, ({ text }) => text)
    .filter(({ text }) => !text.startsWith('Failed to load resource'))
    .slice(-LIMITS.troublesBesideAFailure);
  return [
    ...requests.map((request, at) => ({
      time: request.time,
      text: [faultLine({ ...request, url: short(request.url) }), short(bodies[at]!)].filter(Boolean).join(': '),
      marks: [secrets.redact(request.url), String(request.status ?? request.failure)],
      isServerFault: isServerFault(request),
    })),
    ...errors.map(({ time, type, text }) => ({
      time,
      text: `${type === 'uncaught' ? 'uncaught' : 'console error:'} ${short(withoutFrames(text))}`,
      marks: [secrets.redact(text.split('\n')[0]!)],
    })),
  ].sort((a, b) => a.time - b.time);
}

export const sceneCommands = [
  command({
    name: ':scene',
    summary: "Give the latest failed requests and the page's errors",
    need: 'ignores',
    params: { since: integer('MS', 'a time of the wall clock', 0) },
    run: async (scope, { since = 0 }) => ({ result: await sightingsSince(scope, since), verbatim: true }),
  }),
  command({
    name: ':picture',
    summary: 'Take a screenshot of the page as it is, and give its path',
    need: 'ignores',
    params: {},
    async run(scope) {
      const spec = { ...scope.commands.get('screenshot')!, recorded: false, need: 'ignores' as const };
      const filename = scope.files.prepare({ kind: 'screenshot', suffix: '.png' });
      const { result } = await scope.run(spec, { now: true, filename });
      return { result: (result as FileResult).path, verbatim: true };
    },
  }),
];
