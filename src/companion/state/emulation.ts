import type { Page } from 'playwright-core';
import type { Clock } from './clock';

export type Media = NonNullable<Parameters<Page['emulateMedia']>[0]>;

/** What every tab and context is to pretend, also those that open later. */
export interface Emulation {
  media?: Media;
  offline?: boolean;
  clock?: Clock;
}
