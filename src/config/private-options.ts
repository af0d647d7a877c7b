import { isDeepStrictEqual } from 'node:util';
import type { Secrets } from '../artifacts/secrets';
import { dashed } from '../commands/spec';
import { formatDuration } from '../system/duration';
import type { BrowserOptions } from '../protocol/launch';
import { readServerConfig } from './server-config';
import { PROXY_VARIABLES, proxyVariable } from './environment-proxy';
import { parseHeaders } from './headers';
import { URL_PASSWORD } from './masks';
import { readSecretsFile } from './secrets-file';
import { startOptions } from './start-options';

/** Other headers' values, such as a language, are ordinary words that a page may show too. */
export const SECRET_HEADER = /auth|token|key|secret|cookie|pass|session/i;

/** Options as a command line that is safe to show. */
export function shownOptions(options: BrowserOptions): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (startOptions[name]?.ignored) return [];
    if (name === 'headless') return value ? '--headless' : '--headed';
    if (typeof value === 'boolean') return `--${value ? '' : 'no-'}${dashed(name)}`;
    const option = startOptions[name];
    const words =
      option?.param.kind === 'duration' && typeof value === 'number' ? [formatDuration(value)] : [value ?? []].flat();
    return words.flatMap((word) => [`--${dashed(name)}`, option?.mask?.(String(word)) ?? String(word)]);
  });
}

/** A line, safe to show, for each option in which a running session differs from what is asked for. */
export function optionDifferences(running: BrowserOptions, wanted: BrowserOptions): string[] {
  const shown = (options: BrowserOptions, name: string): string =>
    name in options ? shownOptions({ [name]: options[name] }).join(' ') : 'nothing';
  return Object.entries(startOptions)
    .filter(([name, { ignored }]) => !ignored && !isDeepStrictEqual(running[name], wanted[name]))
    .map(([name]) => `it has ${shown(running, name)}, and you gave ${shown(wanted, name)}`);
}

export function hideSecretsOf(options: BrowserOptions, secrets: Secrets): void {
  const config = options.config ? readServerConfig(options.config) : {};
  const named = options.secrets ? readSecretsFile(options.secrets) : {};
  for (const [name, value] of Object.entries({ ...config.secrets, ...named }))
    secrets.add(name, value, { expands: true });
  const { launchOptions, contextOptions, cdpHeaders, remoteHeaders, remoteEndpoint } = config.browser ?? {};
  const proxies = [options.proxyServer, ...PROXY_VARIABLES.map((name) => proxyVariable(name))];
  for (const url of [...proxies, options.cdpEndpoint, options.endpoint]) {
    const password = URL_PASSWORD.exec(url ?? '')?.[2] ?? '';
    for (const spelling of [unescape(password), password]) secrets.add('URL_PASSWORD', spelling);
    for (const [, value] of (url ?? '').matchAll(/[?&][^=&]*(?:token|key)[^=&]*=([^&]+)/gi))
      secrets.add('URL_TOKEN', value!);
  }
  secrets.add('HTTP_PASSWORD', (options.httpCredentials ?? '').replace(/^[^:]*:/, ''));
  for (const holder of [launchOptions?.proxy, contextOptions?.proxy, contextOptions?.httpCredentials])
    secrets.add('PASSWORD', holder?.password ?? '');
  const headers = {
    ...cdpHeaders,
    ...remoteHeaders,
    ...(typeof remoteEndpoint === 'object' && remoteEndpoint?.headers),
    ...contextOptions?.extraHTTPHeaders,
    ...parseHeaders(options.header),
    ...parseHeaders(options.cdpHeader),
  };
  for (const [name, value] of Object.entries(headers))
    if (SECRET_HEADER.test(name)) secrets.add(name.toUpperCase(), value);
  if (options.redactUrlParams) secrets.hideUrlParameters(options.redactUrlParams.split(/\s*,\s*/));
}
