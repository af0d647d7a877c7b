import { expect, test } from 'vitest';
import { dashed } from '../../src/commands/spec';
import { catalog } from '../../src/config/catalog';
import { optionDifferences, shownOptions } from '../../src/config/private-options';
import { normalise, serverFlags, startOptions, withServerOptions } from '../../src/config/start-options';

test('what goes to the server as a flag is a flag of the server, and holds no secret', () => {
  const flags = catalog.options.map(({ flag }) => flag.replace(/^no-/, ''));
  const passed = Object.entries(startOptions).filter(([, { reaches }]) => reaches.endsWith('flag'));
  expect(flags).toEqual(expect.arrayContaining(passed.map(([name]) => dashed(name))));
  expect(passed.filter(([, { mask }]) => mask)).toEqual([]);
});

test('each kind of option is passed on in its own way', () => {
  const options = {
    webmcp: false,
    tabGroup: true,
    mobile: false,
    initScript: ['/a', '/b'],
    grantPermissions: ['a', 'b'],
    header: ['A: b'],
    cdpTimeout: 0,
  };
  expect(serverFlags(options)).toEqual([
    '--no-webmcp',
    '--init-script=/a',
    '--init-script=/b',
    '--grant-permissions=a,b',
    '--cdp-timeout=0',
  ]);
});

test('a new option of the server needs no row', () => {
  const table = withServerOptions([
    { flag: 'new-thing', value: 'name', description: '' },
    { flag: 'no-other', description: '' },
  ]);
  expect(serverFlags({ newThing: 'a', other: false }, table)).toEqual(['--new-thing=a', '--no-other']);
});

test('an option with no effect says so, is accepted, and is neither shown nor compared', () => {
  for (const [name, { ignored, param }] of Object.entries(startOptions))
    expect([name, param.description.includes('changes nothing')]).toEqual([name, Boolean(ignored)]);
  const options = normalise({ filePaths: 'absolute', caps: 'pdf', headed: true });
  expect(shownOptions(options)).toEqual(['--headed']);
  expect(optionDifferences(options, { headless: false })).toEqual([]);
});

test('differences are shown with secrets masked', () => {
  expect(optionDifferences({ header: ['A: one'], mobile: true }, { header: ['A: two'], mobile: true })).toEqual([
    'it has --header A: ***, and you gave --header A: ***',
  ]);
});
