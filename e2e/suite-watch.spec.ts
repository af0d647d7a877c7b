import { existsSync, renameSync, rmSync } from 'node:fs';
import { has } from './support/box';
import { expect, test } from './support/fixtures';
import { freePort } from './support/free-port';

test('--watch runs what is saved, with one login and one app, and leaves nothing', async ({ box }) => {
  const port = await freePort();
  box.write(
    'app.cjs',
    `const { appendFileSync } = require('fs');
    appendFileSync('seen', 'app ');
    require('http').createServer(({ url, headers }, response) => {
      if (url.startsWith('/?')) appendFileSync('seen', url.slice(2) + (headers.cookie ? ' ' : '! '));
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'in=1' }).end('<title>Shop</title>');
    }).listen(${port}, '127.0.0.1')`,
  );
  box.write(
    'browsecli.yaml',
    `test: { app: node app.cjs, baseUrl: '127.0.0.1:${port}', setup: in.flow, teardown: out.flow, workers: 1 }`,
  );
  box.write('in.flow', 'navigate /?in');
  box.write('out.flow', 'navigate /?out');
  box.write('a.flow', 'run parts/part.flow');
  box.write('parts/part.flow', '@helper\nnavigate /?a');
  box.write('b.flow', '@data rows.csv\nnavigate /?${ROW}');
  box.write('rows.csv', 'ROW\nb');
  box.write('seen', '');
  const watching = box.run('test', '--watch', { input: null });
  let rounds = 0;
  const seenAfter = async (act) => {
    act();
    rounds++;
    await expect
      .poll(() => watching.said.stderr.split('Watching').length - 1, { intervals: [30], timeout: 60_000 })
      .toBe(rounds);
    const seen = box.read('seen').trim();
    box.write('seen', '');
    return seen;
  };
  const saveByRenaming = (name, text) => renameSync(box.write('.swap', text), box.path(name));
  try {
    expect(await seenAfter(() => {})).toBe('app in! a b');
    expect(await seenAfter(() => saveByRenaming('parts/part.flow', '@helper\nnavigate /?a2'))).toBe('a2');
    expect(await seenAfter(() => saveByRenaming('rows.csv', 'ROW\nb2'))).toBe('b2');
    expect(await seenAfter(() => box.write('new/deep/c.flow', 'run missing.part'))).toBe('');
    expect(watching.said.stdout).toContain('new/deep/c.flow:1: Cannot read');
    expect(await seenAfter(() => box.write('new/deep/missing.part', 'navigate /?c\nexpect title No --timeout 0'))).toBe(
      'c',
    );
    expect(await seenAfter(() => watching.child.stdin.write('\n'))).toBe('c');
    expect(watching.said.stdout).toMatch(/Failing: new\/deep\/c.flow\n$/);
    expect(await seenAfter(() => rmSync(box.path('new'), { recursive: true }))).toBe('');
    expect(watching.said.stdout).toMatch(/No test is to run.\n$/);

    box.write('a.flow', 'navigate /?slow\nexpect title No --timeout 5m\nfinally\nnavigate /?cleaned');
    await expect.poll(() => box.read('seen')).toBe('slow ');
    expect(await seenAfter(() => saveByRenaming('a.flow', 'navigate /?mended'))).toBe('slow cleaned mended');
    expect(await seenAfter(() => watching.child.stdin.write('a\n'))).toBe('mended b2');
    expect(await seenAfter(() => saveByRenaming('in.flow', 'navigate /?in2\nexpect title No --timeout 0'))).toBe(
      'out in2! out',
    );
    expect(await seenAfter(() => saveByRenaming('in.flow', 'navigate /?in3'))).toBe('in3! mended b2');
  } finally {
    watching.ctrlC();
  }
  expect([(await watching).code, box.read('seen')]).toEqual([130, 'out ']);
  await box.expectNothingLeft();
});

test('--fail-on-flaky fails a pass on a retry', async ({ box }) => {
  box.write('a.flow', `spawn sh -c 'test -e tried || ! touch tried'`);
  const message = await box.fails(1, 'check-failed', 'test', '--retries', '1', '--fail-on-flaky');
  expect(message).toBe('1 of 1 flows passed only on a retry.');
});

test('--watch still cleans up when its terminal is closed', async ({ box, site }) => {
  test.skip(!has('script'), "util-linux's script is not installed");
  box.write('a.flow', `navigate ${site.page('A')}\nspawn touch began\nexpect title No --timeout 5m`);
  box.write('out.flow', 'spawn touch torn-down');
  box.write('browsecli.yaml', 'test: { teardown: out.flow }');
  const terminal = box.spawn('script', ['-qc', 'exec browsecli test --watch', '/dev/null'], { input: null });
  await expect.poll(() => existsSync(box.path('began')), { timeout: 60_000 }).toBe(true);
  terminal.child.kill('SIGKILL');
  await expect.poll(() => existsSync(box.path('torn-down'))).toBe(true);
  await box.expectNothingLeft();
});
