import type { BrowserContextOptions } from 'playwright-core';

/** What a flow's `@options` add to the session's own, for each browser context of that flow. */
export interface FlowContext {
  options: BrowserContextOptions;
  /** Whether the session's device is dropped first. */
  ownDevice?: boolean;
  headers?: Record<string, string>;
  credentials?: { username: string; password: string };
  initScripts?: string[];
  allowedOrigins?: string[];
  blockedOrigins?: string[];
}
