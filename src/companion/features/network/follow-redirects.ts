import type { APIResponse } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { webOrigin } from '../../../syntax/origins';
import { Failure } from '../../../system/errors';
import type { OriginPolicy } from '../../origins/origin-policy';

const REDIRECTS = [301, 302, 303, 307, 308];
/** These describe the body or the answer that is wanted, and say nothing of who asks. */
const HARMLESS_HEADER = /^(accept(-\w+)?|content-(type|encoding|language)|range|user-agent)$/i;

export interface Outgoing {
  method: string;
  url: string;
  headers: Record<string, string>;
  data?: Buffer;
}

/** Makes a call one hop at a time, so that each is held to the policy. `heldBack` may explain the last answer. */
export async function followRedirects(
  first: Outgoing,
  { policy, follows }: { policy: OriginPolicy; follows: boolean },
  send: (hop: Outgoing) => Promise<APIResponse>,
): Promise<{ response: APIResponse; heldBack?: string }> {
  let hop = first;
  for (let count = 0; count <= LIMITS.redirects; count++) {
    const refusal = policy.refusal(hop.url);
    if (refusal) throw new Failure('network', count ? `${first.url} redirects, and ${refusal}` : refusal);
    const isHome = webOrigin(hop.url) === webOrigin(first.url) || policy.lists(hop.url);
    const own = isHome ? hop.headers : only(hop.headers, (name) => HARMLESS_HEADER.test(name));
    const response = await send({ ...hop, headers: { ...policy.headersFor(hop.url), ...own } });
    const { location } = response.headers();
    const status = response.status();
    if (!follows || !location || !REDIRECTS.includes(status)) {
      const dropped = Object.keys(hop.headers).filter((name) => !(name in own));
      const also = dropped.length > 0 ? [`this call's ${dropped.join(', ')}`] : [];
      return { response, heldBack: policy.heldBack(hop.url, status, also) };
    }
    await response.dispose();
    hop = nextHop(hop, status, Buffer.from(location, 'latin1').toString());
  }
  throw new Failure('network', `${first.method} ${first.url} was redirected more than ${LIMITS.redirects} times.`);
}

function nextHop(hop: Outgoing, status: number, location: string): Outgoing {
  const url = URL.canParse(location, hop.url) ? new URL(location, hop.url).href : '';
  if (!/^https?:/.test(url))
    throw new Failure('network', `${hop.url} redirects to ${JSON.stringify(location)}, which is no http or https URL.`);
  // A Cookie header would hide the cookies that the redirect has set.
  const headers = only(hop.headers, (name) => !/^(cookie|host)$/i.test(name));
  const becomesGet = status === 303 ? !['GET', 'HEAD'].includes(hop.method) : status < 303 && hop.method === 'POST';
  if (!becomesGet) return { ...hop, url, headers };
  return { method: 'GET', url, headers: only(headers, (name) => !/^content-/i.test(name)) };
}

function only(headers: Record<string, string>, keeps: (name: string) => boolean): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => keeps(name)));
}
