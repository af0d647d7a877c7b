import { readFile, writeFile } from 'node:fs/promises';
import type { APIResponse } from 'playwright-core';
import { proxyFor } from '../../../config/environment-proxy';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { isTimeout, plainMessage } from '../../playwright/errors';
import { asTheBrowser } from '../../playwright/request-hosts';
import type { Task } from '../../session/task';
import { followRedirects, type Outgoing } from './follow-redirects';

export interface HttpCall {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: string;
  bodyFile?: string;
  follows: boolean;
  /** Whether the user wrote the URL's origin, which a path on the current page leaves to the page. */
  namesOrigin: boolean;
  /** Whether the browser goes by `http_proxy` and the like. */
  inheritsProxy: boolean;
  /** The answer's body goes to this file, as it may be large or binary. */
  saveAs: string;
}

export interface HttpAnswer {
  url: string;
  status: number;
  contentType: string;
  bytes: number;
}

function send(task: Task, call: HttpCall, { url, ...hop }: Outgoing): Promise<APIResponse> {
  const { request } = task.page;
  const way = { url: new URL(url), proxy: call.inheritsProxy ? proxyFor(new URL(url)) : undefined };
  return asTheBrowser(request, way, () =>
    request.fetch(url, { ...hop, maxRedirects: 0, ...task.limits('other') }),
  ).catch((error: unknown) => {
    if (isTimeout(error)) throw task.timedOut('other', `${call.method} ${call.url} did not finish`);
    const through = way.proxy ? ` through the proxy ${way.proxy.host}` : '';
    throw new Failure('network', `${hop.method} ${url} failed${through}: ${plainMessage(error)}.`);
  });
}

export async function httpRequest(task: Task, call: HttpCall): Promise<Verdict<HttpAnswer>> {
  const { method, url, headers = {}, body, bodyFile, follows } = call;
  const { origins } = task.session;
  if (task.session.emulation.offline)
    throw new Failure('network', 'The session is offline. `browsecli network-state-set online` ends that.');
  // Playwright would put quotes around a string that is sent as JSON and does not parse.
  const data = bodyFile ? await readFile(bodyFile) : body === undefined ? undefined : Buffer.from(body);
  if (call.namesOrigin) await task.limit(origins.name(url));
  const { response, heldBack } = await followRedirects(
    { method, url, headers, data },
    { policy: origins.policy, follows },
    (hop) => send(task, call, hop),
  );
  if (heldBack) task.note(heldBack);
  try {
    const bytes = await task.limit(response.body());
    await task.limit(writeFile(call.saveAs, bytes));
    const contentType = response.headers()['content-type'] ?? '';
    return happened({ url: response.url(), status: response.status(), contentType, bytes: bytes.length });
  } finally {
    await response.dispose().catch(ignore);
  }
}
