import { expect, test } from './support/fixtures';

const NOTHING = /Nothing has changed/;
const refIn = (text, name) => new RegExp(`^(?!- -|-  ).*"${name}".*\\[ref=(\\w+)\\]`, 'm').exec(text)[1];
const later = (code) => `onclick="setTimeout(() => { ${code} }, 150)"`;

test('--diff prints what changed across the action, and nothing else', async ({ warm, site }) => {
  const next = site.page('<h1>Next</h1><button onclick="this.remove()">Leave</button>');
  await warm.open(`<h1>First</h1><button id=dead>Dead</button><a href="${next}">On</a><main></main>
    <button id=add ${later("out.insertAdjacentHTML('beforeend', '<button onclick=this.remove()>Late</button>')")}>Add</button>
    <button id=ask ${later("if (confirm('Sure?')) out.innerHTML = '<p>Agreed</p>'")}>Ask</button>
    <script>const out = document.querySelector('main')</script>`);
  await warm.fails(3, 'not-found', 'click', 'e3', '--diff', '--timeout', '0');
  expect(await warm.run('click', '#dead', '--diff')).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringMatching(NOTHING),
  });
  const added = await warm.ok('click', '#add', '--diff');
  expect(added).toMatch(/^\+ .*button "Late"/m);
  expect(added).not.toContain('First');

  // The snapshot before the action gives a renamed element a new ref.
  await warm.ok('eval', "out.firstChild.textContent = 'Renamed'; document.querySelector('h1').textContent = 'Other'");
  const removed = await warm.run('click', refIn(added, 'Late'), '--diff');
  expect(removed).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^- .*"Renamed"/m),
    stderr: expect.stringContaining('had also changed'),
  });
  expect(removed.stdout).not.toContain('Other');

  const asked = await warm.run('click', '#ask', '--diff');
  expect(asked).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('"Sure?" is open') });
  expect(asked.stderr).not.toMatch(NOTHING);
  expect(await warm.ok('dialog', 'accept', '--diff')).toMatch(/^\+ .*Agreed/m);

  const arrived = await warm.ok('click', 'a', '--diff');
  expect(arrived).toMatch(/^\+ .*heading "Next"/m);
  await warm.ok('click', refIn(arrived, 'Leave'));
  expect(await warm.ok('export')).not.toMatch(/--diff|click (f\d+)?e\d/);
});

test('--diff names a failed request and an uncaught error that the page does not show', async ({ warm, site }) => {
  site.page(() => {}, '/never');
  site.page((request) => request.socket.destroy(), '/dropped');
  await warm.open(`<input type=password><button id=dead>Dead</button>
    <button id=status onclick="fetch('/status/422?' + document.querySelector('input').value)">Status</button>
    <button id=dropped onclick="fetch('/dropped').catch(() => {})">Dropped</button>
    <button id=throws ${later("throw new TypeError('Boom')")}>Throws</button>
    <button id=cancels onclick="fetch('/never', { signal: AbortSignal.timeout(50) }).catch(() => {})">Cancels</button>`);
  await warm.ok('fill', 'input', 'sesame-opens-4711');
  const notes = async (id) => (await warm.run('click', id, '--diff')).stderr;
  const status = await notes('#status');
  expect(status).toContain(`A request failed: 422 GET ${site.url}/status/422`);
  expect(status).not.toContain('sesame');
  expect(await notes('#dropped')).toMatch(/A request failed: net::\w+ GET .*\/dropped/);
  expect(await notes('#throws')).toContain('The page threw TypeError: Boom');
  for (const id of ['#dead', '#cancels']) expect(await notes(id)).not.toMatch(/failed|threw/);
});

test('a ref works again when its element comes back as it was', async ({ warm, site }) => {
  const menu = (name) => `<p id=menu><button onclick="this.after('Chosen ${name}')">${name}</button></p>`;
  await warm.open(`${menu('Main')}<iframe src="${site.page(menu('Framed'))}"></iframe>`);
  const forEachMenu = (code) =>
    warm.ok('eval', `[window, frames[0]].forEach(({ menu }) => { const item = menu.firstChild; ${code} })`);
  const first = await warm.ok('snapshot');
  for (const name of ['Main', 'Framed']) {
    await forEachMenu('menu.hidden = true');
    expect(await warm.ok('snapshot')).not.toContain('button');
    await warm.fails(3, 'not-found', 'click', refIn(first, name));
    await forEachMenu('menu.hidden = false');
    await warm.ok('click', refIn(first, name));
    await warm.ok('expect', 'visible', `text=Chosen ${name}`);
  }

  await forEachMenu('menu.hidden = true');
  await warm.ok('snapshot');
  await forEachMenu("item.textContent = 'Delete'; menu.hidden = false");
  await warm.fails(3, 'not-found', 'click', refIn(first, 'Main'));
});

test('--json tells what an action set off, late or not, with secrets hidden', async ({ warm, site }) => {
  site.page(
    (_, response) => response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end('a'),
    '/file',
  );
  await warm.open(`<input type=password><button id=dead>Dead</button><a id=file href=/file>File</a>
    <button id=all ${later("alert('Hi'); fetch('/status/500?' + document.querySelector('input').value); window.open('/status/200'); throw new Error('Boom')")}>All</button>
    <button id=many onclick="for (let i = 0; i < 60; i++) console.error('x'.repeat(3000))">Many</button>`);
  const effects = async (...args) => JSON.parse((await warm.run('--json', ...args)).stdout).effects;
  await warm.ok('fill', 'input', 'sesame-opens-4711');
  expect(await effects('click', '#all', '--dialog', 'accept')).toMatchObject({
    requests: expect.arrayContaining([
      expect.objectContaining({ status: 500, url: expect.not.stringContaining('sesame') }),
    ]),
    errors: expect.arrayContaining([expect.objectContaining({ type: 'uncaught', text: 'Error: Boom' })]),
    tabs: [{ index: 1, url: `${site.url}/status/200` }],
    dialogs: [{ type: 'alert', message: 'Hi', open: false }],
  });
  await warm.ok('tabs', 'close', '1');
  const none = {
    url: expect.stringContaining('/page-'),
    requests: [],
    errors: [],
    tabs: [],
    downloads: [],
    dialogs: [],
  };
  expect(await effects('click', '#dead', '--diff')).toEqual({ ...none, diff: '' });
  expect(await effects('get', 'url')).toBeUndefined();
  expect((await effects('click', '#file')).downloads).toEqual([
    { url: `${site.url}/file`, name: 'a.txt', path: expect.stringMatching(/a\.txt$/) },
  ]);
  const many = await effects('click', '#many');
  expect([many.errors.length, many.omitted, many.errors[0].text.slice(-2)]).toEqual([50, { errors: 10 }, 'x…']);
  expect(await effects('click', '#missing', '--timeout', '0')).toEqual(none);
  expect(await warm.ok('run', '-', '--json', { input: 'click "#dead"' })).not.toContain('effects');
});
