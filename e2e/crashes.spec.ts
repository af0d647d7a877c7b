import { readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { innerHalfOf } from '../src/companion/playwright/inner-half';
import { isAlive } from './support/box';
import { needs, onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { launchOwnBrowser } from './support/own-browser';

for (const victim of ['pid', 'serverPid', 'browserPid']) {
  test(`a kill of ${victim} fails what is in flight, is said once, and keeps the options`, async ({ box, site }) => {
    const url = site.page('<title>T</title>');
    const kill = async () => process.kill((await box.json('status'))[victim], 'SIGKILL');
    await box.ok('start', '--viewport-size', '500x400');
    const inFlight = box.fails(
      4,
      'crashed',
      'eval',
      `fetch('${site.url}/once', { mode: 'no-cors' }).then(() => new Promise(() => {}))`,
    );
    await expect.poll(() => site.hits).toContain('/once');
    const queued = box.run('get', 'title');
    await kill();
    await inFlight;
    expect((await queued).code).toBe(4);
    await box.ok('navigate', url);
    await kill();
    await box.expectNothingLeft();
    if (victim !== 'pid') expect(readdirSync(box.runtime).sort()).toEqual(['default.json', 'default.log']);
    await box.fails(4, 'not-running', 'expect', 'title', 'T');
    expect(await box.notes('navigate', url)).toContain('pages were lost');
    expect(await box.notes('navigate', url)).toBe('');
    await kill();
    expect((await box.run('get', 'title')).code).toBe(4);
    expect(await box.notes('ping')).toBeDefined();
    expect(await box.ok('eval', 'innerWidth')).toBe('500');
    expect(site.hits.filter((path) => path === '/once')).toHaveLength(1);
  });

  test(`stop ends a session whose ${victim} is frozen`, async ({ box }) => {
    const status = await box.json('start');
    process.kill(status[victim], 'SIGSTOP');
    await box.ok('stop');
    expect([status.pid, status.serverPid, status.browserPid].filter(isAlive)).toEqual([]);
  });
}

for (const victim of ['serverPid', 'browserPid']) {
  test(`a command on a frozen ${victim} ends, and the next navigate works`, async ({ box, site }) => {
    const url = site.page('<title>T</title>');
    await box.ok('navigate', url);
    process.kill((await box.json('status'))[victim], 'SIGSTOP');
    await box.fails(4, 'unresponsive', 'get', 'title', '--timeout', '1s');
    expect(await box.notes('navigate', url)).toContain('lost');
  });
}

const endings = {
  'is stopped': (box) => box.ok('stop'),
  'gets SIGTERM': (_, { pid }) => process.kill(pid),
  'loses its server': (_, { serverPid }) => process.kill(serverPid, 'SIGKILL'),
  'loses its browser': (_, { browserPid }) => process.kill(browserPid, 'SIGKILL'),
};
for (const [how, end] of Object.entries(endings)) {
  test(`a daemon that ${how} answers everyone who has connected`, async ({ box }) => {
    const status = await box.json('start');
    const ask = () =>
      new Promise((resolve) => {
        let fate = 'no daemon';
        const socket = connect(status.socket, () => ((fate = 'dropped'), socket.write('{"type":"status"}\n')));
        socket.on('data', (chunk) => chunk.includes('"status"') && (fate = 'answered'));
        socket.on('error', () => {}).on('close', () => resolve(fate));
      });
    const askUntilUnanswered = async () => {
      let fate;
      while ((fate = await ask()) === 'answered') await delay(5);
      return fate;
    };
    expect(await ask()).toBe('answered');
    const callers = Array.from({ length: 16 }, askUntilUnanswered);
    await end(box, status);
    expect(new Set(await Promise.all(callers))).toEqual(new Set(['no daemon']));
  });
}

test("what reaches into Playwright finds nothing, and does not throw, once a page's owner has closed", async () => {
  const browser = await launchOwnBrowser();
  for (const ownerOf of [(page) => page, (page) => page.context(), () => browser]) {
    const page = await browser.newPage();
    const halves = () => [page, page.mainFrame()].map((each) => innerHalfOf(each) !== undefined);
    expect(halves()).toEqual([true, true]);
    await ownerOf(page).close();
    expect(halves()).toEqual([false, false]);
  }
});

test('a tab that crashes is said once, and never stands in as a blank page', async ({ box, site }) => {
  test.skip(onFirefox, 'it takes CDP to crash a tab');
  const url = site.page('<title>T</title>');
  await box.ok('navigate', url);
  await box.ok(
    'run-code',
    'async (page) => { const cdp = await page.context().newCDPSession(page); setTimeout(() => cdp.send("Page.crash").catch(() => {}), 300) }',
  );
  await expect.poll(async () => (await box.run('get', 'title')).code).not.toBe(0);
  await box.ok('navigate', url);
  await box
    .run('run-code', 'async (page) => (await page.context().newCDPSession(page)).send("Page.crash")')
    .then(({ code }) => expect(code).toBe(4));
  await box.fails(4, 'state-lost', 'get', 'title');
  expect(await box.notes('navigate', url)).toBe('');
});

test('after a script that never ends, in any tab, the next navigate works with cookies kept', async ({ box, site }) => {
  needs('stop-scripts');
  const url = site.page('<button onclick="while (true);">Loop</button>');
  await box.ok('navigate', url);
  await box.ok('cookie-set', 'kept', 'yes');
  const hangs = [
    ['eval', 'new Promise(() => {})'],
    ['eval', 'while(true){}'],
    ['run-code', 'while(true){}'],
    ['click', 'button'],
    ['navigate', site.page('<script>while (true);</script>')],
  ];
  for (const hang of hangs) {
    await box.fails(3, 'timeout', ...hang, '--timeout', '2s');
    await box.ok('navigate', url);
  }
  await box.ok('eval', 'void setTimeout(() => setInterval(() => { while (true); }), 300)');
  await box.ok('wait', '500ms');
  await box.ok('navigate', url);
  await box.ok('eval', 'void setTimeout(() => { while (true); }, 300)');
  await box.ok('tabs', 'new');
  await box.ok('navigate', url);
  await box.ok('resize', '600', '400');
  expect(await box.ok('cookie-get', 'kept')).toBe('yes');
});

test('status and stop answer while a command runs', async ({ box }) => {
  await box.ok('start');
  const running = box.fails(4, 'not-running', 'eval', 'while(true){}');
  await box.untilBusy();
  await box.ok('stop');
  await running;
});
