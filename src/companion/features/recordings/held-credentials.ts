import type { Request } from 'playwright-core';
import { bodySecrets, cookieSecrets, headerSecrets, urlSecrets } from '../../../artifacts/credentials';
import type { Named } from '../../../artifacts/secret-names';
import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { within } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';

const LIMIT_MS = 1000;
const MOST_REQUESTS = 200;
const LARGEST_BODY = 1024 * 1024;

async function readRequest(request: Request, found: Named[]): Promise<void> {
  found.push(...urlSecrets(request.url()), ...bodySecrets(request.postData()?.slice(0, LARGEST_BODY) ?? '', true));
  const response = request.existingResponse();
  for (const headers of [request.headers(), response?.headers() ?? {}])
    found.push(...Object.entries(headers).flatMap(([name, value]) => headerSecrets({ name, value })));
  if (!response) return;
  found.push(...(await response.headersArray()).flatMap(headerSecrets));
  if (!/json/.test(response.headers()['content-type'] ?? '')) return;
  if ((await request.sizes()).responseBodySize <= LARGEST_BODY) found.push(...bodySecrets(await response.text()));
}

/** The cookies, tokens and passwords that the browser holds now. It is asked only after a failure. */
export async function heldCredentials({ session }: Task): Promise<Verdict<Named[]>> {
  const found: Named[] = [];
  const requests = session.journal.requests
    .map(({ request }) => request)
    .filter((request) => ['document', 'fetch', 'xhr'].includes(request.resourceType()));
  const readings = [
    ...[...session.contexts].map(async (context) => found.push(...(await context.cookies()).flatMap(cookieSecrets))),
    ...session.tabs.map(async ({ page }) => {
      const held = await callIn(page.mainFrame(), 'heldByPage');
      for (const password of held.passwords) found.push(['PASSWORD', password]);
      for (const text of held.stored) found.push(...bodySecrets(text));
    }),
    ...requests.slice(-MOST_REQUESTS).map((request) => readRequest(request, found)),
  ];
  await within(LIMIT_MS, Promise.all(readings.map((reading) => reading.catch(ignore))));
  return happened([...new Map(found.map((secret) => [secret[1], secret] as const).reverse()).values()]);
}
