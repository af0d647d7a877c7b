import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import type { FlowContext } from '../../protocol/flow-context';

const NO_DEVICE: BrowserContextOptions = {
  viewport: undefined,
  screen: undefined,
  userAgent: undefined,
  deviceScaleFactor: undefined,
  isMobile: undefined,
  hasTouch: undefined,
};

/** The session's options with the flow's on top. Permissions add up. */
export function withFlowOptions(configured: BrowserContextOptions = {}, flow?: FlowContext): BrowserContextOptions {
  const added = flow?.options.permissions;
  return {
    ...configured,
    ...(flow?.ownDevice && NO_DEVICE),
    ...flow?.options,
    ...(added && { permissions: [...new Set([...(configured.permissions ?? []), ...added])] }),
  };
}

/** `origin` is written as for the server: a whole origin, one with `*` for its port, or a bare host. */
export function isOfOrigin(url: URL, origin: string): boolean {
  if (origin.includes('://') && !origin.includes('*'))
    return URL.canParse(origin) && new URL(origin).origin === url.origin;
  const pattern = origin
    .replace(/[^\w*]/g, '\\$&')
    .replace(/\\:\*$/, '(:\\d+)?')
    .replaceAll('*', '[^/]*');
  return new RegExp(`^${pattern}$`, 'i').test(origin.includes('://') ? url.origin : url.host);
}

export function filtersOrigins(flow: FlowContext | undefined): boolean {
  return Boolean(flow?.allowedOrigins?.length || flow?.blockedOrigins?.length);
}

/** What the flow's options ask of a context that exists already. */
export async function addFlowRules(context: BrowserContext, flow: FlowContext): Promise<void> {
  const { initScripts = [], allowedOrigins = [], blockedOrigins = [] } = flow;
  for (const path of initScripts) await context.addInitScript({ path });
  if (!filtersOrigins(flow)) return;
  const among = (url: URL, origins: string[]): boolean => origins.some((origin) => isOfOrigin(url, origin));
  await context.route(
    (url) => among(url, blockedOrigins) || (allowedOrigins.length > 0 && !among(url, allowedOrigins)),
    (route) => route.abort('blockedbyclient'),
  );
}
