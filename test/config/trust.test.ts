import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { Project } from '../../src/config/project-file';
import { startOptions } from '../../src/config/start-options';
import { riskOf } from '../../src/config/trust-rules';
import { storeTrust } from '../../src/config/trust-store';
import { scratchFolder } from '../scratch';

let folder: string;

beforeEach(() => {
  folder = scratchFolder();
  vi.stubEnv('CI', '');
  vi.stubEnv('XDG_STATE_HOME', join(folder, 'state'));
});

function project(browser: string): Project {
  writeFileSync(join(folder, 'browsecli.yaml'), `browser:\n  ${browser}\n`);
  return new Project(join(folder, 'browsecli.yaml'));
}

function trust(browser: string): void {
  const loaded = project(browser);
  storeTrust(loaded.file, loaded.browserClaims());
}

test.each([
  'executable-path: x',
  'browserArg: [--renderer-cmd-prefix=x]',
  'proxyServer: localhost:1',
  'cdpEndpoint: http://localhost:1',
  'extension: true',
  'sandbox: false',
  'grantPermissions: clipboard-read',
  'header: ["A: b", "X: ${HOME}"]',
  'userAgent: ${HOME:-x}',
  'httpCredentials: a:${HOME}',
  '<<: { initScript: a.js }',
])('%s needs trust', (line) => {
  expect(() => project(line).browser()).toThrow('browsecli trust');
  trust(line);
  project(line).browser();
});

test.each(['headless: ${HEADLESS:-true}', 'header: "X: $${HOME}"', 'sandbox: true', 'viewportSize: 800x600'])(
  '%s needs none',
  (line) => expect(() => project(line).browser()).not.toThrow(),
);

test('every option that names a file needs trust', () => {
  const paths = Object.keys(startOptions).filter((name) => startOptions[name]!.param.kind === 'path');
  expect(paths).toContain('initPage');
  expect(paths.filter((name) => !riskOf(name, 'x', []))).toEqual([]);
});

test('trust ends when a value changes, also in the file that config names', () => {
  writeFileSync(join(folder, 'server.json'), '{}');
  trust('config: server.json\n  initPage: a.js');
  project('config: server.json').browser();
  expect(() => project('initPage: b.js').browser()).toThrow('browser.initPage');
  writeFileSync(join(folder, 'server.json'), '{"browser":{"initPage":["b.js"]}}');
  expect(() => project('config: server.json').browser()).toThrow('browser.config');
});

test('CI trusts all, unless it says no', () => {
  for (const word of ['false', 'FALSE', '0', '']) {
    vi.stubEnv('CI', word);
    expect(() => project('initPage: a.js').browser()).toThrow('browsecli trust');
  }
  vi.stubEnv('CI', 'true');
  project('initPage: a.js').browser();
});
