import type { Page } from 'playwright-core';
import type { Geolocation } from '../../config/context-options';
import type { NetworkSpeed } from '../../protocol/network-speeds';
import type { Clock } from './clock';
import type { Device } from '../playwright/device';

export type Media = NonNullable<Parameters<Page['emulateMedia']>[0]>;

/** What every tab and context is to pretend, also those that open later. */
export interface Emulation {
  media?: Media;
  offline?: boolean;
  clock?: Clock;
  device?: Device & { name: string };
  geolocation?: Geolocation;
  network?: NetworkSpeed;
  /** How many times slower than it is. */
  cpu?: number;
}
