import { mkdirSync } from 'node:fs';
import { basename } from 'node:path';
import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

test('download saves a file that the browser would show, and leaves the page as it was', async ({ warm, site }) => {
  const serve = (path, headers) =>
    site.page(
      (request, response) => response.writeHead(200, headers).end(`${request.method} ${request.headers.cookie}`),
      path,
    );
  serve('/bill.pdf', { 'content-type': 'application/pdf' });
  serve('/named', { 'content-type': 'image/png', 'content-disposition': 'inline; filename="chart.png"' });
  serve('/notes.txt', { 'content-type': 'text/plain' });
  site.page((_, response) => response.writeHead(302, { location: '/notes.txt' }).end(), '/moved');
  await warm.open(`<a id=pdf href=/bill.pdf>A</a> <a id=tab href=/bill.pdf target=_blank>B</a> <a id=image href=/named>C</a>
    <a id=moved href=/moved target=_blank>D</a> <form method=post action=/notes.txt><button id=post>E</button></form>
    <button id=blob onclick="window.open(window.URL.createObjectURL(new Blob(['made'], { type: 'text/plain' })))">F</button>
    <script>document.cookie = 'who=ada'; mark = Math.random()</script>`);
  const mark = await warm.ok('eval', 'mark');
  for (const [link, name, method] of [
    ['#pdf', 'bill.pdf', 'GET'],
    ['#tab', 'bill.pdf', 'GET'],
    ['#image', 'chart.png', 'GET'],
    ['#moved', 'notes.txt', 'GET'],
    ['#post', 'notes.txt', 'POST'],
  ]) {
    const { path, suggestedName } = await warm.json('download', link);
    expect([suggestedName, warm.read(path)], link).toEqual([name, expect.stringMatching(`^${method} .*who=ada`)]);
  }
  expect(warm.read(await warm.ok('download', '#blob', '--timeout', '15s'))).toBe('made');
  expect(site.hits.filter((path) => path === '/bill.pdf')).toHaveLength(2);
  expect(await warm.ok('eval', 'mark')).toBe(mark);
  await expect.poll(() => warm.json('tabs')).toHaveLength(1);
  await warm.ok('click', '#post');
  await warm.ok('expect', 'text', 'body', 'POST');
});

test('a download never replaces a file unless FILE names it, and a long name is shortened', async ({ warm, site }) => {
  let count = 0;
  site.page((_, response) => response.end(`report ${++count}`), '/report.csv');
  await warm.open(
    `<a id=csv href=/report.csv download>A</a> <a id=long href="data:,x" download="${'表'.repeat(200)}.txt">B</a>`,
  );
  mkdirSync(warm.path('saved'));
  const paths = [await warm.ok('download', '#csv', 'saved'), await warm.ok('download', '#csv', 'saved')];
  expect(paths.map((path) => `${basename(path)}: ${warm.read(path)}`)).toEqual([
    'report.csv: report 1',
    'report (1).csv: report 2',
  ]);
  expect(await warm.ok('download', '#csv', 'saved/report.csv')).toBe(paths[0]);
  expect(warm.read(paths[0])).toBe('report 3');
  warm.write('mine/report.csv', 'mine');
  expect(basename(await warm.ok('download', '#csv', 'mine'))).toBe('report (1).csv');
  expect(warm.read('mine/report.csv')).toBe('mine');
  for (const place of [[], ['saved']]) expect(await warm.ok('download', '#long', ...place)).toMatch(/表\.txt$/);
});

test('upload gives the page a changed file again, and names a picker that it cannot answer', async ({ warm }) => {
  await warm.open(`<input id=file type=file onchange="this.files[0].text().then(text => document.title = text)">
    <button id=choose onclick="file.click()">A</button> <button id=picker onclick="showOpenFilePicker().catch(() => {})">B</button>
    <input id=clears type=file onchange="this.value = ''">`);
  for (const [text, target] of [
    ['one', '#file'],
    ['two', '#file'],
    ['three', '#choose'],
  ]) {
    await warm.ok('upload', target, warm.write('again.txt', text));
    await warm.ok('expect', 'title', text);
  }
  await warm.ok('upload', '#clears', 'again.txt');
  // Firefox has no such picker.
  if (onFirefox) return;
  expect(await warm.fails(3, 'not-actionable', 'upload', '#picker', 'again.txt')).toContain('showOpenFilePicker');
});
