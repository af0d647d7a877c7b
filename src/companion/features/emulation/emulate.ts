import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { within } from '../../../system/time';
import type { Emulation, Media } from '../../emulation/emulation';
import { applyPosition } from '../../emulation/position';
import { throttle } from '../../emulation/throttle';
import { applyDevice, requireInnerHalf } from '../../playwright/device';
import { inEveryContext } from '../../session/contexts';
import type { Task } from '../../session/task';
import { letPageRun } from '../../waiting/page-turn';
import { act } from '../../waiting/settle';

export async function emulateMedia(task: Task, media: Media): Promise<Verdict> {
  const { emulation, tabs } = task.session;
  await task.limit(task.page.emulateMedia(media));
  emulation.media = { ...emulation.media, ...media };
  const others = tabs.filter((tab) => tab !== task.tab);
  await within(LIMITS.backgroundTabMs, Promise.all(others.map((tab) => tab.emulate(media))));
  await letPageRun(task, task.tab, 'frame');
  return happened();
}

export async function setOffline(task: Task, { offline }: { offline: boolean }): Promise<Verdict> {
  if (offline) task.session.journal.unseenWorkers.refuse('now', '`network-state-set offline`');
  task.session.emulation.offline = offline;
  await inEveryContext(task, (context) => context.setOffline(offline));
  if (task.session.emulation.network) await throttleTabs(task);
  return happened();
}

async function throttleTabs(task: Task): Promise<void> {
  const { tabs, emulation } = task.session;
  const current = task.tab;
  const others = tabs.filter((tab) => tab !== current).map(async (tab) => throttle(await tab.cdp, emulation));
  await Promise.all([
    task.limit(throttle(await current.cdp, emulation)),
    within(LIMITS.backgroundTabMs, Promise.allSettled(others)),
  ]);
}

type Conditions = Pick<Emulation, 'device' | 'geolocation' | 'network' | 'cpu'>;

/** Changes the conditions that are given, after `reset` has dropped them all. Gives those that hold now. */
export async function emulate(
  task: Task,
  { reset, ...given }: Conditions & { reset?: boolean },
): Promise<Verdict<Conditions>> {
  const { emulation } = task.session;
  if (given.device) requireInnerHalf(task.page.context());
  const before = { ...emulation };
  for (const name of ['device', 'geolocation', 'network', 'cpu'] as const)
    if (reset || given[name]) Object.assign(emulation, { [name]: given[name] });
  const { device, geolocation, network, cpu } = emulation;
  await act(task, async () => {
    await inEveryContext(task, async (context) => {
      if (device !== before.device) await applyDevice(context, device);
      if (geolocation !== before.geolocation) await applyPosition(context, geolocation);
    });
    if (network !== before.network || cpu !== before.cpu) await throttleTabs(task);
  });
  if (device?.name !== before.device?.name && task.page.url() !== 'about:blank')
    task.note('The page was loaded for another device. `browsecli reload` loads it for this one.');
  return happened({ device, geolocation, network, cpu });
}

export async function resize(task: Task, size: { width: number; height: number }): Promise<Verdict> {
  await task.limit(task.page.setViewportSize(size));
  await letPageRun(task, task.tab, 'frame');
  return happened();
}
