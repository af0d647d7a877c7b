import type { Support } from './writer';

/** Playwright would send a call's headers on to wherever it is redirected. */
export const OWN_ORIGIN_FETCH: Support = {
  top: `// Follows redirects, and keeps the call's headers from other origins.
async function fetchWithinOrigin(request, url, options) {
  const only = (pattern) => Object.fromEntries(Object.entries(options.headers).filter(([name]) => pattern.test(name)));
  for (let hops = 0; hops <= 20; hops++) {
    const response = await request.fetch(url, { ...options, maxRedirects: 0 });
    const [status, { location }] = [response.status(), response.headers()];
    if (!location || ![301, 302, 303, 307, 308].includes(status)) return response;
    url = new URL(location, response.url()).href;
    const stays = new URL(url).origin === new URL(response.url()).origin;
    const harmless = /^(accept(-\\w+)?|content-(type|encoding|language)|range|user-agent)$/i;
    options = { ...options, headers: only(stays ? /^(?!(cookie|host)$)/i : harmless) };
    if (status === 303 ? options.method !== 'HEAD' : status < 303 && options.method === 'POST') {
      options = { ...options, method: 'GET', headers: only(/^(?!content-)/i) };
      delete options.data;
    }
  }
  throw new Error('Too many redirects');
}`,
};
