import { readFile } from 'node:fs/promises';
import type { RouteEffect } from '../../../syntax/route-rule';
import type { Answer, Hop } from '../../../protocol/hops';

/** What Playwright's `fulfill` would make of a mock, for a hop at which it cannot be called. */
export async function mockAnswer(response: NonNullable<RouteEffect['response']>, file?: string): Promise<Answer> {
  const body = file ? await readFile(file) : Buffer.from(response.body ?? '');
  const { lookup } = (await import('mime-types')).default;
  const type = response.contentType || (file && (lookup(file) || 'application/octet-stream'));
  const all = { 'content-length': String(body.length), ...response.headers, ...(type && { 'content-type': type }) };
  const headers = Object.entries(all).flatMap(([name, lines]) => lines.split('\n').map((value) => ({ name, value })));
  return { status: response.status, headers, body };
}

/** A page of another origin may read a mock, unless that has a header of its own to say who may. */
export function readableBy(hop: Hop, answer: Answer): Answer {
  const origin = Object.entries(hop.headers).find(([name]) => /^origin$/i.test(name))?.[1];
  if (!origin || answer.headers.some(({ name }) => /^access-control-allow-origin$/i.test(name))) return answer;
  const allowing = [
    { name: 'access-control-allow-origin', value: origin },
    { name: 'access-control-allow-credentials', value: 'true' },
  ];
  return { ...answer, headers: [...answer.headers, ...allowing] };
}
