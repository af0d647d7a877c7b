import type { OriginPolicy } from './origin-policy';

type Patterns = { allowed?: string; blocked?: string }[];

/** The browser lets nobody pause a WebSocket's handshake, so the rules are put on the page's constructor. */
export function socketRulesScript({ rules }: OriginPolicy): string {
  const patterns: Patterns = rules.map(({ allowed, blocked }) => ({
    allowed: allowed?.source,
    blocked: blocked?.source,
  }));
  return `(${String(guardSockets)})(${JSON.stringify(patterns)})`;
}

function guardSockets(patterns: Patterns): void {
  window.WebSocket = new Proxy(WebSocket, {
    construct(native, args: unknown[], wanted): object {
      const link = Object.assign(document.createElement('a'), { href: String(args[0]) });
      const origin = link.origin.replace(/^ws/, 'http').replace(/\.(?=(:\d+)?$)/, '');
      const refused = patterns.some(
        ({ allowed, blocked }) =>
          (blocked && new RegExp(blocked, 'i').test(origin)) || (allowed && !new RegExp(allowed, 'i').test(origin)),
      );
      // Browsers never connect to port 1, so the page sees a socket that fails as any other does.
      if (refused && origin.startsWith('http')) args[0] = Object.assign(link, { port: '1' }).href;
      return Reflect.construct(native, args, wanted) as object;
    },
  });
}
