import sharp from 'sharp';
import { expect, test } from './support/fixtures';
import { Site } from './support/site';

const APP = `
const paint = (colour) => '<body style="background:' + colour + '">';
const button = (id, script) => '<button id=' + id + ' onclick="' + script + '">' + id + '</button>';
const pages = {
  '/red': paint('red') + '<input type=password>' +
    button('lime', "document.body.style.background = 'lime'") +
    button('tab', "window.open('/blue')") +
    button('save', "fetch('/empty'); fetch('/cut').then((r) => r.text()).catch(() => {}); fetch('/save', { method: 'POST', body: document.querySelector('input').value }).then(() => console.error('Not saved'))"),
  '/blue': paint('blue'),
  '/black': paint('black'),
};
require('node:http').createServer((request, response) => {
  if (request.url === '/empty') return response.writeHead(204).end();
  if (request.url === '/cut') return response.writeHead(200, { 'content-length': 99 }).write('a', () => response.socket.end());
  if (request.url !== '/save') return response.setHeader('content-type', 'text/html').end(pages[request.url]);
  request.on('data', (body) => {
    console.error('no table for ' + body);
    response.writeHead(500).end('Not migrated');
  });
}).listen(process.argv[2], '127.0.0.1', () => console.log('started'));`;

const COLOURS = { '100': 'red', '010': 'lime', '001': 'blue', '000': 'black', '111': 'white' };

test('a failed test shows the page after each step, and what went wrong before', async ({ warm }) => {
  const site = await new Site().start();
  site.stop();
  warm.write('pictured/open.flow', '@helper\nnavigate /red\nfill input hunter22');
  warm.write(
    'pictured/a.flow',
    `run open.flow --var WHO=Ada
    expect title Soft --soft --timeout 0
    click #lime
    click #tab
    tabs select 1
    tabs select 0
    click #save
    expect title Hard --timeout 300ms
    finally
    navigate /black`,
  );
  const app = `node ${warm.write('pictured.cjs', APP)} ${new URL(site.url).port}`;
  const { stdout } = await warm.run('test', 'pictured', '--app', app, '--base-url', site.url, '--report', 'one');
  const [soft, hard] = stdout.split('a.flow:8: expect title');
  expect(soft).toMatch(/the page at this line: .*\.png/);
  expect(soft).not.toContain('Before it');
  expect(hard).toContain(`a.flow:7: 500 POST ${site.url}/save (Internal Server Error): Not migrated`);
  expect(hard).toContain(`a.flow:7: 200 GET ${site.url}/cut (the answer broke off: net::`);
  expect(hard).toContain('console error: Not saved');
  expect(hard).toMatch(/the app printed:\n.*no table for \[secret:PASSWORD]\n/);
  expect(hard).not.toMatch(/started|\/empty/);

  await warm.run('merge-reports', 'one', '--report', 'merged');
  const data = warm.read('merged/browsecli-report.json');
  const [{ steps, failures, evidence }] = JSON.parse(data).flows[0].attempts;
  const colourOf = async (path) => {
    const { channels } = await sharp(warm.path(`merged/${path}`)).stats();
    return COLOURS[
      channels
        .map(({ mean }) => Math.round(mean / 255))
        .join('')
        .slice(0, 3)
    ];
  };
  const colours = await Promise.all(steps.map(({ picture }) => colourOf(picture)));
  expect(colours.join(' ')).toBe('red red red lime lime blue lime lime lime black');
  expect(await colourOf(failures[0].scene.screenshot)).toBe('red');
  expect(warm.read(`merged/${evidence.requests.path}`)).not.toContain('/empty');
  expect(data + warm.read('merged/index.html')).not.toContain('hunter22');

  await warm.ok('run', '-', {
    input: `navigate ./merged/index.html
      expect text tr.run 'run open.flow --var WHO=Ada'
      expect text '.scene >> nth=1' 'no table for'
      expect text '.steps figcaption' a.flow:8
      click 'tr:has-text("click #lime")'
      expect visible '.steps figure img[src$="${steps[3].picture}"]'
      press ArrowUp
      expect text '.steps figcaption' a.flow:2`,
  });
});
