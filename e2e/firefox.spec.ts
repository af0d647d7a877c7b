import { existsSync, symlinkSync } from 'node:fs';
import { has, program } from './support/box';
import { expect, test } from './support/fixtures';

const SHOP = `<input id=name><button onclick="order()">Order</button><output></output>
  <script>
    const order = async () => {
      const answer = await fetch('/orders', { method: 'POST', body: document.querySelector('input').value });
      document.querySelector('output').value = await answer.text();
    };
  </script>`;

test('an installed Firefox is found, runs a flow, keeps its own baseline, and refuses by name', async ({
  box,
  site,
}) => {
  test.skip(!has('firefox') && !has('firefox-esr'), 'Firefox is not installed');
  const flow = `route /orders --body Ordered --delay 200ms
    navigate ${site.page(SHOP)}
    expect js "navigator.userAgent.includes('Firefox')"
    fill '#name' Zoë
    click 'text=Order'
    get text output
    expect request /orders --body Zoë
    expect screenshot shop.png --update
    expect screenshot shop.png`;
  await box.ok('start', '--browser', 'firefox');
  expect(await box.ok('run', box.write('shop.flow', flow))).toContain('Ordered');
  expect(['shop.png', 'shop.firefox.png'].map((name) => existsSync(box.path(name)))).toEqual([false, true]);
  expect(await box.fails(2, 'usage', 'emulate', '--cpu', '2')).toMatch(/^Firefox cannot .*`emulate --cpu` is refused/);
  expect(await box.fails(2, 'usage', 'show')).toMatch(/^Firefox cannot .*`show` is refused/);

  const worker = site.page('onconnect = ({ ports }) => ports[0].postMessage(1)', '/worker.js');
  const start = `new Promise((resolve) => ((window.kept = new SharedWorker('${worker}')).port.onmessage = () => resolve()))`;
  const refused = async (...args) =>
    /cannot see or hold .*, so (.*) beside/.exec(await box.fails(2, 'usage', ...args))?.[1];
  expect(await refused('eval', start)).toBe('`route`');
  expect(await refused('route', '/other', '--abort')).toBe('`route`');
  expect(await refused('network-state-set', 'offline')).toBe('`network-state-set offline`');
  expect(await refused('expect', 'request', '/other', '--not')).toBe('`expect request --not`');
  expect(await refused('expect', 'no-errors')).toBe('`expect no-errors`');
  await box.ok('expect', 'request', '/orders');
});

test("a snap's stub is no browser, whatever its name, and a script that starts a browser is one", async ({ box }) => {
  const stub = (snap) => `#!/bin/sh
    if ! [ -x /snap/bin/${snap} ]; then echo "Please install it with: snap install ${snap}" >&2; exit 1; fi
    exec /snap/bin/${snap} "$@"`;
  for (const name of ['google-chrome', 'chromium-browser', 'firefox']) {
    box.write(`stubs/${name}`, stub('not-there'), { mode: 0o755 });
    if (name !== 'google-chrome') box.write(`real/${name}`, '#!/bin/sh\nexec /opt/browser "$@"', { mode: 0o755 });
  }
  symlinkSync(process.execPath, box.path('stubs/node'));
  const run = (folders, ...args) => {
    const env = { PATH: folders.map(box.path).join(':'), PLAYWRIGHT_BROWSERS_PATH: box.path('none') };
    return box.spawn(process.execPath, [program, ...args], { env });
  };
  const found = async (...args) => (await run(['stubs', 'real'], 'install', '-q', ...args)).stdout.trim();
  expect(await found()).toBe(box.path('real/chromium-browser'));
  expect(await found('--browser', 'firefox')).toBe(box.path('real/firefox'));
  expect(await run(['stubs'], 'start', '--browser', 'firefox')).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('install --browser firefox'),
  });
});
