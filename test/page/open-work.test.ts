import { expect, test } from 'vitest';
import { pagesForThisFile } from './on-html';

const open = pagesForThisFile();

test.each([
  ['', 1],
  ['out.textContent = data', 0],
])('a talk with a worker whose answer leads to "%s" is reported as ignored %i times', async (use, times) => {
  const { call, page } = await open(`<p id=out></p><script>
    const worker = new Worker('data:text/javascript,onmessage = () => postMessage("ready")');
    worker.onmessage = ({ data }) => { window.heard = true; ${use} };
    worker.postMessage('start')</script>`);
  await page.waitForFunction('window.heard');
  const ignored = [];
  const stillOpen = async () => {
    const { work, ignoredTalks } = await call('openWork');
    ignored.push(...ignoredTalks);
    return work.filter(({ kind }) => kind === 'answer');
  };
  await expect.poll(stillOpen, { timeout: 20_000 }).toEqual([]);
  expect(ignored.filter((talk) => talk.endsWith('start > ready'))).toHaveLength(times);
});
