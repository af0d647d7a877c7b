import { expect, test } from './support/fixtures';
import { replay } from './support/replay';

const flow = (warm, ...steps) => warm.ok('run', '-', { input: steps.join('\n') });

const dial = (id, keys, { role = 'slider', max = 100, now = 20, more = '' } = {}) =>
  `<p><span id=${id} role=${role} tabindex=0 aria-valuemin=0 aria-valuemax=${max} aria-valuenow=${now} ${more}
    onkeydown="turn(this, (${keys})[event.key] ?? 0)">●</span></p>`;

const DIALS = `${dial('volume', '{ ArrowRight: 5, ArrowLeft: -5 }')}
  ${dial('mirrored', '{ ArrowRight: -0.1, ArrowLeft: 0.1 }', { max: 1, now: 0 })}
  ${dial('long', '{ ArrowRight: 1, ArrowLeft: -1, PageUp: 100, PageDown: -100 }', { max: 1000 })}
  ${dial('guests', '{ ArrowUp: 1, ArrowDown: -1 }', { role: 'spinbutton', now: 1 })}
  ${dial('size', '{ ArrowRight: 1, ArrowLeft: -1 }', { max: 2, now: 1, more: 'aria-valuetext=M' })}
  ${dial('deaf', '{}')}${dial('off', '{ ArrowRight: 5 }', { more: 'aria-disabled=true' })}
  <div id=range>${dial('from', '{ ArrowRight: 10, ArrowLeft: -10 }')}${dial('to', '{ ArrowRight: 10, ArrowLeft: -10 }')}</div>
  <script>function turn(dial, by) {
    dial.ariaValueNow = +Math.max(0, Math.min(dial.ariaValueMax, +dial.ariaValueNow + by)).toFixed(1);
    if (dial.ariaValueText) dial.ariaValueText = 'SML'[dial.ariaValueNow];
  }</script>`;

const DATE = `<div id=due role=group>${['Day', 'Month', 'Year'].map((name) => `<span role=spinbutton contenteditable aria-label=${name}>--</span>`).join('.')}</div>
  <script>
    let digits;
    due.addEventListener('focusin', () => digits = '');
    due.onbeforeinput = ({ target, data }) => {
      const next = data === null ? '--' : digits += data;
      if (!(target.ariaLabel === 'Month' && next > 12)) target.textContent = next;
      return false;
    };
  </script>`;

const SETTINGS = { volume: '60', mirrored: '0.3', long: '793', guests: '4', range: '10,50' };

test('fill sets a slider or a spin button by whichever keys it takes', async ({ warm }) => {
  await warm.open(DIALS);
  const steps = Object.entries(SETTINGS).flatMap(([id, value]) => [
    `fill #${id} ${value}`,
    `expect value #${id} ${value}`,
  ]);
  expect(await flow(warm, ...steps, 'fill #size S', 'get value #size', 'get attr #long aria-valuenow')).toBe('0\n793');
  for (const [target, value, cause] of [
    ['#volume', '72', '"70" and no nearer. It now holds "60"'],
    ['#volume', '101', 'from 0 up to 100'],
    ['#volume', 'loud', 'takes a number'],
    ['#range', '30', '2 thumbs'],
    ['#deaf', '30', 'still holds "20"'],
  ])
    expect(await warm.fails(3, 'not-actionable', 'fill', target, value)).toContain(cause);
  expect(await warm.fails(3, 'not-actionable', 'fill', '#off', '30', '--timeout', '0')).toContain('disabled');
});

test('fill sets each part of a date, given as shown or year first', async ({ warm }) => {
  await warm.open(DATE);
  const steps = ['31.12.2026', '2027-03-09', "''"].flatMap((date) => [`fill #due ${date}`, 'get value #due --json']);
  expect(await flow(warm, ...steps)).toBe('"31.12.2026"\n"09.03.2027"\n""');
  expect(await warm.fails(3, 'not-actionable', 'fill', '#due', '12/31/2026')).toContain('did not take');
  expect(await warm.fails(3, 'not-actionable', 'fill', '#due', '12/2026')).toContain('3 parts');
});

test('an exported test sets and checks them too', async ({ box }) => {
  const steps = Object.entries({ ...SETTINGS, long: '33', due: '31.12.2026' }).flatMap(([id, value]) => [
    `fill #${id} ${value}`,
    `expect value #${id} ${value}`,
  ]);
  await box.ok('navigate', `data:text/html;charset=utf-8,${encodeURIComponent(DIALS + DATE)}`);
  const { run } = await replay(box, [...steps, 'fill #due 2027-03-09', 'expect value #due 09.03.2027'].join('\n'));
  expect(await run()).toContain('1 passed');
});
