import type { LoginState } from '../../companion/ops/storage';
import { Failure } from '../../system/errors';
import { fileOutput, listOutput, valueOutput } from '../../protocol/outcome';
import { parseJson, readTextFile } from '../../system/text-file';
import { optional, path, required, text } from '../../commands/params';
import type { JsonSchema } from '../../commands/spec';
import { schemaFault } from '../../commands/values';
import { command, silently, type BrowserCommand } from './define';

const LARGEST_STATE = 64 * 1024 * 1024;

const listOf = (keys: string[], more = {}): JsonSchema => ({
  type: 'array',
  items: {
    type: 'object',
    required: keys,
    properties: { ...Object.fromEntries(keys.map((key) => [key, { type: 'string' }])), ...more },
  },
});

const LOGIN_STATE: JsonSchema = {
  type: 'object',
  anyOf: [{ required: ['cookies'] }, { required: ['origins'] }],
  properties: {
    cookies: listOf(['name', 'value']),
    origins: listOf(['origin'], { localStorage: listOf(['name', 'value']) }),
  },
};

export function readLoginState(file: string): LoginState {
  const state = parseJson(readTextFile(file, LARGEST_STATE), file);
  const fault = schemaFault(LOGIN_STATE, state);
  if (fault) throw new Failure('usage', `${file} is not a saved login state: ${fault}`);
  return { cookies: [], origins: [], ...(state as object) };
}

function storageCommands(area: 'localStorage' | 'sessionStorage'): BrowserCommand[] {
  const prefix = area.toLowerCase();
  return [
    command({
      name: `${prefix}-list`,
      covers: `${prefix}_list`,
      group: 'Cookies and storage',
      summary: `List the page's ${area}`,
      params: {},
      run: async (scope) =>
        listOutput(await scope.page('storageItems', { area }), ({ name, value }) => `${name}=${value}`),
    }),
    command({
      name: `${prefix}-get`,
      covers: `${prefix}_get`,
      group: 'Cookies and storage',
      summary: `Print a value from ${area}`,
      params: { key: required(text('KEY', "the item's name")) },
      async run(scope, { key }) {
        const item = (await scope.page('storageItems', { area })).find(({ name }) => name === key);
        if (!item) throw new Failure('not-found', `${area} has no item ${JSON.stringify(key)}.`);
        return valueOutput(item.value);
      },
    }),
  ];
}

export const storage = [
  command({
    name: 'state save',
    covers: 'storage_state',
    group: 'Cookies and storage',
    summary: 'Save cookies and storage, as a login for another session',
    params: { filename: optional(path('FILE', 'where to save them (default: a temp file)')) },
    async run(scope, { filename }) {
      const state = JSON.stringify(await scope.page('saveState'), null, 2);
      return fileOutput(await scope.files.write({ destination: filename, kind: 'state', suffix: '.json' }, state));
    },
  }),
  command({
    name: 'state load',
    covers: 'set_storage_state',
    group: 'Cookies and storage',
    summary: 'Replace cookies and storage with saved ones',
    need: 'ignores',
    recorded: true,
    params: { filename: required(path('FILE', 'what `state save` or Playwright wrote')) },
    run: (scope, { filename }) => silently(scope.page('loadState', { state: readLoginState(filename) })),
  }),
  command({
    name: 'cookie-list',
    covers: 'cookie_list',
    group: 'Cookies and storage',
    summary: 'List the cookies',
    params: {
      domain: text('DOMAIN', 'only of this domain and those below it'),
      path: text('PATH', 'only of this path and those below it'),
    },
    async run(scope, { domain, path: under = '/' }) {
      const dotted = (name: string): string => `.${name.replace(/^\./, '').toLowerCase()}`;
      const slashed = (name: string): string => name.replace(/\/?$/, '/');
      const cookies = (await scope.page('cookies')).filter(
        (cookie) =>
          (!domain || dotted(cookie.domain).endsWith(dotted(domain))) &&
          slashed(cookie.path).startsWith(slashed(under)),
      );
      return listOutput(cookies, (cookie) => `${cookie.name}=${cookie.value}  ${cookie.domain}${cookie.path}`);
    },
  }),
  command({
    name: 'cookie-get',
    covers: 'cookie_get',
    group: 'Cookies and storage',
    summary: "Print a cookie's value; the current page's own comes first",
    params: { name: required(text('NAME', "the cookie's name")) },
    async run(scope, { name }) {
      const cookie = [...(await scope.page('pageCookies')), ...(await scope.page('cookies'))].find(
        (each) => each.name === name,
      );
      if (!cookie) throw new Failure('not-found', `There is no cookie ${JSON.stringify(name)}.`);
      return valueOutput(cookie.value);
    },
  }),
  ...storageCommands('localStorage'),
  ...storageCommands('sessionStorage'),
];
