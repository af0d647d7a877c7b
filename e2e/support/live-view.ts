import { request } from 'node:http';
import { needs } from './browser';
import { expect, test as base } from './fixtures';
import { launchOwnBrowser } from './own-browser';

/** `person` is a second browser, in which the view is opened. `show` starts a view, which ends with the test. */
export const test = base.extend({
  person: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const browser = await launchOwnBrowser();
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  // eslint-disable-next-line no-empty-pattern
  async show({}, use) {
    needs('live-view');
    const started = [];
    await use(async (box, ...args) => {
      const running = box.run('show', ...args);
      started.push(running);
      await expect.poll(() => running.said.stdout).toContain('\n');
      return { running, url: /http:[^"\n]+/.exec(running.said.stdout)[0] };
    });
    for (const { child } of started) child.kill('SIGKILL');
  },
});

/** Waits until the picture's lower right corner is mostly of this colour. */
export function sees(view, colour) {
  const corner = () =>
    view.locator('canvas').evaluate((canvas) => {
      const [...pixel] = canvas.getContext('2d').getImageData(canvas.width - 40, canvas.height - 40, 1, 1).data;
      return ['red', 'green', 'blue'].filter((_, at) => pixel[at] > 200).join();
    });
  return expect.poll(corner).toBe(colour);
}

/** Where a point of the page is in the view. */
export async function spot(view, x, y, pageWidth?) {
  const canvas = view.locator('canvas');
  const box = await canvas.boundingBox();
  const scale = box.width / (pageWidth ?? Number(await canvas.getAttribute('width')));
  return [box.x + x * scale, box.y + y * scale];
}

export function ask(url, { body = undefined, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(url, options, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on('error', reject)
      .end(body);
  });
}
