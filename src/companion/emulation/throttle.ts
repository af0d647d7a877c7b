import type { CDPSession } from 'playwright-core';
import { FULL_SPEED, NETWORK_SPEEDS } from '../../protocol/network-speeds';
import type { Emulation } from './emulation';

/** Gives one tab the session's speeds. The offline state is a part of the same setting in the browser. */
export async function throttle(
  cdp: CDPSession | undefined,
  { network, cpu = 1, offline = false }: Emulation,
): Promise<void> {
  await Promise.all([
    cdp?.send('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1 }),
    cdp?.send('Network.emulateNetworkConditions', { offline, ...(network ? NETWORK_SPEEDS[network] : FULL_SPEED) }),
    cdp?.send('Emulation.setCPUThrottlingRate', { rate: cpu }),
  ]);
}
