import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

const NOBODY = { uid: 65534, gid: 65534 };

test('another user can read and use nothing of a session', async ({ box, site }) => {
  test.skip(process.getuid() !== 0, 'only root can act as a second user');
  for (const folder of [box.base, box.cwd, box.temp]) chmodSync(folder, 0o755);
  await box.sh(
    `umask 0; browsecli start --user-data-dir profile; browsecli navigate ${site.page('<p>')}; browsecli screenshot; browsecli state save login.json`,
  );
  const found = await box.spawn(
    'find',
    [box.runtime, box.temp, box.cwd, '(', '-readable', '-o', '-writable', ')'],
    NOBODY,
  );
  expect(found.stdout.split('\n').filter(Boolean)).toEqual([box.temp, box.cwd]);
  expect(statSync(join(box.runtime, 'default.sock')).mode & 0o777).toBe(0o600);
  const sockets = readFileSync('/proc/net/unix', 'utf8').match(/ \/.*\/pw-?.*\.sock$/gm) ?? [];
  expect(sockets.filter((path) => !/\/browsecli-\w+\//.test(path))).toEqual([]);
  mkdirSync(box.path('theirs'));
  chownSync(box.path('theirs'), NOBODY.uid, NOBODY.gid);
  expect(await box.fails(2, 'config', 'start', { env: { BROWSECLI_RUNTIME_DIR: box.path('theirs') } })).toContain(
    'another user',
  );
});

test('no process of a session listens on TCP, or shows a password', async ({ box, site }) => {
  test.skip(process.platform !== 'linux', 'reads /proc');
  const hidden = ['pr0xy-pass', 't0ken-value', 'http-pass'];
  const guarded = site.page((request, response) =>
    request.headers.authorization
      ? response.end(`<p>${request.headers['x-token']?.length} ${atob(request.headers.authorization.slice(6)).length}`)
      : response.writeHead(401, { 'www-authenticate': 'Basic' }).end(),
  );
  await box.ok('start', '--header', 'X-Token: t0ken-value', '--http-credentials', 'ada:http-pass');
  await box.ok('navigate', guarded);
  expect(await box.ok('get', 'text', 'p')).toBe('11 13');
  await box.ok('-s', 'proxied', 'start', '--proxy-server', site.url.replace('//', '//user:pr0xy-pass@'));
  const pids = box.processes().map((line) => parseInt(line));
  const shown = [
    await box.ok('status', '--all', '--json'),
    await box.ok('logs'),
    await box.ok('logs', 'proxied'),
    await box.ok('-s', 'proxied', 'get-config'),
    (await box.sh('ps axww -o args')).stdout,
  ];
  for (const secret of hidden) expect(shown.join()).not.toContain(secret);
  const listening = ['tcp', 'tcp6']
    .flatMap((table) => readFileSync(`/proc/net/${table}`, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === '0A');
  const held = (await box.sh(`ls -l ${pids.map((pid) => `/proc/${pid}/fd`).join(' ')} || true`)).stdout;
  expect(held).toContain('socket:');
  const addresses = listening
    .filter((fields) => held.includes(`socket:[${fields[9]}]`))
    .map(([, local]) => local.split(':')[0]);
  // Each Firefox is driven through a port on 127.0.0.1.
  expect(addresses).toEqual(onFirefox ? ['0100007F', '0100007F'] : []);
});

test('garbage, half a frame and an oversized one are refused, and harm no one', async ({ warm }) => {
  const { socket } = await warm.json('status');
  const refusals = ['\0\xff garbage\n', '{"type":"run_command"}\n', 'null\n', '{"type":"sta', 'x'.repeat(10 << 20)].map(
    async (bytes) => {
      const connection = connect(socket).on('error', () => {});
      let answer = '';
      connection.on('data', (chunk) => (answer += chunk)).write(bytes);
      await new Promise((closed) => connection.on('close', closed));
      // A writer that is cut off may lose the answer.
      if (bytes.length < 100) expect(answer).toContain('"refused"');
    },
  );
  expect(await warm.ok('eval', '1 + 1')).toBe('2');
  await Promise.all(refusals);
  await warm.fails(2, 'usage', 'eval', '-', { input: 'x'.repeat(9 << 20) });
  expect(await warm.ok('eval', '1 + 1')).toBe('2');
});

test('a secret appears in no output, log, export or report', async ({ box, site }) => {
  const env = { PASSWORD: 'zq"x\\w$v&<é k' };
  const url =
    site.page(`<form><input name=a id=plain><input name=b id=named><input name=c id=typed type=password></form><p></p>
    <script>oninput = ({ target }) => { console.log(target.value, JSON.stringify({ v: target.value })); document.querySelector('p').textContent += target.value; fetch('/?v=' + encodeURIComponent(target.value)) }</script>`);
  await box.ok('start', '--secrets', box.write('.env', '\ufeffTOKEN="zq-named"\r\n'));
  const flow = `navigate ${url}\nfill #plain --from-env PASSWORD\nfill #named TOKEN\nfill #typed zq-typed\n`;
  const outputs = [await box.run('run', '-', '--json', { input: flow, env })];
  expect(await box.ok('eval', '[plain, named, typed].map(({ value }) => value.length).join()')).toBe(
    `${env.PASSWORD.length},8,8`,
  );
  const reads = [
    'console',
    'requests',
    'snapshot',
    'get value #plain',
    'get html body',
    'expect text p other --timeout 0',
    'export',
    'export --format playwright',
    'logs',
    'status',
  ];
  for (const read of reads)
    for (const style of [[], ['--json']]) outputs.push(await box.run(...read.split(' '), ...style));
  box.write('a.flow', `${flow}expect text p other --timeout 0`);
  outputs.push(
    await box.run('test', 'a.flow', '--secrets', '.env', '--junit', 'report/junit.xml', '--report', 'report', { env }),
  );
  const reported = readdirSync(box.path('report'), { recursive: true }).filter((name) =>
    /\.(html|xml|txt)$/.test(name),
  );
  const everything = [
    ...outputs.flatMap(({ stdout, stderr }) => [stdout, stderr]),
    ...reported.map((name) => box.read(`report/${name}`)),
  ].join('\n');
  expect(everything).toContain('[secret:PASSWORD]');
  expect(everything.match(/.{0,60}zq["\\%&-].{0,20}/g)).toBeNull();
});

test('a login moves between sessions, and a corrupt one changes nothing', async ({ box, site }) => {
  const url = site.page('<p>');
  const login = '[document.cookie, localStorage.user].join()';
  await box.ok('navigate', url);
  await box.ok('eval', 'document.cookie = "id=7"; localStorage.user = "ada"');
  expect(statSync(await box.ok('state', 'save', 'login.json')).mode & 0o777).toBe(0o600);
  for (const corrupt of ['{"cookies": [', '[]', '{"cookies":[{"name":"a","value":"b"}]}'])
    await box.fails(2, 'usage', 'state', 'load', box.write('bad.json', corrupt));
  expect(await box.ok('eval', login)).toBe('id=7,ada');
  await box.ok('restart', '--storage-state', 'login.json', '--user-data-dir', 'profile');
  await box.ok('navigate', url);
  expect(await box.ok('eval', login)).toBe('id=7,ada');
  expect(await box.json('tabs')).toHaveLength(1);
});

test('a user who is not root gets the sandbox, or a note where it cannot run', async ({ box }) => {
  const user = process.getuid() === 0 ? NOBODY : {};
  const browser = await box.ok('install');
  await box.sh(`chmod 755 ${box.base}; ${user.uid ? `chown -R ${user.uid} ${box.base}` : ':'}`);
  const asUser = (script) =>
    box.sh(`trap 'browsecli -q stop' EXIT; ${script}`, {
      ...user,
      env: { HOME: box.cwd, BROWSECLI_RUNTIME_DIR: box.path('run') },
    });
  test.skip((await asUser('browsecli --version')).code !== 0, 'the second user cannot read this checkout');
  const picky = `#!/bin/sh\necho "$*" >>${box.path('launches')}\ncase "$*" in *--no-sandbox*) exec '${browser}' "$@" ;; esac\necho 'No usable sandbox!' >&2; exit 1`;
  const start = `browsecli start --executable-path ${box.write('picky', picky, { mode: 0o755 })}`;
  expect(await asUser(start)).toMatchObject({ code: 0, stderr: expect.stringContaining('sandbox cannot run') });
  expect(
    box
      .read('launches')
      .trim()
      .split('\n')
      .map((line) => line.includes('--no-sandbox')),
  ).toEqual([false, true]);
  expect((await asUser(`${start} --sandbox`)).code).toBe(4);
});
