// Firefox follows a mocked redirect without taking its cookies.
import type { Header } from '../../protocol/hops';
import type { NetworkEvent } from './bidi-network';
import type { Wire } from './bidi-wire';

function cookieOf(header: string, url: URL): object {
  const [[name, value], ...rest] = header.split(';').map((part) => {
    const [key, ...values] = part.split('=');
    return [key!.trim(), values.join('=').trim()] as const;
  }) as [[string, string], ...[string, string][]];
  const given = new Map(rest.map(([key, each]) => [key.toLowerCase(), each]));
  const end = given.has('max-age')
    ? Date.now() + Number(given.get('max-age')) * 1000
    : Date.parse(given.get('expires')!);
  return {
    name,
    value: { type: 'string', value },
    domain: given.get('domain')?.replace(/^\.?/, '.') ?? url.hostname,
    path: given.get('path') ?? (url.pathname.replace(/\/[^/]*$/, '') || '/'),
    secure: given.has('secure'),
    httpOnly: given.has('httponly'),
    sameSite: /^(strict|lax|none)$/.exec(given.get('samesite')?.toLowerCase() ?? '')?.[0],
    expiry: Number.isNaN(end) ? undefined : Math.max(Math.floor(end / 1000), 0),
  };
}

export async function takeCookies(wire: Wire, { context, request }: NetworkEvent, headers: Header[]): Promise<void> {
  const lines = headers.flatMap(({ name, value }) => (/^set-cookie$/i.test(name) ? value : []));
  for (const line of lines)
    await wire.ask('storage.setCookie', {
      cookie: cookieOf(line, new URL(request.url)),
      partition: { type: 'context', context },
    });
}
