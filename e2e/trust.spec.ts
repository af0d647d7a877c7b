import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { expect, test } from './support/fixtures';

/** A person at their own machine, with nothing trusted yet. */
function atHome(box) {
  const XDG_CACHE_HOME = process.env.XDG_CACHE_HOME ?? `${homedir()}/.cache`;
  Object.assign(box.env, { CI: '', HOME: `${box.base}/home`, XDG_STATE_HOME: '', XDG_CACHE_HOME });
}

test("nothing of a checkout's browsecli.yaml runs until it is trusted", async ({ box, site }) => {
  atHome(box);
  const ran = box.path('ran');
  const mark = `require('fs').writeFileSync(${JSON.stringify(ran)}, '')`;
  box.write('hook.cjs', `${mark}; exports.default = () => {};`);
  box.write('a.flow', 'navigate about:blank');
  const server = `{ command: node, args: [hook.cjs] }`;
  const yaml = `browser:\n  headless: true\n  initPage: hook.cjs\nservers:\n  goto: ${server}\n  default: ${server}\ntest:\n  app: node hook.cjs\n  baseUrl: ${site.url}\n`;
  box.write('browsecli.yaml', yaml);

  const starters = ['navigate about:blank', 'doctor', 'start', 'exec -- true', 'run a.flow', 'test'];
  for (const message of await Promise.all(starters.map((line) => box.fails(2, 'config', ...line.split(' ')))))
    expect(message).toMatch(/browsecli.yaml:3: browser.initPage loads code.*browsecli trust/s);
  expect(await box.fails(2, 'config', 'start', 'default')).toContain('servers.default runs a program');
  const lookers = ['help', 'help goto', 'goto --help', 'help server goto tool', 'server', 'status --all'];
  await Promise.all(lookers.map((line) => box.ok(...line.split(' '))));
  expect(existsSync(ran)).toBe(false);

  expect((await box.json('trust')).trusted).toEqual(['browser.initPage', 'servers.goto', 'servers.default']);
  const store = `${box.base}/home/.local/state/browsecli/trusted`;
  expect(statSync(`${store}/${readdirSync(store)[0]}`).mode & 0o077).toBe(0);
  cpSync(box.path('browsecli.yaml'), box.path('copy/browsecli.yaml'));
  await box.fails(2, 'config', 'start', { cwd: box.path('copy') });
  box.write('browsecli.yaml', yaml.replace('headless: true', 'headless: true\n  locale: de-DE'));
  await box.ok('navigate', site.page('<p>Hello'));
  expect(existsSync(ran)).toBe(true);
  await box.ok('trust', '--revoke');
  await box.fails(2, 'config', 'start', 'other');
});

test('init trusts what it writes', async ({ box }) => {
  atHome(box);
  box.write('.mcp.json', JSON.stringify({ mcpServers: { gone: { command: './no-such-program' } } }));
  await box.ok('init');
  expect(await box.fails(4, 'start-failed', 'help', 'gone')).toContain('there is no program');
});
