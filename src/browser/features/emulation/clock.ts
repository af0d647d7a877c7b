import { duration, flag, required, text } from '../../../commands/params';
import type { ClockReading } from '../../../companion/features/emulation/clock';
import type { Output } from '../../../protocol/outcome';
import { parseClockTime } from '../../../syntax/clock-time';
import { withEveryClock } from '../../export/clock';
import { command, dialog } from '../../command-support/define';

const ofClock = { group: 'Mouse and display', need: 'ignores', recorded: true } as const;

async function quietly(reading: Promise<ClockReading>): Promise<Output> {
  return { result: await reading };
}

export const clock = [
  command({
    ...ofClock,
    name: 'clock set',
    summary: 'Set the date and time of every tab and context',
    details: 'The clock runs on from there, unless it is paused. No timer fires for the difference.',
    example: 'clock set 2030-01-31T09:30',
    traits: ['reads-once'],
    params: { time: required(text('TIME', "an ISO date, or date and time; with no offset, in the page's time zone")) },
    check: ({ time }) => void parseClockTime(time),
    playwright: ({ time }, write) =>
      withEveryClock(
        'await clock.setSystemTime(time);',
        write,
        `(text) => new Date(text).getTime(), ${write.value(parseClockTime(time))}`,
      ),
    run: (scope, { time }) => quietly(scope.page('setClock', { time: parseClockTime(time) })),
  }),
  command({
    ...ofClock,
    name: 'clock pause',
    summary: "Stop the pages' time, timers and animation frames",
    details: 'Actions, reads and checks go on working.',
    traits: ['reads-once'],
    params: {},
    playwright: (_, write) =>
      withEveryClock(
        `await clock.setFixedTime(time);
await clock.pauseAt(time);
await clock.setSystemTime(time);
await followTimers(context, false);`,
        write,
        '() => Date.now()',
      ),
    run: (scope) => quietly(scope.page('pauseClock')),
  }),
  command({
    ...ofClock,
    name: 'clock forward',
    summary: 'Let time pass at once, and fire the timers that fall due',
    details: 'What they set off is waited for, as after an action. A paused clock stays paused.',
    example: 'clock forward 30m',
    traits: ['acts'],
    params: {
      duration: required(duration('500ms, 5s, 30m, 48h…')),
      jump: flag('fire each timer at most once, as when a laptop wakes'),
      dialog,
    },
    playwright: (args, write) =>
      withEveryClock(`await clock.${args.jump ? 'fastForward' : 'runFor'}(${args.duration});`, write),
    run: (scope, args) => quietly(scope.page('forwardClock', { ms: args.duration, jump: args.jump })),
  }),
  command({
    ...ofClock,
    name: 'clock resume',
    summary: 'Let a paused clock run on',
    traits: ['acts'],
    params: {},
    playwright: (_, write) => withEveryClock('await clock.resume();\nawait followTimers(context, true);', write),
    run: (scope) => quietly(scope.page('resumeClock')),
  }),
];
