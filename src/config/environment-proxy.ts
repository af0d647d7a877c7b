import { BlockList, isIP } from 'node:net';

const ALWAYS_DIRECT = ['localhost', '127.0.0.0/8', '::1', '169.254.0.0/16', 'fe80::/10'];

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

/** The proxy that the browser takes from the environment for this URL. */
export function proxyFor(url: URL, env = process.env): URL | undefined {
  const direct = [...ALWAYS_DIRECT, ...(proxyVariable('no_proxy', env) ?? '').split(/[\s,]+/).filter(Boolean)];
  if (direct.some((entry) => coversHost(entry, url))) return undefined;
  return proxyUrl(proxyVariable(`${url.protocol.slice(0, -1)}_proxy`, env) ?? proxyVariable('all_proxy', env));
}

/** An entry of no_proxy is an address, a range of them, or a domain with its subdomains and perhaps a port. */
function coversHost(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|[\].]$/g, '');
  const [address = '', bits] = entry.replace(/^\[(.*)\]$/, '$1').split('/');
  if (isIP(address)) {
    const [family, width] = isIP(address) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
    const range = new BlockList();
    range.addSubnet(address, bits && /^\d+$/.test(bits) ? Math.min(Number(bits), width) : width, family);
    return range.check(host, family);
  }
  const [, domain, port] = /^\*?\.?(.*?)(?::(\d+))?$/.exec(entry.toLowerCase())!;
  const samePort = !port || port === (url.port || (url.protocol === 'https:' ? '443' : '80'));
  return entry === '*' || (samePort && `.${host}`.endsWith(`.${domain}`));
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
