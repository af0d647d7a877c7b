import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/protocol/limits';
import { afterEvent, decide, noActivity, unanswered } from '../../../src/companion/waiting/decide';

const limits = { actedAt: 0, actionMs: 5000, navigationEndsAt: 60_000 };
const FRAME_MS = 16;

/** Plays `[time, event]` against the decision, as the companion does, and gives how and when the wait ended. */
function play(script) {
  const coming = script.toSorted(([a], [b]) => a - b);
  let [state, now] = [noActivity(), 0];
  const advance = (to) => {
    while (coming[0]?.[0] <= to) state = afterEvent(state, coming[0][1], coming.shift()[0]);
    now = to;
  };
  advance(0);
  for (let step = 0; step < 10_000; step++) {
    const decision = decide(state, limits, now);
    if (decision.next === 'wait') {
      expect(decision.until).toBeGreaterThan(now);
      advance(Math.min(decision.until, coming[0]?.[0] ?? Infinity));
    } else if (decision.next === 'pass-frame') {
      const { changes } = state;
      advance(now + FRAME_MS);
      state = afterEvent(state, { type: 'frame-passed', changes }, now);
    } else return { end: decision.next, at: now, state };
  }
  throw new Error('The wait does not end.');
}

const request = (id, kind = 'request') => ({ type: 'request', id, kind });
const response = (id, length?, mayStayUnread = false) => ({ type: 'response', id, body: { length, mayStayUnread } });
const ended = (id) => ({ type: 'ended', id });

test.each([
  ['nothing', [], 0],
  [
    'a request',
    [
      [0, request(1)],
      [300, ended(1)],
    ],
    300,
  ],
  [
    'a request that follows within a frame',
    [
      [0, request(1)],
      [300, ended(1)],
      [310, request(2)],
      [700, ended(2)],
    ],
    700,
  ],
  ['a request with no answer', [[0, request(1)]], 5000],
  ['polling', [[0, request(1, 'polling')]], LIMITS.pollingMs],
  [
    'a body of no stated length',
    [
      [0, request(1)],
      [50, response(1)],
    ],
    50 + LIMITS.openBodyMs,
  ],
  [
    'a small body that is not read',
    [
      [0, request(1)],
      [50, response(1, 2, true)],
    ],
    50 + LIMITS.unreadBodyMs,
  ],
  [
    'a slow body of a stated length',
    [
      [0, request(1)],
      [50, response(1, 2)],
      [4000, ended(1)],
    ],
    4000,
  ],
  ['an announcement that comes to nothing', [[0, { type: 'announced', what: 'tab' }]], LIMITS.announcementMs],
  [
    'a slow document that never loads',
    [
      [0, request(1, 'document')],
      [9000, response(1)],
      [9000, { type: 'committed' }],
    ],
    14_000,
  ],
])('%s holds an action for its time, and a frame', (_, script, until) => {
  expect(play(script)).toMatchObject({ end: 'done', at: until + FRAME_MS });
});

test('a document with no answer is a timeout, unless its tab closes', () => {
  expect(play([[0, request(1, 'document')]])).toMatchObject({ end: 'navigation-timed-out', at: 60_000 });
  expect(
    play([
      [0, request(1, 'document')],
      [70, { type: 'closed' }],
    ]),
  ).toMatchObject({ end: 'done', at: 70 });
});

const id = fc.nat(5);
const anyScript = fc.array(
  fc.tuple(
    fc.oneof(fc.nat(50), fc.nat(6000)),
    fc.oneof(
      fc.tuple(id, fc.constantFrom('request', 'polling')).map((args) => request(...args)),
      fc.tuple(id, fc.option(fc.nat(1e6), { nil: undefined }), fc.boolean()).map((args) => response(...args)),
      id.map(ended),
      fc.record({ type: fc.constantFrom('announced', 'arrived'), what: fc.constantFrom('tab', 'navigation') }),
    ),
  ),
  { maxLength: 40, size: 'max' },
);

test("with no navigation, every wait ends within the action's time and a frame", () => {
  fc.assert(fc.property(anyScript, (script) => play(script).at <= limits.actionMs + FRAME_MS));
});

test("no wait ends early while one of the action's own requests has no answer", () => {
  fc.assert(
    fc.property(anyScript, (script) => {
      const { at, state } = play(script);
      return at >= limits.actionMs || unanswered(state, 'request').length === 0;
    }),
  );
});

test("the ends of others' requests change nothing", () => {
  fc.assert(
    fc.property(anyScript, fc.array(fc.nat(6000)), (script, times) => {
      expect(play([...script, ...times.map((at) => [at, ended('other')])]).at).toBe(play(script).at);
    }),
  );
});
