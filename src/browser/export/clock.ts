import { inEveryContext } from './every-context';
import { FOLLOW_TIMERS } from './settle';
import type { Support, Writer } from './writer';

const CLOCK: Support = {
  setUp: `// \`settle\` follows the clock's timers while it runs, and none while it is paused.
const followTimers = async (context, follows) => {
  const script = follows ? ${FOLLOW_TIMERS.replaceAll('\n', '\n  ')} : () => void Reflect.deleteProperty(window, 'pendingTimers');
  await context.addInitScript(script);
  for (const each of context.pages()) await each.evaluate(script);
};
const withClock = new WeakSet();
const clockOf = async (context) => {
  if (!withClock.has(context)) await context.clock.install().then(() => followTimers(context, true));
  withClock.add(context);
  return context.clock;
};`,
};

/** Runs statements that speak of `clock` in every context. They can use `time`, which `inPage` works out once. */
export function withEveryClock(statements: string, write: Writer, inPage?: string): string {
  write.use(CLOCK);
  const change = inEveryContext(`const clock = await clockOf(context);\n${statements}`, write);
  if (!inPage) return change;
  return `{\n  const time = await page.evaluate(${inPage});\n  ${change.replaceAll('\n', '\n  ')}\n}`;
}
