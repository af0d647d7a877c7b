import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { browserCommands } from '../../src/browser/features';
import { browserLaunch } from '../../src/config/browser-launch';
import { flowContext } from '../../src/config/flow-context';
import { startParams } from '../../src/config/start-options';
import { ABILITIES, flagOf, refuseCommand, type Ability } from '../../src/protocol/abilities';

const rows = Object.values<Ability>(ABILITIES);

test('the docs have a row for each thing that Firefox cannot do, with all that is refused, and no other', () => {
  const page = readFileSync('docs/browsers.md', 'utf8');
  const listed = /^\| Firefox cannot \|.*\n.*\n((?:\|.*\n)+)/m.exec(page)![1].trim().split('\n');
  expect(listed.map((line) => line.split('|')[1].trim())).toEqual(rows.map(({ to }) => to));
  for (const [at, { commands = {}, options = {}, contextOptions = {} }] of rows.entries()) {
    const uses = Object.entries(commands).flatMap(([name, asking]) =>
      asking === true ? name : Object.keys(asking).map((param) => `${name} ${flagOf(param)}`),
    );
    for (const name of [...uses, ...Object.keys(options).map(flagOf), ...Object.keys(contextOptions)])
      expect(listed[at]).toContain(`\`${name}\``);
  }
});

test('the table names only parameters and options that exist', () => {
  for (const { commands = {}, options = {} } of rows) {
    expect(Object.keys(startParams)).toEqual(expect.arrayContaining(Object.keys(options)));
    for (const [name, asking] of Object.entries(commands).filter(([name]) => !['show', 'record'].includes(name))) {
      const { params } = browserCommands.find((each) => each.name === name)!;
      expect(Object.keys(params)).toEqual(expect.arrayContaining(Object.keys(asking)));
    }
  }
});

test('only what asks for a lacking ability is refused, and only in that browser', () => {
  expect(() => refuseCommand('firefox', 'emulate', { cpu: 2 })).toThrow('`emulate --cpu` is refused');
  refuseCommand('firefox', 'emulate', { geolocation: '1,2' });
  refuseCommand('chromium', 'emulate', { cpu: 2 });
  const launch = (flags) => () => browserLaunch('unit', flags, undefined);
  expect(launch({ browser: 'firefox', device: 'Pixel 7' })).toThrow('Firefox cannot emulate a phone');
  expect(launch({ executablePath: '/opt/firefox/firefox', mobile: true })).toThrow('--mobile is refused');
  expect(launch({ browser: 'firefox', device: 'Desktop Firefox' })).not.toThrow();
  expect(() => flowContext({ blockedOrigins: 'a.test' }, { browser: 'firefox' })).toThrow('--blocked-origins');
});
