import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { FILES, OBSERVED, PAGE } from './support/option-cases';
import { HANDED_ON, PARAMETER_PAGE } from './support/parameter-cases';

const echoHeaders = (request, response) => response.end(JSON.stringify(request.headers));
const basic = (login) => `Basic ${btoa(login)}`;

test('the options of start, and the tool parameters that Playwright carries out, have their effects', async ({
  box,
  site,
}) => {
  for (const [name, content] of Object.entries(FILES)) box.write(name, content);
  const browser = Object.fromEntries(Object.entries(OBSERVED).map(([name, { value }]) => [name, value]));
  box.write('browsecli.yaml', JSON.stringify({ browser }));
  site.page(echoHeaders, '/headers');
  site.page(({ headers }, response) => {
    const status = headers.authorization === basic('ada:lovelace') ? 200 : 401;
    response.writeHead(status, { 'www-authenticate': 'Basic' }).end();
  }, '/private');
  expect(await box.notes('start', '--file-paths', 'relative')).toMatch(/^Started[^\n]*\n--file-paths changes nothing/);
  await box.ok('navigate', site.page(PAGE));
  for (const [name, { observe }] of Object.entries(OBSERVED)) await test.step(name, () => observe(box, site));
  const flow = [`navigate ${site.page(PARAMETER_PAGE)}`, ...Object.values(HANDED_ON).flat()];
  await box.ok('run', '-', { input: flow.join('\n') });
});

test('the keys of --config hold beside the flags, and a login in http_proxy is used and hidden', async ({
  box,
  site,
}) => {
  // The site is its own proxy: shop.test has no address, so only a request through the proxy arrives.
  site.page((request, response) => {
    if (request.headers['proxy-authorization'] === basic('ada:p@ss-w0rd')) echoHeaders(request, response);
    else response.writeHead(407, { 'proxy-authenticate': 'Basic' }).end();
  }, '/proxied');
  const config = {
    browser: {
      launchOptions: { args: ['--disable-features=Translate'] },
      contextOptions: { extraHTTPHeaders: { 'X-Kept': 'file', 'X-Both': 'file' } },
    },
    redactUrlParams: ['code'],
    timeouts: { expect: 1 },
  };
  const flags = ['--config', box.write('server.json', JSON.stringify(config)), '--header', 'x-both: flag'];
  const proxy = site.url.replace('//', '//ada:p%40ss-w0rd@');
  const env = { http_proxy: proxy, https_proxy: proxy, no_proxy: '' };
  expect(await box.notes('start', ...flags, '--locale', 'fr', { env })).toContain('timeouts.expect changes nothing');
  for (const open of [['navigate'], ['tabs', 'new', '--isolated-context', 'second', '--url']]) {
    await box.ok(...open, 'http://shop.test/proxied?code=1234');
    const headers = JSON.parse(await box.ok('get', 'text', 'body'));
    expect(headers).toMatchObject({ 'x-kept': 'file', 'x-both': 'flag', 'accept-language': 'fr' });
  }
  expect(await box.ok('get', 'url')).toBe('http://shop.test/proxied?code=[redacted]');
  await box.ok('navigate', site.page('<p>p@ss-w0rd'));
  const shown = (await box.ok('get', 'text', 'p')) + (await box.ok('get-config')) + (await box.ok('status'));
  expect(shown).not.toContain('ss-w0rd');
  expect(shown).toMatch(
    onFirefox ? /--disable-features=Translate/ : /--disable-features=[\w,]*PaintHolding[\w,]*,Translate/,
  );
});
