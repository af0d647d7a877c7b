import { toUrl } from '../../../syntax/url';
import { Failure } from '../../../system/errors';
import type { BrowserScope } from '../../command-support/scope';

const HTTP = /^https?:\/\//i;

/** A path is relative to the base URL, or else to the current page. */
export async function requestUrl(scope: BrowserScope, typed: string): Promise<{ url: string; namesOrigin: boolean }> {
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
  return { url, namesOrigin: !isPath };
}
