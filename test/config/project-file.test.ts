import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { Project } from '../../src/config/project-file';
import { scratchFolder } from '../scratch';

beforeEach(() => void vi.stubEnv('CI', '1'));

function load(text) {
  const file = join(scratchFolder(), 'browsecli.yaml');
  writeFileSync(file, text);
  const project = new Project(file);
  project.test();
  return { browser: project.browser().options, servers: project.serverNames.map((name) => project.server(name)) };
}

test.each([
  ['servers:\n  a:\n    comand: x', ':3: servers.a.comand: there is no such key. Did you mean command?'],
  ['servers:\n  a:\n    command: x\n    args: y', ':4: servers.a.args: expected array'],
  ['servers:\n  a:\n    command: x\n    idleTimeout: 30', ':4: servers.a.idleTimeout: It needs a unit'],
  ['servers:\n  a: {}', ':2: servers.a: give either command or url'],
  ['servers:\n  a: { url: nowhere }', ':2: servers.a.url'],
  ['servers:\n  ../a: { command: x }', ':2: servers.../a: a name has'],
  ['browser:\n  headless: maybe', ':2: browser.headless'],
  ['browser:\n  port: 80', ':2: browser.port: --port cannot be used'],
  ['browser:\n  userAgent: ${NOT_SET_ANYWHERE}', ':2: browser.userAgent: the environment variable NOT_SET_ANYWHERE'],
  ['browser:\n\theadless: true', ':2: Tabs'],
  ['browser: {}\nbrowser: {}', ':2: Map keys must be unique'],
  ['test:\n  baseurl: x', ':2: test.baseurl: there is no such key. Did you mean baseUrl?'],
  ['test:\n  retries: 1\n  workers: 0', ':3: test.workers: It must be a whole number, at least 1'],
  ['test:\n  shard: 3/2', ':2: test.shard: --shard takes'],
  ['test:\n  grep: "("', ':2: test.grep: --grep takes'],
  ['test:\n  var: [oops]', ':2: test.var: --var takes'],
  ['test:\n  failFast: maybe', ':2: test.failFast'],
  ['test:\n  report: ""', ':2: test.report: it is empty'],
  ['test:\n  baseUrl: "http://"', ':2: test.baseUrl: "http://" is not a URL'],
  ['test:\n  port: 80', ':2: test.port: --port cannot be used'],
  ['```yaml\nbrowser: {}\n```', ' begins with the ``` of a Markdown code block'],
  ['- a', ':1: expected object'],
  ['browser:\n\u00a0\u00a0headless: true', ':2: The line has a no-break space'],
  ['browser:\n \u00a0headless: true\n  mobile: true', ':2: The line has a no-break space'],
  ['browser:\n  headless:\u00a0true', ':2: The line has a no-break space'],
  ['test:\n  var:\n    \u202fA: 1', ':3: The line has a no-break space'],
  ['test:\n  tag:\n    -\u00a0smoke', ':3: The line has a no-break space'],
  ['browser:\r  headless: true\r  nope: 1', ':3: browser.nope'],
])('%j is refused with its line and key', (text, message) => {
  expect(() => load(text)).toThrow(`browsecli.yaml${message}`);
});

test('values arrive as written, from a file saved on Windows', () => {
  const { servers } = load(
    '\ufeffservers:\r\n  a:\r\n    command: x\r\n    args: [007, 1.10, 8, true, "$${A}", "${NOT_SET_ANYWHERE:-b}"]\r\n',
  );
  expect(servers).toMatchObject([
    {
      daemon: true,
      launch: { idleTimeoutMs: 1_800_000, endpoint: { args: ['007', '1.10', '8', 'true', '${A}', 'b'] } },
    },
  ]);
  expect(load('# Nothing yet\n')).toEqual({ browser: {}, servers: [] });
});

test('a value that a flag replaces needs no environment variable', () => {
  const file = join(scratchFolder(), 'browsecli.yaml');
  writeFileSync(file, 'test:\n  baseUrl: ${NO_URL}\n  var:\n    PIN: ${NO_PIN}\n    PINS: kept');
  const project = new Project(file);
  const baseUrl = 'localhost:3000';
  expect(project.test({ baseUrl, var: ['PIN=1'] }).suite.var).toEqual(['PINS=kept']);
  expect(() => project.test({ baseUrl, var: ['PINS=1'] })).toThrow('NO_PIN is not set');
  expect(() => project.test({ var: ['PIN=1'] })).toThrow('NO_URL is not set');
});

test('a no-break space inside a value or a comment is text', () => {
  expect(() => load('#\u00a0note\nbrowser:\n  userAgent: a\u00a0b\ntest:\n  var: { A: "\u00a0" }')).not.toThrow();
});
