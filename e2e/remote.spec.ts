import { join } from 'node:path';
import { isAlive, root } from './support/box';
import { expect, test } from './support/fixtures';

const REMOTES = {
  '--cdp-endpoint': (box, browser) =>
    box.spawn(browser, [
      '--headless',
      '--no-sandbox',
      '--disable-gpu',
      '--disable-background-networking',
      '--remote-debugging-port=0',
      `--user-data-dir=${box.path('theirs')}`,
      'about:blank',
    ]),
  '--endpoint': (box) =>
    box.spawn(process.execPath, [
      join(root, 'node_modules/playwright-core/cli.js'),
      'run-server',
      '--unsafe',
      '--host',
      '127.0.0.1',
      '--port',
      '0',
    ]),
};

for (const [option, launch] of Object.entries(REMOTES)) {
  test(`${option} drives a remote browser, brings its files here, and leaves it running`, async ({ box, site }) => {
    const browser = await box.ok('install');
    const remote = launch(box, browser);
    try {
      const address = () => /ws:\/\/\S+/.exec(remote.said.stdout + remote.said.stderr)?.[0];
      await expect.poll(address).toBeTruthy();
      const options = [option, address(), ...(option === '--endpoint' ? ['--executable-path', browser] : [])];
      site.page(
        (_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('content'),
        '/file',
      );
      const flow = (folder) =>
        `navigate ${site.page('<a href=/file>Get</a>')}\ntrace start\nscreenshot ${folder}/a.png\ndownload a ${folder}/a.txt\ntrace stop ${folder}/a.zip`;
      await box.ok('start', ...options);
      await box.ok('run', '-', { input: flow('started') });
      await box.ok('stop');
      await box.ok('test', box.write('a.flow', flow('tested')), ...options);
      for (const folder of ['started', 'tested'])
        expect(['png', 'txt', 'zip'].map((kind) => box.read(`${folder}/a.${kind}`).slice(0, 7)).join()).toMatch(
          /PNG[^]*content,PK/,
        );
      expect(isAlive(remote.child.pid)).toBe(true);
      await box.ok('start', ...options);
      if (option === '--cdp-endpoint') expect(await box.ok('get', 'text', 'a')).toBe('Get');
      await box.ok('stop');
    } finally {
      remote.ctrlC();
      await remote;
    }
    await box.fails(4, 'start-failed', 'start', option, site.url.replace('http', 'ws'));
  });
}
