import { isUtf8 } from 'node:buffer';
import { writeFile } from 'node:fs/promises';
import type { Request } from 'playwright-core';
import type { RequestInfo } from '../../../protocol/effects';
import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import type { StackFrame } from '../../../syntax/stack';
import { Failure, messageOf } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import type { MessageEntry } from '../../journal/journal';
import { describeRequest } from '../../journal/requests';
import type { Task } from '../../session/task';
import { SourceMaps } from './source-maps';

type Headers = Record<string, string>;

type Message = Omit<MessageEntry, 'tabId' | 'thrown' | 'cleared'>;

const LONGEST_BODY_SENT = 100_000;

/** `first` is the number of the first entry that was asked for. */
function noteDropped(session: Task['session'], of: 'messages' | 'requests', first: number): void {
  if ((session.journal[of][0]?.index ?? 0) > Math.max(first, 1))
    session.note(`Only the last ${LIMITS.logEntries} ${of} of the session are kept, so earlier ones may be missing.`);
}

export function messages({ session, tab }: Task, { all }: { all?: boolean }): Verdict<Message[]> {
  noteDropped(session, 'messages', all ? 1 : tab.document.firstMessage);
  return happened(
    session.journal.messages
      .filter(
        (entry) => !entry.cleared && (all || (entry.tabId === tab.id && entry.index >= tab.document.firstMessage)),
      )
      .map(({ tabId, thrown, cleared, ...message }) => message),
  );
}

/** The stacks of those of these messages that have one, by index. */
export async function stacks(
  task: Task,
  { indexes }: { indexes: number[] },
): Promise<Verdict<Record<number, StackFrame[]>>> {
  const [maps, wanted] = [new SourceMaps(task), new Set(indexes)];
  const found = task.session.journal.messages
    .filter(({ index, thrown }) => thrown && wanted.has(index))
    .map(async ({ index, thrown }) => [index, await maps.resolve(thrown!)] as const);
  return happened(Object.fromEntries(await Promise.all(found)));
}

export function requests({ session, tab }: Task, { all }: { all?: boolean }): Verdict<RequestInfo[]> {
  noteDropped(session, 'requests', all ? 1 : tab.document.firstRequest);
  return happened(
    session.journal.requests
      .filter(
        (entry) => !entry.cleared && (all || (entry.tabId === tab.id && entry.index >= tab.document.firstRequest)),
      )
      .map(({ index, request }) => describeRequest(index, request)),
  );
}

/** The requests and the errors of all tabs since a time of the wall clock, each with its own. */
export function loggedSince(
  { session: { journal } }: Task,
  { since }: { since: number },
): Verdict<{ requests: (RequestInfo & { time: number })[]; errors: { time: number; type: string; text: string }[] }> {
  return happened({
    requests: journal.requests
      .filter(({ time }) => time >= since)
      .map(({ index, request, time }) => ({ ...describeRequest(index, request), time })),
    errors: journal.messages
      .filter(({ level, time }) => level === 'error' && Date.parse(time) >= since)
      .map(({ time, type, text }) => ({ time: Date.parse(time), type, text })),
  });
}

export function clearLog({ session }: Task, args: { of: 'messages' | 'requests'; indexes: number[] }): Verdict {
  const indexes = new Set(args.indexes);
  for (const entry of session.journal[args.of]) if (indexes.has(entry.index)) entry.cleared = true;
  return happened();
}

/** The start of each body as text, or a remark in brackets. A body that does not exist is left out. */
export async function bodyTexts(
  task: Task,
  { index }: { index: number },
): Promise<Verdict<{ requestBody?: string; responseBody?: string }>> {
  const request = requestAt(task, index);
  const asText = (body: Buffer | null): string | undefined => {
    if (!body?.length) return undefined;
    return isUtf8(body) && !body.includes(0)
      ? body.toString('utf8', 0, LONGEST_BODY_SENT)
      : `[${body.length} bytes, not text]`;
  };
  const received = request
    .existingResponse()
    ?.body()
    .then(asText, () => '[the browser no longer has the body]');
  const responseBody = await within(LIMITS.loggedBodyMs, Promise.resolve(received));
  return happened({
    requestBody: asText(request.postDataBuffer()),
    responseBody: responseBody === TIMED_OUT ? '[the body has not ended]' : responseBody,
  });
}

function requestAt(task: Task, index: number): Request {
  const entry = task.session.journal.requests.find((each) => each.index === index);
  if (!entry) throw new Failure('not-found', `There is no request ${index}. \`browsecli requests\` lists them.`);
  return entry.request;
}

export function requestDetails(
  task: Task,
  { index }: { index: number },
): Verdict<RequestInfo & { requestHeaders: Headers; responseHeaders: Headers }> {
  const request = requestAt(task, index);
  return happened({
    ...describeRequest(index, request),
    requestHeaders: request.headers(),
    responseHeaders: request.existingResponse()?.headers() ?? {},
  });
}

function explainEviction(error: unknown): never {
  if (!messageOf(error).includes('evicted from inspector cache')) throw error;
  throw new Failure(
    'tool-error',
    'The browser did not keep this body: it is too large, or later ones have pushed it out. Fetch it again with `browsecli eval` or `browsecli download`.',
  );
}

export async function saveBody(
  task: Task,
  args: { index: number; of: 'request' | 'response'; path: string },
): Promise<Verdict> {
  const request = requestAt(task, args.index);
  const response = request.existingResponse();
  const body =
    args.of === 'request'
      ? request.postDataBuffer()
      : response && (await task.limit(response.body().catch(explainEviction)));
  if (!body) throw new Failure('not-found', `Request ${args.index} has no ${args.of} body.`);
  await writeFile(args.path, body);
  return happened();
}
