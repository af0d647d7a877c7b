import { readdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { needs } from './support/browser';
import { expect, test } from './support/fixtures';

test('run takes variables, relative paths and files as people save them', async ({ warm }) => {
  warm.write('flows/page.html', '<h1>--json; "$x" ${Y}</h1><input id=name><input id=file type=file>');
  const lines = [
    '#!/usr/bin/env -S browsecli run',
    '# A comment',
    '',
    '  browsecli navigate ./page.html  ',
    'HEAD = get text h1',
    'fill #name \\',
    '   "${HEAD} ${WHO}${MARK}"',
    'upload #file page.html',
    'get value #name',
  ];
  warm.write('flows/a.flow', `\ufeff${lines.join('\r\n')}`);
  const args = ['run', 'flows/a.flow', '--var', 'WHO=a b', { env: { MARK: '!' } }];
  expect((await warm.ok(...args)).split('\n')).toEqual([expect.stringMatching(/^file:/), '--json; "$x" ${Y} a b!']);
  expect((await warm.json(...args)).steps.map(({ line, ok }) => ok && line)).toEqual([4, 5, 6, 8, 9]);
});

test('run checks every line first, and stops at the first failure with its code', async ({ warm }) => {
  await warm.open('<title>Before</title>');
  const message = await warm.fails(
    2,
    'usage',
    'run',
    warm.write('bad.flow', 'eval "document.title = 1"\nclik a\nfill a ${UNSET}\nstop'),
  );
  expect(message).toMatch(/bad.flow:2: .*click[^]*bad.flow:3: .*UNSET[^]*bad.flow:4/);
  const { code, stdout } = await warm.run('run', '-', '--json', '--timeout', '0', {
    input: 'get title\n\nclick #none\nget title',
  });
  expect(code).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({
    error: { message: expect.stringMatching(/^stdin:3: /) },
    result: {
      steps: [
        { ok: true, result: 'Before' },
        { ok: false, error: { code: 'not-found' } },
      ],
    },
  });
});

test('test gives each flow a clean state, with the login that was asked for', async ({ box, site }) => {
  site.page('<p>Real', '/home');
  const dirty = `navigate /home\nexpect text p Real\nexpect js "document.cookie === 'login=1' && !localStorage.length && !sessionStorage.length && innerWidth === 600"
    expect no-errors\nTABS = run-code 'page.context().pages().length'\nexpect js "\${TABS} === 1"\ncookie-set dirt 1\nlocalstorage-set a 1\nsessionstorage-set a 1
    eval "console.error('dirt')"\nroute '**/home' --body Mocked\ntabs new\nresize 300 300\nnetwork-state-set offline\neval "void setTimeout(() => alert(1), 50)"`;
  for (const name of ['a', 'b', 'deep/c']) box.write(`flows/${name}.flow`, dirty);
  box.write('login.json', JSON.stringify({ cookies: [{ name: 'login', value: '1', domain: '127.0.0.1', path: '/' }] }));
  const output = await box.ok(
    'test',
    'flows',
    '--workers',
    '1',
    '--base-url',
    site.url,
    '--storage-state',
    'login.json',
    '--viewport-size',
    '600x400',
  );
  expect(output).toMatch(/^passed +flows\/a.flow .*\n.*\n.*\n3 passed in /);
  await box.expectNothingLeft();
});

test('shards cover every flow once, and no flows is exit 2', async ({ box }) => {
  await box.fails(2, 'usage', 'test', '.');
  const names = ['a.flow', 'b.flow', 'c.flow', 'd.flow', 'e.flow'];
  for (const name of names) box.write(name, 'get url');
  const shard = async (part, paths) =>
    (await box.json('test', ...paths, '--shard', part, '--workers', '2')).flows.map(({ file }) => file);
  expect([...(await shard('1/2', names)), ...(await shard('2/2', names.toReversed()))].sort()).toEqual(names);
  await box.fails(2, 'usage', 'test', '--shard', '3/2');
});

test('a crash fails one flow, and a pass on retry is flaky', async ({ box, site }) => {
  needs('stop-scripts');
  let visits = 0;
  box.write('1-crash.flow', `run-code 'process.kill(process.pid, "SIGKILL")'`);
  box.write(
    '2-flaky.flow',
    `navigate ${site.page((_, response) => response.writeHead(visits++ ? 200 : 500).end('x'))}`,
  );
  box.write('3-loop.flow', `eval 'while(true){}' --timeout 1s`);
  box.write('4-fine.flow', 'get url');
  const { code, stdout } = await box.run('test', '--workers', '1', '--retries', '1', '--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout).result.flows.map(({ status }) => status)).toEqual(['failed', 'flaky', 'failed', 'passed']);
});

for (const signal of ['SIGINT', 'SIGTERM'])
  test(`${signal} leaves no process, and still writes the reports`, async ({ box }) => {
    box.write('a.flow', 'get url');
    box.write('b.flow', 'wait 5m');
    const running = box.run('test', '--workers', '1', '--junit', 'junit.xml', '--report', 'report');
    await expect.poll(() => running.said.stdout).toContain('a.flow');
    running.child.kill(signal);
    expect((await running).code).toBe(130);
    expect(box.read('junit.xml')).toMatch(/tests="2".*skipped="1"/);
    expect(box.read('report/index.html')).toContain('1 skipped');
    await box.expectNothingLeft();
  });

test('the reports show a failure as text, offline and after a move', async ({ box, site }) => {
  const hostile = '<img src=x onerror=alert(1)>&nbsp;]]>';
  const url = site.page(
    `<h1></h1><script>document.querySelector('h1').textContent = '${hostile}' + location.search; console.log('from the page \\x01')</script>`,
  );
  box.write('look.flow', `navigate ${url}\nexpect screenshot base.png --update --timeout 30s`);
  await box.ok('test', 'look.flow', '--report', 'report');
  expect(readdirSync(box.path('report'))).toEqual(['browsecli-report.json', 'index.html']);
  expect(readdirSync(box.temp, { recursive: true }).filter((name) => name.endsWith('.zip'))).toEqual([]);
  box.write('look.flow', `navigate ${url}?changed\nexpect screenshot base.png --timeout 2s`);
  box.write('a,<b>.flow', `navigate ${url}\n\nexpect text h1 Welcome --timeout 0`);
  box.write('fine.flow', 'get url');
  const { code, stdout } = await box.run('test', '--report', 'report', '--junit', 'junit.xml', {
    env: { GITHUB_ACTIONS: 'true' },
  });
  expect(code).toBe(1);
  expect(stdout).toMatch(/^::error file=a%2C<b>.flow,line=3,.*%0Aexpected/m);
  renameSync(box.path('report'), box.path('moved'));
  await box.ok('run', '-', {
    input: `navigate ./moved/index.html
      expect text #summary '2 failed 1 passed'
      expect text '.flow.failed >> nth=0' '${hostile}'
      expect text '.console >> nth=0' 'from the page'
      expect count 'img:not(.thumbnail img)' 5
      eval 'for (const image of document.images) image.loading = "eager"'
      expect js '[...document.images].every((image) => image.naturalWidth > 0)'
      click '.flow.passed summary'
      expect visible '.flow.passed >> text=get url'
      expect accessible
      expect no-errors`,
  });
  expect(box.read(`moved/${await box.ok('get', 'attr', 'a[download] >> nth=0', 'href')}`)).toMatch(/^PK/);
  const failure = await box.ok(
    'eval',
    `new DOMParser().parseFromString(${JSON.stringify(box.read('junit.xml'))}, 'text/xml').querySelector(':root:not(:has(parsererror)) failure').textContent`,
  );
  expect(failure).toContain(hostile);
});

test('an exported session replays as a flow and as a Playwright test', async ({ box, site }) => {
  const env = { PASSWORD: `p"a'ss$\\` };
  const frame = site.page('<button onclick="this.textContent=`Paid`">Pay</button>');
  const url =
    site.page(`<title>Shop</title><label>Note <textarea></textarea></label><input type=password aria-label=Password><select><option>S<option>L</select><input type=file>
    <button onclick="document.title = prompt('Name?')">Ask</button><a target=_blank href="${frame}">Popup</a><iframe src="${frame}"></iframe>`);
  await box.ok('navigate', url);
  const snapshot = await box.ok('snapshot');
  const ref = (name) => new RegExp(`(?:textbox|button) "${name}".*ref=(\\w+)`).exec(snapshot)[1];
  const note = `-x 'a' "b" \${C} \`d\`\nline`;
  const steps = [
    ['fill', ref('Note'), '--', note],
    ['fill', ref('Password'), '--from-env', 'PASSWORD', { env }],
    ['select', 'select', 'L'],
    ['upload', '[type=file]', box.write('data/up.txt', 'x')],
    ['click', ref('Pay')],
    ['expect', 'visible', 'text=Paid'],
    ['click', ref('Ask')],
    ['dialog', 'accept', 'Ada'],
    ['expect', 'title', 'Ada'],
    ['expect', 'value', "locator('label').filter({ has: getByRole('textbox') }).getByRole(`textbox`)", '--', note],
    ['expect', 'js', `document.querySelector('[type=password]').value.length === ${env.PASSWORD.length}`],
    ['cookie-set', 'a', '1'],
    ['expect', 'js', 'document.cookie'],
    ['click', 'text=Popup'],
    ['tabs', 'select', '1'],
    ['expect', 'text', 'button', 'Pay', '--exact'],
    ['tabs', 'close'],
    ['expect', 'response', frame, '--status', '2xx'],
    ['expect', 'no-errors'],
    ['run-code', 'await page.title()'],
  ];
  for (const step of steps) await box.ok(...step);
  await box.run('click', '#failed', '--timeout', '0');
  const exported = [box.read(await box.ok('export', 'out/a.flow')), box.read(await box.ok('export', 'out/a.spec.ts'))];
  for (const text of exported) expect(text).not.toMatch(/\be\d+\b|#failed|ss\$/);
  await box.ok('test', 'out/a.flow', { env });
  await box.fails(1, 'check-failed', 'test', 'out/a.flow', { env: { PASSWORD: 'other' } });
  symlinkSync(join(root, 'node_modules'), box.path('node_modules'));
  box.write(
    'playwright.config.js',
    `module.exports = { timeout: 120000, use: { launchOptions: { executablePath: ${JSON.stringify(await box.ok('install'))} } } }`,
  );
  const replay = await box.spawn(
    process.execPath,
    [join(root, 'node_modules/@playwright/test/cli.js'), 'test', 'out'],
    { env: { ...env, TEST_WORKER_INDEX: undefined } },
  );
  expect(replay.stdout + replay.stderr, exported[1]).toContain('1 passed');
});

test('a variable holds the real text, even where output hides a secret in it', async ({ box, site }) => {
  const flow = `navigate ${site.page('<input type=password>', '/admin')}\nfill input admin\nHERE = get url\nnavigate \${HERE}`;
  expect(await box.ok('run', '-', { input: flow })).toMatch(/\[secret:PASSWORD\]$/);
  expect(site.hits.filter((path) => path !== '/favicon.ico')).toEqual(['/admin', '/admin']);
});

test('a report never looks like a pass when flows did not run', async ({ box }) => {
  box.write('elsewhere/a.flow', 'get url');
  box.write('flows/b.flow', 'get url');
  symlinkSync(box.cwd, box.path('flows/linked'));
  await box.fails(4, 'start-failed', 'test', 'flows', '--junit', 'junit.xml', '--executable-path', '/no/chrome');
  expect(box.read('junit.xml')).toMatch(/failures="2"[^]*no\/chrome/);
  await box.fails(2, 'usage', 'test', box.write('bad.flow', 'clik'), '--junit', 'junit.xml');
  expect(box.read('junit.xml')).toMatch(/failures="2"/);
});
