import { join } from 'node:path';
import { expect, test } from 'vitest';
import { frameAt, framesIn, screencastOf } from '../../src/artifacts/trace-frames';
import { traceIdOf } from '../../src/companion/playwright/trace-id';
import { pagesForThisFile } from '../page/on-html';
import { scratchFolder } from '../scratch';

const open = pagesForThisFile();

test("trace-id: a trace's frames have their page's id, and times that fit the wall clock", async () => {
  const context = await (await open('')).page.context().browser().newContext();
  const [path, began] = [join(scratchFolder(), 'trace.zip'), Date.now()];
  await context.tracing.start({ screenshots: true, snapshots: true });
  const page = await context.newPage();
  await page.setContent('<button>Go</button>');
  await page.click('button');
  // A second listener is told of a frame after the trace is.
  await new Promise((onFrame) => page.screencast.start({ onFrame }));
  await context.tracing.stop({ path });
  await context.close();

  const screencast = await screencastOf(path);
  expect(screencast.actions.length).toBeGreaterThan(0);
  for (const time of [...screencast.actions, ...screencast.frames.map((frame) => frame.time)])
    expect(time > began - 100 && time < Date.now() + 100).toBe(true);
  const name = frameAt(Date.now(), screencast, [[began, traceIdOf(page)]]);
  const { value } = await framesIn(path, new Set([name])).next();
  expect(value[1].toString('hex', 0, 2)).toBe('ffd8');
  expect(() => traceIdOf({})).toThrow(/trace-id/);
});
