import type { BrowserContext } from 'playwright-core';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import { TIMED_OUT, unlessAborted, within } from '../../../system/time';
import { applyClock, clockAt, isPaused, tellDocuments, timeOn, type Clock } from '../../emulation/clock';
import { plainMessage } from '../../playwright/errors';
import { inEveryContext } from '../../session/contexts';
import type { Task } from '../../session/task';
import { act } from '../../waiting/settle';

export interface ClockReading {
  time: string;
  paused: boolean;
}

function readingOf({ session }: Task): ClockReading {
  const { clock } = session.emulation;
  return { time: new Date(timeOn(clock)).toISOString(), paused: isPaused(clock) };
}

async function changeClock(task: Task, clock: Clock): Promise<void> {
  const { emulation, tabs, settings } = task.session;
  const before = emulation.clock;
  // The page script moves them to the clock.
  if (!before && !settings.pageScript && tabs.some(({ page }) => page.url() !== 'about:blank'))
    task.note('Timers that an open page has set already keep real time. `browsecli reload` puts them on the clock.');
  emulation.clock = clock;
  await inEveryContext(task, (context) => applyClock(context, clock, before));
}

export async function setClock(task: Task, { time }: { time: string }): Promise<Verdict<ClockReading>> {
  // Only the page knows its time zone.
  const ms = await task.limit(task.page.evaluate((text) => new Date(text).getTime(), time));
  await changeClock(task, clockAt(ms, isPaused(task.session.emulation.clock)));
  return happened(readingOf(task));
}

export async function pauseClock(task: Task): Promise<Verdict<ClockReading>> {
  const { clock } = task.session.emulation;
  if (isPaused(clock)) task.note('The clock was paused already.');
  else await changeClock(task, clockAt(timeOn(clock), true));
  return happened(readingOf(task));
}

export async function resumeClock(task: Task): Promise<Verdict<ClockReading>> {
  const { clock } = task.session.emulation;
  if (isPaused(clock)) await act(task, () => changeClock(task, clockAt(timeOn(clock), false)));
  else task.note('The clock was not paused.');
  return happened(readingOf(task));
}

export async function forwardClock(
  task: Task,
  { ms, jump }: { ms: number; jump?: boolean },
): Promise<Verdict<ClockReading>> {
  const { emulation, contexts } = task.session;
  if (!emulation.clock) await changeClock(task, clockAt(Date.now(), false));
  const paused = isPaused(emulation.clock);
  const thrown: unknown[] = [];
  const forward = async (context: BrowserContext): Promise<void> => {
    await tellDocuments(context, 'forwarding');
    await context.clock[jump ? 'fastForward' : 'runFor'](ms).catch((error: unknown) => thrown.push(error));
    await tellDocuments(context, paused ? 'paused' : 'running');
  };
  await act(task, async () => {
    emulation.clock = clockAt(timeOn(emulation.clock) + ms, paused);
    const { timeout } = task.limits('other');
    task.allow(timeout);
    const done = await within(timeout, unlessAborted(task.signal, Promise.all([...contexts].map(forward))));
    if (done !== TIMED_OUT) return;
    throw new Failure(
      'timeout',
      "The page's timers are still firing. `browsecli reload` ends that, and `clock forward --jump` fires each only once.",
    );
  });
  if (thrown.length > 0) {
    const why = plainMessage(thrown[0]).split('\n')[0];
    throw new Failure('script-error', `The clock went forward, but a timer of the page threw: ${why}`);
  }
  return happened(readingOf(task));
}
