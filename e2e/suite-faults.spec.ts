import { existsSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { Site } from './support/site';

const NEVER = () => {};

for (const [command, signal] of [
  ['run', 'SIGTERM'],
  ['test', 'SIGINT'],
] as const)
  test(`after ${signal}, ${command} runs each finally, and a second one ends it`, async ({ box, site }) => {
    site.page(NEVER, '/work');
    site.page(NEVER, '/stuck');
    box.write('part.flow', '@helper\nrequest GET /work\nfinally\nrequest GET /status/201');
    box.write(
      'a.flow',
      'navigate /status/200\nrun part.flow\nrequest GET /next\nfinally\nrequest GET /stuck\nrequest GET /last',
    );
    const reports = command === 'test' ? ['--junit', 'junit.xml'] : [];
    const running = box.run(command, 'a.flow', '--base-url', site.url, ...reports);
    await expect.poll(() => site.hits, { timeout: 30_000 }).toContain('/work');
    running.child.kill(signal);
    await expect.poll(() => site.hits).toContain('/stuck');
    // Two signals in one instant count as one.
    await new Promise((resume) => setTimeout(resume, 200));
    running.child.kill(signal);
    const { code, stderr } = await running;
    expect(code).toBe(130);
    expect(stderr).toMatch(/Another Ctrl-C ends it[^]*a\.flow:5/);
    expect(site.hits.filter((path) => path !== '/favicon.ico')).toEqual([
      '/status/200',
      '/work',
      '/status/201',
      '/stuck',
    ]);
    if (command === 'run') return;
    expect(box.read('junit.xml')).toContain('skipped="1"');
    await box.expectNothingLeft();
  });

test('a session that is killed as it starts is started again', async ({ box, site }) => {
  const browser = await box.ok('install', '-q');
  // The first launch loses its server. The second loses its browser, as the first page is asked for.
  const script = `#!/bin/sh
if [ ! -e ${box.path('first')} ]; then touch ${box.path('first')}; kill -9 $PPID; exit; fi
echo $$ > ${box.path('pid')}
exec '${browser}' "$@"`;
  let visits = 0;
  const url = site.page((_, response) =>
    visits++ ? response.end('<h1>Up') : process.kill(Number(box.read('pid')), 'SIGKILL'),
  );
  box.write('a.flow', `navigate ${url}\nexpect text h1 Up`);
  const executable = box.write('browser.sh', script, { mode: 0o755 });
  expect(await box.notes('test', '--executable-path', executable)).toContain('started again');
  expect([existsSync(box.path('first')), visits]).toEqual([true, 2]);
});

test('an app that is not ours and goes away is exit 4, and no test is blamed', async ({ box }) => {
  box.write('a.flow', 'navigate /status/200');
  box.write('b.flow', 'navigate /leave');
  box.write('c.flow', 'navigate /status/200');
  const lose = async (leave, ...args) => {
    const site = await new Site().start();
    site.page('Up', '/');
    site.page((_, response) => leave(site, response), '/leave');
    const { code, stdout } = await box.run('test', '--json', '--workers', '1', '--base-url', site.url, ...args);
    site.stop();
    const { error, result } = JSON.parse(stdout);
    expect([code, ...result.flows.map(({ status }) => status)]).toEqual([4, 'passed', 'skipped', 'skipped']);
    expect(error.message).toContain(`The app at ${site.url} went away`);
  };
  const behindAProxy = (site, response) => {
    site.page((_, next) => next.writeHead(502).end(), '/');
    response.writeHead(502).end('Bad gateway');
  };
  await Promise.all([lose((site) => site.stop()), lose(behindAProxy, '--app', 'false')]);
});

test('shards merge across checkouts, but not across an edit', async ({ box }) => {
  const files = {
    'browsecli.yaml': 'test:\n  var: { WHO: Ada }\n  setup: in.flow\n  workers: 1\n',
    'in.flow': 'get url\n',
    'a.flow': '@data rows.csv\nrun part.flow\n',
    'part.flow': '@helper\necho one\n',
    'rows.csv': 'n\n1\n',
  };
  const shard = async (folder, index, edit = (text) => text) => {
    for (const [name, text] of Object.entries(files)) box.write(`${folder}/${name}`, edit(text));
    // The second shard is empty, and so needs no browser.
    await box.ok('test', '--shard', `${index}/2`, '--report', 'out', { cwd: box.path(folder), env: { HOST: folder } });
    return `${folder}/out`;
  };
  const first = await shard('one', 1);
  const elsewhere = await shard('else/where', 2, (text) =>
    text.replace('workers: 1', 'workers: 3').replaceAll('\n', '\r\n'),
  );
  await box.ok('merge-reports', first, elsewhere, '--junit', 'all.xml');
  expect(box.read('all.xml')).toContain('a.flow [1]');
  const edits = [
    ['run part.flow', 'run part.flow\nget url'],
    ['echo one', 'echo two'],
    ['n\n1', 'n\n3'],
    ['Ada', 'Bob'],
    ['get url', 'get title'],
  ];
  await Promise.all(
    edits.map(async ([from, to], at) => {
      const edited = await shard(`edit-${at}`, 2, (text) => text.replace(from, to));
      expect(await box.fails(2, 'usage', 'merge-reports', first, edited, '--junit', 'no.xml')).toContain('differ');
    }),
  );
});
