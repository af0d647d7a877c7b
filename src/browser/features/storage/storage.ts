import { bodySecrets, cookieSecrets } from '../../../artifacts/credentials';
import type { LoginState, StorageArea } from '../../../companion/features/storage/storage';
import { Failure } from '../../../system/errors';
import { fileOutput, listOutput, valueOutput } from '../../../protocol/outcome';
import { parseJson, readTextFile } from '../../../system/text-file';
import { choice, flag, number, optional, path, required, text } from '../../../commands/params';
import type { JsonSchema, Trait } from '../../../commands/spec';
import { schemaFault } from '../../../commands/values';
import { command, silently, type BrowserCommand } from '../../command-support/define';
import { readGivenFile } from '../../command-support/given-file';
import { loadingLogin } from '../../export/login';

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
    origins: listOf(['origin'], { localStorage: listOf(['name', 'value']), sessionStorage: listOf(['name', 'value']) }),
  },
};

export function readLoginState(file: string, json = readTextFile(file, LARGEST_STATE)): LoginState {
  const state = parseJson(json, file);
  const fault = schemaFault(LOGIN_STATE, state);
  if (fault) throw new Failure('usage', `${file} is not a saved login state: ${fault}`);
  return { cookies: [], origins: [], ...(state as object) };
}

const changes = { group: 'Cookies and storage' as const, traits: ['acts'] as Trait[], recorded: true };
const key = required(text('KEY', "the item's name"));
const cookieName = required(text('NAME', "the cookie's name"));

function storageCommands(area: StorageArea): BrowserCommand[] {
  const prefix = area.toLowerCase();
  return [
    command({
      name: `${prefix}-list`,
      covers: `${prefix}_list`,
      traits: ['reads-once'],
      group: 'Cookies and storage',
      summary: `List the page's ${area}`,
      params: {},
      run: async (scope) =>
        listOutput(await scope.page('storageItems', { area }), ({ name, value }) => `${name}=${value}`),
    }),
    command({
      name: `${prefix}-get`,
      covers: `${prefix}_get`,
      traits: ['reads-once'],
      group: 'Cookies and storage',
      summary: `Print a value from ${area}`,
      params: { key },
      async run(scope, { key }) {
        const item = (await scope.page('storageItems', { area })).find(({ name }) => name === key);
        if (!item) throw new Failure('not-found', `${area} has no item ${JSON.stringify(key)}.`);
        return valueOutput(item.value);
      },
    }),
    command({
      ...changes,
      name: `${prefix}-set`,
      covers: `${prefix}_set`,
      summary: `Set an item in ${area}`,
      params: { key, value: required(text('VALUE', "the item's value")) },
      run(scope, item) {
        scope.secrets.overhear(
          [JSON.stringify({ [item.key]: item.value }), item.value].flatMap((each) => bodySecrets(each)),
        );
        return silently(scope.page('setStorageItem', { ...item, area }));
      },
      playwright: ({ key, value }, write) =>
        `await page.evaluate(([key, value]) => ${area}.setItem(key, value), ${write.value([key, value])});`,
    }),
    command({
      ...changes,
      name: `${prefix}-delete`,
      covers: `${prefix}_delete`,
      summary: `Delete an item from ${area}`,
      params: { key },
      run: (scope, { key }) => silently(scope.page('deleteStorageItem', { area, key })),
      playwright: ({ key }, write) => `await page.evaluate((key) => ${area}.removeItem(key), ${write.value(key)});`,
    }),
    command({
      ...changes,
      name: `${prefix}-clear`,
      covers: `${prefix}_clear`,
      summary: `Empty the page's ${area}`,
      params: {},
      run: (scope) => silently(scope.page('clearStorage', { area })),
      playwright: () => `await page.evaluate(() => ${area}.clear());`,
    }),
  ];
}

export const storage = [
  command({
    name: 'state save',
    covers: 'storage_state',
    traits: ['reads-once'],
    group: 'Cookies and storage',
    summary: 'Save cookies and storage, as a login for another session',
    params: {
      filename: optional(path('FILE', 'where to save them (default: a temp file)')),
      force: flag('save the rest if a value in IndexedDB cannot be saved'),
    },
    async run(scope, { filename }) {
      const state = JSON.stringify(await scope.page('saveState'), null, 2);
      if (Buffer.byteLength(state) > LARGEST_STATE)
        throw new Failure(
          'tool-error',
          'The login state is over 64 MB, more than `state load` reads. Delete what the login does not need from IndexedDB.',
        );
      return fileOutput(await scope.files.write({ destination: filename, kind: 'state', suffix: '.json' }, state));
    },
  }),
  command({
    name: 'state load',
    covers: 'set_storage_state',
    group: 'Cookies and storage',
    summary: 'Replace cookies and storage with saved ones',
    need: 'ignores',
    traits: ['acts'],
    recorded: true,
    params: { filename: required(path('FILE', 'what `state save` or Playwright wrote')) },
    async run(scope, { filename }) {
      const state = readLoginState(filename, await readGivenFile(scope, filename, LARGEST_STATE));
      return silently(scope.page('loadState', { state }));
    },
    playwright: ({ filename }, write) => loadingLogin(filename, write),
  }),
  command({
    name: 'cookie-list',
    covers: 'cookie_list',
    traits: ['reads-once'],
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
    traits: ['reads-once'],
    group: 'Cookies and storage',
    summary: "Print a cookie's value; the current page's own comes first",
    params: { name: cookieName },
    async run(scope, { name }) {
      const cookie = [...(await scope.page('pageCookies')), ...(await scope.page('cookies'))].find(
        (each) => each.name === name,
      );
      if (!cookie) throw new Failure('not-found', `There is no cookie ${JSON.stringify(name)}.`);
      return valueOutput(cookie.value);
    },
  }),
  command({
    ...changes,
    name: 'cookie-set',
    covers: 'cookie_set',
    summary: 'Set a cookie',
    need: 'ignores',
    params: {
      name: cookieName,
      value: required(text('VALUE', "the cookie's value")),
      domain: text('TEXT', "its domain (default: the page's host)"),
      path: text('TEXT', 'its path (default: /)'),
      expires: number('N', 'when it expires, in seconds since 1970'),
      httpOnly: flag("hide it from the page's scripts"),
      secure: flag('send it over HTTPS only'),
      sameSite: choice(['Strict', 'Lax', 'None'], 'its SameSite attribute'),
    },
    run(scope, cookie) {
      scope.secrets.overhear(cookieSecrets(cookie));
      return silently(scope.page('setCookie', cookie));
    },
    playwright: ({ domain, path, ...cookie }, write) =>
      `await context.addCookies([{ ...${write.value({ ...cookie, path: path || '/' })}, domain: ${domain ? write.value(domain) : 'new URL(page.url()).hostname'} }]);`,
  }),
  command({
    ...changes,
    name: 'cookie-delete',
    covers: 'cookie_delete',
    summary: 'Delete the cookies of a name',
    params: { name: cookieName, domain: text('TEXT', 'only on this domain'), path: text('TEXT', 'only on this path') },
    run: (scope, filter) => silently(scope.page('deleteCookies', filter)),
    playwright: (filter, write) => `await context.clearCookies(${write.value(filter)});`,
  }),
  command({
    ...changes,
    name: 'cookie-clear',
    covers: 'cookie_clear',
    summary: 'Delete all cookies',
    params: {},
    run: (scope) => silently(scope.page('deleteCookies', {})),
    playwright: () => 'await context.clearCookies();',
  }),
  ...storageCommands('localStorage'),
  ...storageCommands('sessionStorage'),
];
