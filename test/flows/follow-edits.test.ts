import { expect, test } from 'vitest';
import { Cursor } from '../../src/flows/cursor';
import { followLine } from '../../src/flows/follow-line';
import { parseFlow } from '../../src/flows/parse';
import { followEdits } from '../../src/flows/ways';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A `*` marks the line that runs next. Fresh lines with none have no certain place. */
function marked(text) {
  const lines = text.split(', ');
  const at = lines.findIndex((line) => line.startsWith('*'));
  return { lines: lines.map((line) => line.replace('*', '')), at: at < 0 ? undefined : at };
}

test.each([
  ['go, *click a, end', 'go, *click b, end'],
  ['go, *click a, end', 'go, *end'],
  ['go, *click a, end', 'go, *fill x, click a, end'],
  ['go, *click a, end', 'new, go, *click b, end'],
  ['go, *click a, end', 'new, go, *fill x, click b, end, more'],
  ['go, fill a, *click a, end', 'go, fill b, *click b, end'],
  ['go, fill a, *click a, end', 'go, press b, *click a, end'],
  ['go, fill a, *click a, end', 'go, *click b, end'],
  ['go, fill a, *click a, end', 'go, fill b, *hover c, click a, end'],
  ['go, +, +, *+, end', 'new, go, +, +, *+, end'],
  ['go, +, +, *see 3', 'go, +, +, *+, see 3'],
  ['go, fill, click, see, fill, *click, see', 'go, fill, *click, see'],
  ['go, click a, *click b, end', 'go, click c, end'],
  ['go, fill a, *click a, end', 'go, click a, fill a, end'],
  ['go, fill a, *click a, end', 'go, hover b, press c, end'],
])('%s becomes %s', (before, after) => {
  const [old, fresh] = [marked(before), marked(after)];
  expect(followLine(old.lines, old.at, fresh.lines)).toBe(fresh.at);
});

test('with any lines added or deleted elsewhere, it goes on after what has run and before what has not', () => {
  let seed = 22;
  const below = (most) => (seed = (seed * 48271) % 2147483647) % most;
  for (let round = 0; round < 2000; round++) {
    const old = Array.from({ length: 2 + below(8) }, (_, at) => `click ${at}`);
    const at = below(old.length);
    const fresh = old.flatMap((line, index) => [
      ...(below(4) ? [] : [`fill ${index}`]),
      ...(index === at || below(4) ? [line] : []),
    ]);
    const to = followLine(old, at, fresh);
    if (to === undefined) continue;
    const isOld = (line) => old.includes(line);
    expect(fresh.slice(to).find(isOld), `${old} at ${at}: ${fresh}`).toBe(old[at]);
  }
});

test.each([
  ['echo new\nrun p.flow --var A=1\nrun p.flow --var A=2', 1],
  ['run p.flow --var A=9\nrun p.flow --var A=2', 0],
  ['run p.flow --var A=0\nrun p.flow --var A=1\nrun p.flow --var A=2', 1],
  ['run p.flow --var A=2', undefined],
  ['echo inlined\nrun p.flow --var A=2', undefined],
])('the run line that has begun is found again in %j', (edited, at) => {
  const folder = mkdtempSync(join(tmpdir(), 'edits-'));
  writeFileSync(join(folder, 'p.flow'), 'echo one\necho ${A}');
  const bodyOf = (text) => parseFlow(text, 'a.flow', folder, { variables: {} }).body;
  const cursor = new Cursor(bodyOf('run p.flow --var A=1\nrun p.flow --var A=2'), new Map());
  cursor.enter();
  cursor.pass();
  const { spots } = followEdits(cursor.frames, bodyOf(edited));
  rmSync(folder, { recursive: true });
  expect(spots?.map((spot) => spot.at)).toEqual(at === undefined ? undefined : [at, 1]);
});
