import { expect, test } from './support/fixtures';

test('request finds a host as the browser does, and a file keeps the bytes of the answer', async ({ box, site }) => {
  const asked = [];
  site.page((request, response) => (asked.push(request.url), response.end('here')), '/where');
  site.server.on('connect', (request, socket) => (asked.push(request.url), socket.end('HTTP/1.1 502 No\r\n\r\n')));
  await box.ok('start', { env: { http_proxy: site.url, https_proxy: site.url, no_proxy: '', all_proxy: '' } });
  for (const origin of ['http://shop.test', site.url, site.url.replace('127.0.0.1', 'app.localhost')])
    expect(await box.ok('request', 'GET', `${origin}/where`)).toBe('here');
  expect((await box.run('request', 'GET', 'https://shop.test/where')).code).not.toBe(0);
  expect(asked.filter((url) => /where|shop/.test(url))).toEqual([
    'http://shop.test/where',
    '/where',
    '/where',
    'shop.test:443',
  ]);

  const bodies = {
    'iso-8859-1': Buffer.from('café', 'latin1'),
    'utf-16le': Buffer.from('café', 'utf16le'),
    'utf-8': Buffer.from('\ufeffcafé'),
  };
  for (const [charset, bytes] of Object.entries(bodies)) {
    const url = site.page((_, response) =>
      response.setHeader('content-type', `text/csv; charset=${charset}`).end(bytes),
    );
    expect(await box.ok('request', 'GET', url)).toBe('café');
    await box.ok('request', 'GET', url, '--filename', `${charset}.csv`);
    expect(box.read(`${charset}.csv`, 'hex')).toBe(bytes.toString('hex'));
  }
});
