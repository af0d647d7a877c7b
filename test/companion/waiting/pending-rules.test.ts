import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/protocol/limits';
import { pendingIn, backgroundUrls } from '../../../src/companion/waiting/pending-rules';

// The document began at 1,000, in a navigation. A click followed at 5,000, and the report comes at 5,200.
const navigation = { startedAt: 900, endedAt: 1200, requestMs: 5000 };
const click = { startedAt: 5000, endedAt: 5100, requestMs: 5000 };
const NOW = 5200;
const pending = (work, { actions = [navigation, click], now = NOW, anyTimer = false } = {}) =>
  pendingIn({ documentAgeMs: now - 1000, work: [{ ageMs: 150, causeAgeMs: 150, ...work }] }, actions, now, anyTimer);
const timer = (delayMs, more) => ({ kind: 'timer', delayMs, leftMs: delayMs - 150, ...more });

test('a short timer that the action set is pending, and a toast is not', () => {
  expect(pending(timer(LIMITS.timerMs))).toMatchObject([
    { action: click, fromLoad: false, until: 5100 + LIMITS.pendingWorkMs },
  ]);
  expect(pending(timer(LIMITS.timerMs + 1))).toEqual([]);
  expect(pending(timer(1500), { anyTimer: true })).toHaveLength(1);
});

test('what the page was doing before the action is not pending, however new its latest step', () => {
  expect(pending(timer(200, { causeAgeMs: 4000, looping: true }))).toEqual([]);
  expect(pending({ kind: 'frame', ageMs: 1, causeAgeMs: 4100, looping: true })).toEqual([]);
});

test("a load's quick loop is waited for briefly, and its clock not at all", () => {
  const afterLoad = { actions: [navigation], now: 1300 };
  expect(pending({ kind: 'frame', looping: true }, afterLoad)).toMatchObject([{ until: 1200 + LIMITS.loopOfLoadMs }]);
  expect(pending(timer(500, { looping: true }), afterLoad)).toEqual([]);
  expect(pending({ kind: 'request', looping: true, ageMs: 20 }, afterLoad)).toHaveLength(1);
  expect(pending({ kind: 'request', looping: true, ageMs: 200 }, afterLoad)).toEqual([]);
});

test('an animation is pending only if it ends in time', () => {
  expect(pending({ kind: 'animation', leftMs: 1500 })).toHaveLength(1);
  expect(pending({ kind: 'animation', leftMs: 2500 })).toEqual([]);
});

test('the time of requests comes on top', () => {
  expect(pending(timer(200, { requestMs: 700 }))[0].until).toBe(5100 + LIMITS.pendingWorkMs + 700);
  expect(pending({ kind: 'request', ageMs: 50 })[0].until).toBe(5150 + click.requestMs);
});

test('a URL is polled only if no request for it is the action’s', () => {
  const request = (url, causeAgeMs, looping) => ({ kind: 'request', url, causeAgeMs, looping });
  const work = [
    request('/a', 900, true),
    request('/b', 900, true),
    request('/b', 10, false),
    request('/c', 900, false),
  ];
  expect(backgroundUrls({ work }, 100)).toEqual(['/a']);
});

const ms = fc.integer({ min: 0, max: 8000 });
const anyWork = fc.record(
  {
    kind: fc.constantFrom('timer', 'interval', 'frame', 'slice', 'task', 'request', 'answer', 'animation'),
    ageMs: ms,
    causeAgeMs: ms,
    delayMs: ms,
    leftMs: ms,
    requestMs: ms,
    looping: fc.boolean(),
    idle: fc.boolean(),
  },
  { requiredKeys: ['kind', 'ageMs', 'causeAgeMs'] },
);

test('pending work belongs to the last action that began before its cause, and has an end', () => {
  fc.assert(
    fc.property(anyWork, ms, fc.boolean(), (work, later, anyTimer) => {
      const now = NOW + later;
      for (const { action, until } of pending(work, { now, anyTimer })) {
        expect(action).toBe(now - work.causeAgeMs >= click.startedAt ? click : navigation);
        expect(now - work.causeAgeMs).toBeGreaterThanOrEqual(navigation.startedAt);
        expect(until).toBeLessThanOrEqual(
          action.endedAt + LIMITS.pendingWorkMs + (work.requestMs ?? 0) + action.requestMs,
        );
      }
    }),
  );
});
