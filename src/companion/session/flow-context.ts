import type { BrowserContextOptions } from 'playwright-core';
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
