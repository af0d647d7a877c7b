import { expect, test } from 'vitest';
import { frameAt } from '../../src/artifacts/trace-frames';

const frames = [
  [100, 'a'],
  [210, 'a'],
  [240, 'a'],
  [400, 'popup'],
  [900, 'late'],
  [1400, 'a'],
  [1900, 'a'],
].map(([time, pageId]) => ({ time, pageId, file: `${pageId} ${time}` }));
const loads = [1300, 1500, 1600].map((time) => ({ time, pageId: 'a' }));
const shown = [
  [0, 'a'],
  [500, 'popup'],
  [600, 'a'],
  [700, 'late'],
  [1000, 'never drawn'],
  [1200, 'a'],
];

test.each([
  ['the last one before it', 150, 'a 100'],
  ['one that is drawn just after it, and before the next action', 200, 'a 210'],
  ['not that of a tab which has only opened', 450, 'a 240'],
  ['that of the tab that was selected', 550, 'popup 400'],
  ['an older one, on coming back to a tab', 650, 'a 240'],
  ["a new tab's first", 750, 'late 900'],
  ["none rather than another tab's", 1100, undefined],
  ["a new document's first, and not the last of the one before", 1310, 'a 1400'],
  ['none for a document that was left before it was drawn', 1510, undefined],
])("a step's frame is %s", (_, end, file) => {
  expect(frameAt(end, { frames, loads, actions: [90, 220] }, shown)).toBe(file);
});
