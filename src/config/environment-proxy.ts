export const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'all_proxy'];

export interface EnvironmentProxy {
  /** For Playwright, which answers the proxy's challenge. */
  settings: { server: string; username: string; password: string; bypass: string };
  /** For Chromium, which can have a proxy for each scheme, or none for one of them. */
  rules: string;
  notes: string[];
}

export function proxyVariable(name: string, env = process.env): string | undefined {
  return (env[name] ?? env[name.toUpperCase()])?.trim() || undefined;
}

function proxyUrl(word: string | undefined): URL | undefined {
  const full = word?.includes('://') ? word : `http://${word}`;
  return word && URL.canParse(full) ? new URL(full) : undefined;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The browser reads these variables itself, but not a login in them. So only a proxy with a login is given to it. */
export function environmentProxy(env = process.env): EnvironmentProxy | undefined {
  const proxies = ['https', 'http'].flatMap((scheme) => {
    const url = proxyUrl(proxyVariable(`${scheme}_proxy`, env) ?? proxyVariable('all_proxy', env));
    return url ? [{ scheme, url, server: `${url.protocol}//${url.host}` }] : [];
  });
  // Chromium cannot log in to a SOCKS proxy, and Playwright refuses to start with such a login.
  const [first, second] = proxies.filter(({ url }) => (url.username || url.password) && /^https?:$/.test(url.protocol));
  const direct = (proxyVariable('no_proxy', env) ?? '').split(/[\s,]+/).filter(Boolean);
  if (!first || direct.includes('*')) return undefined;
  const { username, password } = first.url;
  // In no_proxy a domain stands for its subdomains too. Loopback is direct, as it is with no login.
  const bypass = direct.flatMap((host) => (/^[a-z][\w.-]*(:\d+)?$/i.test(host) ? [host, `.${host}`] : host));
  const differ = second && (second.url.username !== username || second.url.password !== password);
  return {
    settings: {
      server: first.server,
      username: decoded(username),
      password: decoded(password),
      bypass: [...bypass, 'localhost', '127.0.0.1', '[::1]'].join(),
    },
    rules: proxies.map(({ scheme, server }) => `${scheme}=${server}`).join(';'),
    notes: differ ? ['The browser can have only one login for its proxies, so it uses that of https_proxy.'] : [],
  };
}
