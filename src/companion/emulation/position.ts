import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import type { Geolocation } from '../../config/context-options';
import { optionsOf } from '../playwright/context-options';

const originals = new WeakMap<BrowserContext, BrowserContextOptions>();

/** With no position, the context gets back the position and the permissions that it was made with. */
export async function applyPosition(context: BrowserContext, position: Geolocation | undefined): Promise<void> {
  if (!originals.has(context)) originals.set(context, optionsOf(context));
  const { geolocation, permissions } = originals.get(context)!;
  await context.setGeolocation(position ?? geolocation ?? null);
  if (position) return context.grantPermissions(['geolocation']);
  await context.clearPermissions();
  if (permissions) await context.grantPermissions(permissions);
}
