import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from './support/fixtures';
import { sees, spot, test as base } from './support/live-view';
import { Site } from './support/site';

const STYLE = `<style>body{margin:0;background:#00f} .at{position:absolute;left:20px;width:200px;height:40px;border:0}</style>`;
const LOG = `<script>seen = []; for (const type of ['input', 'change', 'cancel', 'keydown'])
  addEventListener(type, ({ target, isTrusted }) => seen.push(type + (isTrusted ? '' : '?')), true)</script>`;
const at = (row) => `class=at style="top:${row * 50}px"`;

/** `look` opens the view, and gives it with a way to click a row of the page. */
const test = base.extend({
  async look({ warm, person, show }, use) {
    const view = await person.newPage();
    await use(async () => {
      await view.goto((await show(warm)).url);
      await expect(view.locator('canvas')).toBeVisible();
      const click = async (row, x = 40) => view.mouse.click(...(await spot(view, x, row * 50 + 20)));
      return {
        view,
        click,
        box: view.getByRole('alertdialog'),
        inPage: (code) => expect.poll(() => warm.json('eval', code)),
      };
    });
    await view.close();
  },
});

test('a person chooses in lists and pickers, and gives files', async ({ warm, site, look }, { outputDir }) => {
  const many = Array.from({ length: 60 }, (_, index) => `<option>n${index}`).join('');
  const framed = site.page(`${STYLE}<select ${at(0)} onchange="parent.postMessage(value, '*')">${many}</select>`);
  await warm.open(`${STYLE}${LOG}<script>onmessage = ({ data }) => (document.title = data)</script>
    <select id=fruit ${at(0)}><option>Apple<option hidden>Gone<option disabled>Sold
      <optgroup label=Red><option>&lt;b>Cherry<option>Plum</optgroup><option>Fig<option>Kiwi</select>
    <iframe ${at(1)} src="${framed.replace('127.0.0.1', 'localhost')}"></iframe>
    <input id=day type=date ${at(2)} onclick="showPicker()">
    <button ${at(3)} onclick="some.click()">Attach</button><input id=some type=file multiple hidden>
    <input id=folder type=file webkitdirectory ${at(4)}>`);
  const { view, click: clickAtOnce, box, inPage } = await look();
  // The box of the last answer lies over the rows until the view hears that it is done.
  const click = async (...place) => {
    await expect(box).toBeHidden();
    await clickAtOnce(...place);
  };

  await click(0);
  await expect(box.getByRole('option')).toHaveText(['Apple', 'Sold', '<b>Cherry', 'Plum', 'Fig', 'Kiwi']);
  await box.getByRole('option', { name: 'Cherry' }).click();
  await inPage('[fruit.value, ...seen.splice(0)]').toEqual(['<b>Cherry', 'input', 'change']);
  await expect(box).toBeHidden();
  await click(0);
  await expect(box.getByRole('listbox')).toBeFocused();
  await view.keyboard.press('ArrowDown');
  await view.keyboard.press('Escape');
  await expect(box).toBeHidden();
  expect(await warm.json('eval', '[fruit.value, ...seen]')).toEqual(['<b>Cherry']);

  await click(1, 80);
  await box.getByRole('option', { name: 'n41' }).click();
  await inPage('document.title').toBe('n41');

  await click(2);
  await box.getByLabel('Value').fill('2031-02-03');
  await view.keyboard.press('Enter');
  await inPage('[day.value, ...seen.splice(0)]').toEqual(['2031-02-03', 'input?', 'change?']);

  await click(3);
  const file = (text) => ({ name: 'é ?#.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await box.getByLabel('File').setInputFiles([file('one'), file('2'.repeat(2_000_000))]);
  await inPage('[...some.files].map(({ name, size }) => name + size)').toEqual(['é ?#.txt3', 'é ?#.txt2000000']);
  expect(await warm.json('eval', 'seen.splice(0)')).toEqual(['input', 'change']);
  await click(3);
  await box.getByRole('button', { name: 'Cancel' }).click();
  await inPage('[some.files.length, ...seen]').toEqual([2, 'cancel?']);

  mkdirSync(`${outputDir}/top/in`, { recursive: true });
  writeFileSync(`${outputDir}/top/in/a.txt`, 'a');
  await click(4);
  await box.getByLabel('File').setInputFiles(`${outputDir}/top`);
  await inPage('[...folder.files].map((file) => file.webkitRelativePath)').toEqual(['top/in/a.txt']);
});

test('a dialog waits for the person, and keys for the page do not answer it', async ({ warm, look }) => {
  await warm.open(`${STYLE}<input ${at(0)} oninput="if (value === 'a') document.title = confirm('Sure?')">
    <button ${at(1)} onclick="out.textContent = prompt('Name?', 'Nobody')">Ask</button><h1 id=out ${at(2)}></h1>`);
  const { view, click, box, inPage } = await look();
  const waiting = warm.run('expect', 'visible', 'text=/^Ada$/', '--timeout', '60s');
  await warm.untilBusy();
  await click(0);
  await view.keyboard.press('a');
  await expect(box).toBeVisible();
  await view.keyboard.type(' b\n');
  await expect(box).toBeFocused();
  await view.keyboard.type(' c\n');
  await view.keyboard.press('Escape');
  await expect(box).toBeHidden();
  await click(1);
  await expect(box.getByLabel('Answer')).toBeFocused();
  await view.keyboard.type('Ada\n');
  expect(await waiting).toMatchObject({ code: 0 });
  await inPage('document.title').toBe('false');
  await expect(box).toBeHidden();

  await click(1);
  await expect(box).toBeVisible();
  await warm.fails(3, 'dialog-open', 'expect', 'visible', 'button', '--timeout', '100ms');
  const later = warm.run('expect', 'text', '#out', 'Nobody', '--timeout', '60s');
  await warm.untilBusy();
  await view.keyboard.press('Enter');
  expect(await later).toMatchObject({ code: 0 });
});

test('only a whole password stays a secret, and codes and keys arrive whole', async ({ warm, look }) => {
  const slowBox = '<input class=box maxlength=1 oninput="setTimeout(() => nextSibling?.focus(), 20)">';
  await warm.open(`${STYLE}<input id=secret type=password ${at(0)}><p ${at(1)}>Wintergreen</p>
    <div ${at(2)}>${slowBox.repeat(6)}</div><style>.box{width:24px;height:40px}</style><input id=plain ${at(3)}>`);
  const { view, click, inPage } = await look();
  await click(0);
  await view.keyboard.type('Winterg');
  await inPage('secret.value.length').toBe(7);
  expect(await warm.ok('get', 'value', '#secret')).toMatch(/^\[secret:PASSWORD\w*\]$/);
  expect(await warm.ok('get', 'text', 'p')).toBe('Wintergreen');
  await click(0, 200);
  await view.keyboard.type('ate-77\n');
  await inPage('secret.value.length').toBe(13);
  expect(await warm.ok('eval', '"Wintergreen " + secret.value')).toMatch(/^Wintergreen \[secret:PASSWORD\w*\]$/);

  await click(2, 30);
  await view.keyboard.insertText('123 456\n');
  await inPage('[...document.querySelectorAll(".box")].map(({ value }) => value).join("")').toBe('123456');

  // One request is lost on its way there, and the next on its way back.
  const faults = [(route) => route.abort(), (route) => route.fetch().then(() => route.abort())];
  await click(3);
  await inPage('document.activeElement.id').toBe('plain');
  await view.route('**/gestures?*', (route) => (faults.shift() ?? (() => route.continue()))(route));
  await view.keyboard.type('once');
  await expect(view.getByRole('status')).toContainText('Reconnecting');
  await inPage('plain.value').toBe('once');
  await view.route('**/news?*', (route) => route.fulfill({ status: 502 }), { times: 1 });
  await warm.ok('eval', 'document.body.style.background = "#f00"');
  await expect
    .poll(() => view.requests().then((all) => all.some((each) => each.url().endsWith('after=-1'))))
    .toBe(true);
  await warm.ok('eval', 'document.body.style.background = "#0f0"');
  await sees(view, 'green');
  await expect(view.getByRole('status')).toContainText('Live again');
});

test('an HTTP login goes only to the origin that asked, and is a secret', async ({ warm, site, look }) => {
  const other = await new Site().start();
  const sentToOther = [];
  const demand = (response) => response.writeHead(401, { 'www-authenticate': 'Basic realm="<i>Staff"' }).end();
  const picture = other.page(
    (request, response) => (sentToOther.push(request.headers.authorization), demand(response)),
  );
  const right = `Basic ${Buffer.from('ada:open-sesame').toString('base64')}`;
  const guarded = ({ headers }, response) =>
    headers.authorization === right
      ? response.end(`<body style="background:#0f0"><img src="${picture}">`)
      : demand(response);
  await warm.run('navigate', site.page(guarded));
  const { view, box } = await look();
  await expect(box).toContainText(`${site.url} asks for a login.\nIt says: <i>Staff`);
  await view.keyboard.type('ada\nwrong-one\n');
  await expect(box).toContainText('refused that login');
  await view.keyboard.type('ada\nopen-sesame\n');
  await sees(view, 'green');
  await warm.ok('navigate', site.page(guarded));
  await expect.poll(() => sentToOther).toEqual([undefined, undefined]);
  await expect(box).toBeHidden();
  expect(await warm.ok('eval', JSON.stringify(`open-sesame ${right}`))).toMatch(
    /^\[secret:\w+\] Basic \[secret:\w+\]$/,
  );
  other.stop();
});
