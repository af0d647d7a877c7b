import type { BrowserOptions } from '../../protocol/launch';
import { toUrl } from '../../syntax/url';
import { urlPattern } from '../../syntax/url-pattern';
import { Failure } from '../../system/errors';
import type { BrowserScope } from './scope';

const HTTP = /^https?:\/\//i;

/** A path is relative to the base URL, or else to the current page. */
export async function requestUrl(scope: BrowserScope, typed: string): Promise<string> {
  const { cwd } = scope.invocation;
  const base = HTTP.test(typed) ? typed : (scope.invocation.baseUrl ?? (await scope.page('getUrl')));
  const baseUrl = HTTP.test(base) && URL.canParse(base) ? base : undefined;
  const isPath = /^(\.{0,2}\/|\?|[\w-]+(\/|\?|$))/.test(typed) && !/^localhost\b/i.test(typed);
  if (isPath && !baseUrl)
    throw new Failure(
      'usage',
      `${typed} is a path, and there is no site that it could be on. Give the whole URL, navigate to the site first, or use --base-url in a flow.`,
    );
  const url = isPath && URL.canParse(typed, baseUrl) ? new URL(typed, baseUrl).href : toUrl(typed, { cwd, baseUrl });
  if (!HTTP.test(url)) throw new Failure('usage', `request takes an http or https URL; got ${JSON.stringify(typed)}.`);
  refuseBlockedOrigin(new URL(url).origin, scope.state.options);
  return url;
}

/** The server applies these rules only to what pages ask for. */
function refuseBlockedOrigin(origin: string, { allowedOrigins, blockedOrigins }: BrowserOptions): void {
  const covers = (rule: string): boolean => {
    const glob = !rule.includes('://') ? `*://${rule}` : URL.canParse(rule) ? new URL(rule).origin : rule;
    return urlPattern(`${glob}/**`).test(`${origin}/`);
  };
  const lists = (rules: string): boolean => rules.split(';').some((rule) => covers(rule.trim()));
  if (blockedOrigins && lists(blockedOrigins))
    throw new Failure('network', `${origin} is among the session's --blocked-origins.`);
  if (allowedOrigins && !lists(allowedOrigins))
    throw new Failure('network', `${origin} is not among the session's --allowed-origins.`);
}
