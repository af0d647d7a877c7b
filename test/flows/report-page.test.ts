import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { ResultFiles } from '../../src/artifacts/result-files';
import { saveReports } from '../../src/flows/reports/save';
import { countsOf, statusOf } from '../../src/flows/results';
import { pagesForThisFile } from '../page/on-html';
import { scratchFolder } from '../scratch';

// Vitest would leave the styles empty.
vi.mock('../../src/flows/reports/report.css', () => ({
  default: readFileSync('src/flows/reports/report.css', 'utf8'),
}));
vi.mock('../../src/flows/reports/pictures.css', () => ({
  default: readFileSync('src/flows/reports/pictures.css', 'utf8'),
}));

const open = pagesForThisFile();
const error = { code: 'check-failed', message: 'It differs.' };
const step = (line, more = {}) => ({
  file: 'a.flow',
  line,
  command: 'get url',
  ok: true,
  durationMs: 1,
  notes: [],
  ...more,
});
const flow = (name, attempt = {}, tags = []) => {
  const attempts = [{ durationMs: 1, failures: [], steps: [step(1)], ...attempt }];
  return { file: 'a.flow', name, tags, durationMs: 1, status: statusOf(attempts), attempts };
};

async function save(flows, hooks = [], report = scratchFolder()) {
  await saveReports(new ResultFiles(), { flows, hooks, durationMs: 1, ...countsOf(flows) }, { report });
  return report;
}

async function opened(report) {
  const { page } = await open('');
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(pathToFileURL(join(report, 'index.html')).href);
  return page;
}

test('the filters count tests alone, and say what they do not know', async () => {
  const page = await opened(await save([flow('a', {}, ['smoke']), flow('b', { failure: error })], [flow('setup')]));
  for (const [hash, said, names] of [
    ['status=passed', '1 of 2 shown', 'a'],
    ['status=nope', 'No test has the status "nope", so that filter is off.', 'b a setup'],
    ['tag=nope&status=failed', 'No test has the tag "nope", so that filter is off. 1 of 2 shown', 'b'],
    ['tag=smoke', '1 of 2 shown', 'a'],
    ['stauts=failed', 'There is no filter "stauts".', 'b a setup'],
    ['text=setup', 'No test matches.', ''],
    ['status=', '', 'b a setup'],
  ]) {
    await page.evaluate((to) => new Promise((done) => ((onhashchange = () => done()), (location.hash = to))), hash);
    const shown = await page.locator('.flow:visible .name').allTextContents();
    expect([await page.textContent('#shown'), shown.join(' ')]).toEqual([said, names]);
  }
});

test('each run line stands once before its steps', async () => {
  const call = (file, line) => ({ file, line, command: `run ${line}` });
  const inner = (line, ...via) => step(line, { file: 'b.flow', via });
  const [first, second, nested] = [call('a.flow', 10), call('a.flow', 11), call('b.flow', 20)];
  const steps = [inner(1, first, nested), inner(2, first, nested), inner(3, first), inner(4, second), step(5)];
  const page = await opened(await save([flow('a', { steps })]));
  expect((await page.locator('tr > :first-child').allTextContents()).join(' ')).toBe('10 20 1 2 3 11 4 5');
});

test('a baseline is compared at full size, at its first difference, also in a test that was folded', async () => {
  const block = (width, height, background) => sharp({ create: { width, height, channels: 3, background } }).png();
  const folder = scratchFolder();
  const images = Object.fromEntries(['baseline', 'actual', 'diff'].map((kind) => [kind, join(folder, `${kind}.png`)]));
  const mark = async (colour, left, top) => ({ input: await block(4, 4, colour).toBuffer(), left, top });
  // Yellow is anti-aliasing, which does not count.
  const marks = [await mark('yellow', 5, 5), await mark('red', 700, 2000), await mark('red', 5, 2900)];
  for (const path of Object.values(images)) await block(1000, 3000, 'white').composite(marks).toFile(path);
  const steps = [step(1, { picture: images.actual, notes: ['long'.repeat(50)] })];
  const flows = [...'abcdef'].map((name) => flow(name, { steps, failure: { ...error, images } }));
  const page = await opened(await save(flows));
  const last = page.locator('.flow').last();
  await last.locator('summary').click();
  const pane = last.locator('.pane');
  await expect.poll(() => pane.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
  const [view, baseline] = [await pane.boundingBox(), await last.locator('.baseline').boundingBox()];
  expect(baseline.height).toBe(3000);
  expect(Math.abs(baseline.width - 700)).toBeLessThan(3);
  expect(baseline.x + 700 > view.x && baseline.x + 700 < view.x + view.width).toBe(true);
  expect(baseline.y + 2000 > view.y && baseline.y + 2000 < view.y + view.height).toBe(true);
  await last.getByRole('slider').press('End');
  expect((await last.locator('.baseline').boundingBox()).width).toBeGreaterThan(800);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("the next report takes the steps' pictures away, and no other picture", async () => {
  const picture = join(scratchFolder(), 'frame.jpg');
  writeFileSync(picture, 'a frame');
  const report = await save([flow('a', { failure: error, steps: [step(1, { picture }), step(2, { picture })] })]);
  const assets = join(report, 'browsecli-evidence');
  expect(readdirSync(assets)).toEqual(['1-step.jpg']);
  writeFileSync(join(assets, 'step.jpg'), 'mine');
  await save([flow('a')], [], report);
  expect(readdirSync(assets)).toEqual(['step.jpg']);
});
