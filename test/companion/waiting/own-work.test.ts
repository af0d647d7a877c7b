import { expect, test } from 'vitest';
import { withoutCacheBusters } from '../../../src/syntax/request-key';
import {
  advances,
  isClock,
  noteAnswer,
  noteRequest,
  noteWriting,
  type Trail,
} from '../../../src/companion/injected/page-script/trail';
import { ownWorkIn } from '../../../src/companion/waiting/own-work';

function written(texts: string[], everyMs: number): string {
  const trail: Trail = { since: 0 };
  texts.forEach((text, at) => noteWriting(trail, 'out', text, text.length, at * everyMs));
  return advances(trail, texts.length * everyMs) ? 'steps' : isClock(trail) ? 'clock' : 'endless';
}

test.each([
  ['steps', 450, ['step 1', 'step 2', 'step 3']],
  ['steps', 100, ['1%', '2%', '3%', '4%']],
  ['steps', 300, ['9 left', '8 left', '7 left']],
  ['steps', 500, ['Reading', 'Checking', 'Writing']],
  ['steps', 30, ['T', 'Th', 'The']],
  ['clock', 100, ['0.1 s', '0.2 s', '0.3 s', '0.4 s']],
  ['clock', 200, ['1700000000000', '1700000000201', '1700000000399']],
  ['clock', 500, ['9:59:58', '9:59:59', '9:59:59', '10:00:00', '10:00:00', '10:00:01']],
  ['clock', 500, ['in 30 s', 'in 29 s', 'in 29 s', 'in 28 s', 'in 28 s', 'in 27 s']],
  ['endless', 100, ['|', '/', '-', '|']],
  ['endless', 300, ['€ 17', '€ 25', '€ 12']],
  ['endless', 300, ['same', 'same', 'same']],
])('%s: every %i ms, %j', (kind, everyMs, texts) => expect(written(texts, everyMs)).toBe(kind));

function lastOf(keys: string[], manner = {}): Trail['repeats'] {
  const trail: Trail = { since: 0 };
  for (const key of keys) {
    noteRequest(trail, withoutCacheBusters(key, 1_800_000_000_000), manner);
    noteAnswer(trail, withoutCacheBusters(key, 1_800_000_000_000));
  }
  return trail.repeats;
}

test('a poll asks the same again, and records and a retry do not', () => {
  expect(lastOf(['/news?1800000000001', '/news?1800000000900'])).toBe('same');
  expect(lastOf(['/news?0.123456789012', '/news?0.98765432109'])).toBe('same');
  expect(lastOf(['/news?n=1', '/news?n=2'], { afterPause: true })).toBe('paced');
  expect(lastOf(['/item/4006381333931', '/item/4006381333932'])).toBeUndefined();
  expect(lastOf(['/list', '/save', '/list'])).toBeUndefined();
  expect(lastOf(['/save', '/save'], { write: true, afterPause: true })).toBeUndefined();
});

// The document began at 1,000, and the report comes at 9,000.
const at = (startedAt: number, script = false) => ({ startedAt, endedAt: startedAt + 100, requestMs: 5000, script });
const actions = [at(900), at(3000), at(5000), at(7000, true)];
const owed = (began: number, work = {}, concern: 'results' | 'saves' = 'results'): boolean => {
  const request = { kind: 'request' as const, url: '/a', ageMs: 9000 - began, causeAgeMs: 9000 - began, ...work };
  return ownWorkIn({ documentAgeMs: 8000, work: [request] }, actions, 9000, concern).length > 0;
};

test('a read needs the work of the last action and of scripts since, and not that of a load or an earlier action', () => {
  expect([1500, 3050, 5050, 7050].map((began) => owed(began))).toEqual([false, false, true, true]);
  expect(owed(5050, { unheard: true })).toBe(false);
  expect(owed(5050, { repeats: 'same', advances: true })).toBe(false);
});

test('leaving waits for any action’s write, unless that outlives the page', () => {
  expect(owed(3050, { write: true, unheard: true }, 'saves')).toBe(true);
  expect(owed(5050, { write: true, outlivesPage: true }, 'saves')).toBe(false);
  expect(owed(5050, {}, 'saves')).toBe(false);
});
