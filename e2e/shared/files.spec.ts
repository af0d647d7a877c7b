import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import sharp from 'sharp';
import { has } from '../support/box';
import { onFirefox } from '../support/browser';
import { expect, test } from '../support/fixtures';

test('a screenshot is a private file of the size and format that was asked for', async ({ warm }) => {
  await warm.open(
    '<body style="margin:0;background:#f00"><div style="width:200px;height:100px;background:#00f"></div><button>B</button><p style="height:2000px">',
  );
  const pixel = async (path) => [...(await sharp(path).removeAlpha().raw().toBuffer()).subarray(0, 3)];
  const plain = await warm.json('screenshot');
  expect(plain).toMatchObject({ width: 1280, height: 720, bytes: statSync(plain.path).size });
  expect(statSync(plain.path).mode & 0o777).toBe(0o600);
  expect(await pixel(plain.path)).toEqual([0, 0, 255]);
  expect(await warm.ok('screenshot', 'new/folder/a.webp', '--max-size', '640')).toBe(warm.path('new/folder/a.webp'));
  expect(await sharp(warm.path('new/folder/a.webp')).metadata()).toMatchObject({
    format: 'webp',
    width: 640,
    height: 360,
  });
  expect(await warm.json('take-screenshot', '--target', 'div')).toMatchObject({ width: 200, height: 100 });
  expect((await warm.json('screenshot', '--full-page')).height).toBeGreaterThan(2000);
  expect(await pixel(await warm.ok('screenshot', '--mask', 'div'))).toEqual([255, 0, 255]);
  expect(warm.read(await warm.ok('screenshot', '--annotate'), 'hex')).not.toBe(warm.read(plain.path, 'hex'));
  expect(warm.read(await warm.ok('pdf'))).toMatch(/^%PDF/);
  await warm.open('<p style="height:40000px">');
  await warm.fails(3, 'tool-error', 'screenshot', 'huge.webp', '--full-page');
  expect(existsSync(warm.path('huge.webp'))).toBe(false);
});

test('upload sends the real bytes, to an input and through a chooser', async ({ warm }) => {
  await warm.open(
    `<input id=file type=file hidden onchange="this.files[0].text().then(text => document.title = text)"><button onclick="file.click()">Choose</button>`,
  );
  warm.write('sub/a.txt', 'first');
  warm.write('b.txt', 'second');
  await warm.ok('upload', '#file', 'a.txt', { cwd: warm.path('sub') });
  await warm.ok('expect', 'title', 'first');
  await warm.ok('upload', 'button', '../b.txt', { cwd: warm.path('sub') });
  await warm.ok('expect', 'title', 'second');
  await warm.fails(2, 'usage', 'upload', '#file', 'missing.txt');
});

test('download gives the whole file, or fails', async ({ warm, site }) => {
  const attachment = { 'content-disposition': 'attachment; filename=data.txt' };
  site.page(
    (_, response) => (
      response.writeHead(200, attachment).write('a'.repeat(5000)),
      setTimeout(() => response.end('z'), 1500)
    ),
    '/slow',
  );
  site.page(
    (_, response) =>
      response
        .writeHead(200, { ...attachment, 'content-length': 9999 })
        .write('a'.repeat(5000), () => setTimeout(() => response.destroy(), 300)),
    '/cut',
  );
  await warm.open(`<a id=slow href=/slow>S</a> <button onclick="setTimeout(() => slow.click(), 1000)">Late</button> <a id=cut href=/cut>C</a>
    <a id=popup target=_blank href=/status/500>P</a> <a id=named download href=/status/500>N</a> <a id=bad href=/status/500>B</a>`);
  expect(warm.read(await warm.ok('download', '#slow'))).toMatch(/^a{5000}z$/);
  expect(await warm.json('download', 'button', 'out/late.txt')).toMatchObject({
    path: warm.path('out/late.txt'),
    bytes: 5001,
  });
  for (const link of ['#cut', '#named', '#bad'])
    expect((await warm.run('download', link, 'failed.txt')).code, link).not.toBe(0);
  expect(existsSync(warm.path('failed.txt'))).toBe(false);
  // Firefox shows the failure of a link with `download` in a new tab.
  if (onFirefox) await warm.ok('tabs', 'close', '1');
  await warm.ok('back');
  await warm.fails(1, 'http-status', 'download', '#popup');
  await expect.poll(() => warm.json('tabs')).toHaveLength(2);
  await warm.ok('tabs', 'close', '1');
});

test('a trace, a HAR and a video span navigations', async ({ warm, site }) => {
  await warm.open('<h1>Zero</h1>');
  for (const kind of ['trace', 'har', 'video']) await warm.ok(kind, 'start');
  await warm.fails(3, 'tool-error', 'start-tracing');
  const urls = [site.page('<button>One</button>'), site.page('<button>Two</button>')];
  for (const url of urls) await warm.ok('navigate', url);
  await warm.ok('click', 'button');
  expect(warm.read(await warm.ok('trace', 'stop', 't.zip'), 'latin1')).toMatch(/^PK[^]*trace\.trace/);
  expect(JSON.parse(warm.read(await warm.ok('har', 'stop'))).log.entries.map(({ request }) => request.url)).toEqual(
    expect.arrayContaining(urls),
  );
  const video = await warm.ok('video', 'stop');
  expect(warm.read(video, 'latin1').slice(0, 64)).toContain('webm');
  if (has('ffmpeg'))
    expect(spawnSync('ffmpeg', ['-i', video, '-f', 'null', '-'], { encoding: 'utf8' }).stderr).toMatch(/frame= *[1-9]/);
  await warm.fails(3, 'not-found', 'trace', 'stop');
});
