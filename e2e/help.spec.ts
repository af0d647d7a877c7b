import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { expect, test } from './support/fixtures';

const tooWide = (text) => text.split('\n').filter((line) => line.length > 100);

test('--help is one screen, also with servers or a broken configuration', async ({ box }) => {
  const plain = await box.ok('--help');
  expect(plain).toMatch(/^ {2}navigate URL +Load a page/m);
  for (const name of ['read', 'find', 'show', 'skill']) expect(plain).toContain(`\n  ${name} `);
  expect(await box.ok('help')).toBe(plain);
  box.write('browsecli.yaml', 'servers:\n  notes: { command: notes }\n');
  const withServers = await box.ok('-h');
  expect(withServers).toContain('servers: notes');
  expect(withServers.split('\n').length).toBeLessThanOrEqual(40);
  expect(tooWide(withServers)).toEqual([]);
  box.write('browsecli.yaml', 'servers: [');
  expect(await box.ok('--help')).toBe(plain);
  expect(await box.ok('help', 'exit-codes')).toMatch(/130 +interrupted/);
});

test('every command is in `help all`, and in a topic that --help names', async ({ box }) => {
  const reference = readFileSync(join(root, 'docs/commands.md'), 'utf8');
  const synopses = [...reference.matchAll(/^### `(.+)`$/gm)].map(([, synopsis]) => synopsis);
  expect(synopses.length).toBeGreaterThan(100);
  const topics = /help TOPIC(.*)/s.exec(await box.ok('--help'))[1].match(/[\w-]+/g);
  const pages = [];
  for (const topic of topics) pages.push(await box.ok('help', topic));
  expect(new Set(pages).size).toBe(topics.length);
  for (const text of [pages.join('\n'), await box.ok('help', 'all')]) {
    const terms = text.split('\n').map((line) => line.split(/ {2,}/)[1]);
    expect(synopses.filter((synopsis) => !terms.includes(synopsis))).toEqual([]);
    expect(text).toContain('getByRole');
    expect(text).toContain('Exit codes');
    expect(tooWide(text)).toEqual([]);
  }
});

test('help takes a command, and a word that is also a topic gives both', async ({ box }) => {
  expect(await box.ok('help', 'click')).toBe(await box.ok('click', '--help'));
  expect(await box.ok('help', 'get')).toContain('get table TARGET');
  expect(await box.ok('help', 'tabs', 'new')).toMatch(/^Usage: browsecli tabs new/);
  expect(await box.ok('help', 'tabs')).toMatch(/^Usage: browsecli tabs .*tabs close.*dialog accept/s);
  expect(await box.ok('help', 'mcp')).toMatch(/^Usage: browsecli mcp .*call TOOL/s);
  expect(await box.ok('mcp', '--help')).not.toContain('call TOOL');
  expect(await box.ok('--help', 'network')).toContain('route-list');
  box.write('browsecli.yaml', 'servers:\n  files: { command: files }\n');
  const { stdout, stderr } = await box.run('help', 'files');
  expect(stdout).toContain('upload TARGET');
  expect(stderr).toContain('browsecli server files');
});

test('an unknown topic is wrong usage, with the nearest topic or command', async ({ box }) => {
  expect(await box.fails(2, 'usage', 'help', 'netwrok')).toContain('Did you mean network?');
  expect(await box.fails(2, 'usage', 'help', 'screnshot')).toContain('Did you mean screenshot?');
  expect(await box.fails(2, 'usage', 'help', 'zzzzzzzz')).toContain('The topics are: all, sessions');
});
