import { parse } from 'dotenv';
import type { Secrets } from '../artifacts/secrets';
import { dashed } from '../commands/spec';
import { formatDuration } from '../system/duration';
import type { BrowserOptions } from '../protocol/launch';
import { readTextFile } from '../system/text-file';
import { readServerConfig } from './server-config';
import { parseHeaders } from './start-options';

const LARGEST_SECRETS_FILE = 1024 * 1024;
const MASK = '***';
const URL_PASSWORD = /^((?:\w+:\/\/)?[^:/@]*:)(?!\/\/)(.*)(?=@)/s;
/** Other headers' values, such as a language, are ordinary words that a page may show too. */
const SECRET_HEADER = /auth|token|key|secret|cookie|pass|session/i;

function masked(name: string, value: string): string {
  if (name === 'header' || name === 'cdpHeader') return value.replace(/:.*/s, `: ${MASK}`);
  if (name === 'httpCredentials') return value.replace(/:.*/s, `:${MASK}`);
  if (name !== 'proxyServer' && name !== 'cdpEndpoint' && name !== 'endpoint') return value;
  return value.replace(URL_PASSWORD, `$1${MASK}`).replace(/([?&][^=&]+=)[^&]*/g, `$1${MASK}`);
}

/** Options as a command line that is safe to show. */
export function shownOptions(options: BrowserOptions): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (name === 'headless') return value ? '--headless' : '--headed';
    if (typeof value === 'boolean') return `--${value ? '' : 'no-'}${dashed(name)}`;
    const words = name === 'idleTimeout' ? [formatDuration(value as number)] : [value ?? []].flat();
    return words.flatMap((word) => [`--${dashed(name)}`, masked(name, String(word))]);
  });
}

export function hideSecretsOf(options: BrowserOptions, secrets: Secrets): void {
  const config = options.config ? readServerConfig(options.config as string) : {};
  const named = options.secrets ? parse(readTextFile(options.secrets as string, LARGEST_SECRETS_FILE, 'config')) : {};
  for (const [name, value] of Object.entries({ ...config.secrets, ...named }))
    secrets.add(name, value, { expands: true });
  const { launchOptions, contextOptions, cdpHeaders, remoteHeaders } = config.browser ?? {};
  for (const url of [options.proxyServer, options.cdpEndpoint, options.endpoint]) {
    const password = URL_PASSWORD.exec(String(url ?? ''))?.[2] ?? '';
    for (const spelling of [unescape(password), password]) secrets.add('URL_PASSWORD', spelling);
    for (const [, value] of String(url ?? '').matchAll(/[?&][^=&]*(?:token|key)[^=&]*=([^&]+)/gi))
      secrets.add('URL_TOKEN', value!);
  }
  secrets.add('HTTP_PASSWORD', String(options.httpCredentials ?? '').replace(/^[^:]*:/, ''));
  for (const holder of [launchOptions?.proxy, contextOptions?.proxy, contextOptions?.httpCredentials])
    secrets.add('PASSWORD', holder?.password ?? '');
  const headers = {
    ...cdpHeaders,
    ...remoteHeaders,
    ...contextOptions?.extraHTTPHeaders,
    ...parseHeaders(options.header),
    ...parseHeaders(options.cdpHeader),
  };
  for (const [name, value] of Object.entries(headers))
    if (SECRET_HEADER.test(name)) secrets.add(name.toUpperCase(), value);
  if (options.redactUrlParams) secrets.hideUrlParameters(String(options.redactUrlParams).split(/\s*,\s*/));
}
