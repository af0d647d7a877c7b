import { expect, test } from 'vitest';
import { chooser, controlsIn, seeded } from '../scripts/walk/choose.js';
import { idleTime, lateWords } from '../scripts/walk/judge.js';

const SNAPSHOT = `- button "Save" [ref=e1]
- button "Sign out" [ref=e2]
- button "Pay" [disabled] [ref=e3]
- textbox "City" [ref=e4]: Oslo
- combobox "Size" [ref=e5] [options="S"]: S
- link "Mirror" [ref=e6]`;

function commands(seed: number): string[] {
  const choose = chooser(seeded(seed));
  return Array.from({ length: 40 }, () =>
    choose(controlsIn(SNAPSHOT, /mirror/i))
      .args.slice(0, 2)
      .join(' '),
  );
}

test('a walk operates each control that it may, in an order that its seed fixes', () => {
  expect(new Set(commands(1))).toEqual(new Set(['click e1', 'fill e4', 'select e5']));
  expect(commands(1)).toEqual(commands(1));
  expect(commands(2)).not.toEqual(commands(1));
});

test.each([
  ['Loading', 'Paid', ['paid']],
  ['3 results', '5 results', ['5']],
  ['Saved. Tea', 'Tea', []],
  ['Opened now, at 10:59:58', 'Opened 2 seconds ago, at 11:00:00', []],
  ['Seen 1m 3.2s ago', 'Seen a minute ago', []],
])('%j and then %j has the late words %j', (first, later, late) => {
  expect(lateWords(first, later)).toEqual(late);
});

test('idle time begins at the last change before the read ended', () => {
  expect(idleTime(100, 500, [50, 200, 300, 900])).toBe(200);
  expect(idleTime(100, 500, [50])).toBe(400);
});
