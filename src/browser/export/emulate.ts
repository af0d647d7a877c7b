import { parseGeolocation } from '../../config/context-options';
import { FULL_SPEED, NETWORK_SPEEDS, type NetworkSpeed } from '../../protocol/network-speeds';
import { inEveryContext } from './every-context';
import type { Support, Writer } from './writer';

export interface EmulateArgs {
  device?: string;
  geolocation?: string;
  network?: NetworkSpeed;
  cpu?: number;
  reset?: boolean;
}

/** Playwright cannot change these in a context that is open, so the test speaks to Chromium itself. */
const EMULATE: Support = {
  setUp: `const [emulated, emulatedTabs] = [new Map(), new Map()];
const emulateIn = async (tab) => {
  if (!emulatedTabs.has(tab)) emulatedTabs.set(tab, { size: tab.viewportSize(), cdp: tab.context().newCDPSession(tab) });
  const { size, cdp: opening } = emulatedTabs.get(tab);
  const { device, network = ${JSON.stringify(FULL_SPEED)}, cpu = 1 } = Object.fromEntries(emulated);
  const cdp = await opening;
  await cdp.send('Network.enable');
  if (network.latency || emulatedTabs.get(tab).slow) await cdp.send('Network.emulateNetworkConditions', { offline: false, ...network });
  await cdp.send('Emulation.setCPUThrottlingRate', { rate: cpu });
  const changed = device !== emulatedTabs.get(tab).device;
  Object.assign(emulatedTabs.get(tab), { device, slow: network.latency > 0 });
  if (!changed) return;
  if (!device) await cdp.send('Emulation.clearDeviceMetricsOverride');
  if (device ?? size) await tab.setViewportSize(device?.viewport ?? size);
  if (device) await cdp.send('Emulation.setDeviceMetricsOverride', { ...device.viewport, deviceScaleFactor: device.deviceScaleFactor, mobile: device.isMobile });
  await cdp.send('Emulation.setUserAgentOverride', { userAgent: device?.userAgent ?? '' });
  await cdp.send('Emulation.setTouchEmulationEnabled', { enabled: Boolean(device?.hasTouch) });
};
const emulate = async (changes) => {
  for (const [name, value] of Object.entries(changes)) value === null ? emulated.delete(name) : emulated.set(name, value);
  for (const each of browser.contexts()) await Promise.all(each.pages().map(emulateIn));
};`,
  watch: `context.on('page', (opened) => emulateIn(opened).catch(() => {}));
const newPage = context.newPage.bind(context);
context.newPage = () => newPage().then(async (opened) => (await emulate({}), opened));`,
};

const DEVICES: Support = { top: "import { devices } from '@playwright/test';" };
const TOUCH: Support = {
  top: '// Playwright taps only in a context that was made with a touch screen.\ntest.use({ hasTouch: true });',
};

const MADE_WITH = `const { geolocation, permissions } = Reflect.get(context, '_options');
madeWith.set(context, { geolocation, permissions });`;
const POSITION: Support = { setUp: 'const madeWith = new Map();', watch: MADE_WITH };

export function emulateForm({ device, geolocation, network, cpu, reset }: EmulateArgs, write: Writer): string {
  const statements: string[] = [];
  const changes = [
    device !== undefined && `device: devices[${write.value(device)}]`,
    network && `network: ${write.value(NETWORK_SPEEDS[network])}`,
    cpu && `cpu: ${cpu}`,
  ].filter(Boolean);
  if (reset || changes.length > 0) write.use(EMULATE);
  if (device !== undefined) for (const support of [DEVICES, TOUCH]) write.use(support);
  if (reset) {
    write.use(POSITION);
    const restore = `const { geolocation = null, permissions } = madeWith.get(context);
await context.setGeolocation(geolocation);
await context.clearPermissions();
if (permissions) await context.grantPermissions(permissions);`;
    statements.push('await emulate({ device: null, network: null, cpu: null });', inEveryContext(restore, write));
  }
  if (changes.length > 0) statements.push(`await emulate({ ${changes.join(', ')} });`);
  if (geolocation !== undefined) {
    const move = `await context.setGeolocation(${write.value(parseGeolocation(geolocation))});
await context.grantPermissions(['geolocation']);`;
    statements.push(inEveryContext(move, write));
  }
  return statements.join('\n');
}
