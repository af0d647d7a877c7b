import { writeFile } from 'node:fs/promises';
import type { Request } from 'playwright-core';
import type { RequestInfo } from '../../protocol/effects';
import { Failure, messageOf } from '../../system/errors';
import type { MessageEntry } from '../state/journal';
import { describeRequest } from '../state/request-info';
import type { Task } from '../state/task';

export * from './effects';

type Headers = Record<string, string>;

export function messages({ session, tab }: Task, { all }: { all?: boolean }): Omit<MessageEntry, 'index' | 'tabId'>[] {
  return session.journal.messages
    .filter((entry) => all || (entry.tabId === tab.id && entry.index >= tab.document.firstMessage))
    .map(({ index, tabId, ...message }) => message);
}

export function requests({ session, tab }: Task, { all }: { all?: boolean }): RequestInfo[] {
  return session.journal.requests
    .filter((entry) => all || (entry.tabId === tab.id && entry.index >= tab.document.firstRequest))
    .map(({ index, request }) => describeRequest(index, request));
}

function requestAt(task: Task, index: number): Request {
  const entry = task.session.journal.requests.find((each) => each.index === index);
  if (!entry) throw new Failure('not-found', `There is no request ${index}. \`browsecli requests\` lists them.`);
  return entry.request;
}

export function requestDetails(
  task: Task,
  { index }: { index: number },
): RequestInfo & { requestHeaders: Headers; responseHeaders: Headers } {
  const request = requestAt(task, index);
  return {
    ...describeRequest(index, request),
    requestHeaders: request.headers(),
    responseHeaders: request.existingResponse()?.headers() ?? {},
  };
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
): Promise<void> {
  const request = requestAt(task, args.index);
  const response = request.existingResponse();
  const body =
    args.of === 'request'
      ? request.postDataBuffer()
      : response && (await task.limit(response.body().catch(explainEviction)));
  if (!body) throw new Failure('not-found', `Request ${args.index} has no ${args.of} body.`);
  await writeFile(args.path, body);
}
