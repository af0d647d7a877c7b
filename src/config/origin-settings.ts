import type { BrowserOptions } from '../protocol/launch';
import type { Login, OriginSettings } from '../protocol/origin-settings';
import { parseCredentialsOrigin } from '../syntax/origins';
import { parseHeaders } from './headers';
import { readServerConfig } from './server-config';

export function sessionOrigins(options: BrowserOptions): OriginSettings {
  const config = options.config ? readServerConfig(options.config) : {};
  return originSettings(options, config.browser?.contextOptions?.httpCredentials);
}

/** `configured` holds the logins of `--config`, which `--http-credentials` replaces. */
export function originSettings(options: BrowserOptions, configured?: Login | Login[]): OriginSettings {
  const [, username, password = ''] = /^([^:]*):(.*)$/s.exec(options.httpCredentials ?? '') ?? [];
  return {
    headers: parseHeaders(options.header),
    logins: username === undefined ? configured && [configured].flat() : [{ username, password }],
    credentialsOrigins: options.credentialsOrigin?.map(parseCredentialsOrigin),
    allowedOrigins: options.allowedOrigins,
    blockedOrigins: options.blockedOrigins,
  };
}
