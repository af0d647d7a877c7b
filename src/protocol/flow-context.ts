import type { BrowserContextOptions } from 'playwright-core';
import type { OriginSettings } from './origin-settings';

/** What a flow's `@options` add to the session's own, for each browser context of that flow. */
export interface FlowContext {
  options: BrowserContextOptions;
  /** Whether the session's device is dropped first. */
  ownDevice?: boolean;
  initScripts?: string[];
  origins?: OriginSettings;
}
