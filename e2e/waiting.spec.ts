import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { LATE_PAGES, NOISY_PAGES, serveLatePages } from './support/late-pages.js';

let base;
test.beforeAll(async () => (base = await serveLatePages()));

/** Runs lines in one process, so that nothing but the waiting lies between an action and the read after it. */
const flow = (box, ...lines) => box.ok('run', box.write('steps.flow', lines.join('\n')), '--quiet');
const actAndRead = (name, { steps, read, answer }) => [
  `navigate ${base}/${name}`,
  ...steps.map((words) => words.map((word) => `'${word}'`).join(' ')),
  `SEEN = ${read.map((word) => `'${word}'`).join(' ')}`,
  `eval "if ('\${SEEN}' !== '${answer}') throw new Error('read \${SEEN}')"`,
];

for (const [name, page] of Object.entries(LATE_PAGES)) {
  test(`a read gets the result that comes by ${name}`, ({ warm }) => flow(warm, ...actAndRead(name, page)));
}

for (const [name, page] of Object.entries(NOISY_PAGES)) {
  test(`${name} beside an action is not pending work`, async ({ warm }) => {
    await warm.ok('navigate', `${base}/${name}`);
    await warm.ok(...page.steps[0]);
    // A wait that mistook the noise for work would run out, and say so.
    expect(JSON.parse(await warm.ok('--json', ...page.read))).toMatchObject({ result: page.answer, notes: [] });
  });
}

const LATE_ERROR = `<button id=go onclick="setTimeout(() => { error.hidden = false; list.append(document.createElement('li')); console.error('declined') }, 900)">Pay</button>
  <p id=error hidden>Declined</p><ul id=list></ul>`;

for (const check of ["hidden '#error'", "visible '#error' --not", 'count li 0', 'no-errors']) {
  test(`expect ${check} cannot pass by being early`, async ({ warm, site }) => {
    const lines = [`navigate ${site.page(LATE_ERROR)}`, "click '#go'", `expect ${check} --timeout 100ms`];
    const { code, stdout, stderr } = await warm.run('run', warm.write('early.flow', lines.join('\n')));
    expect({ code, said: stdout + stderr }).toMatchObject({ code: 1, said: expect.stringContaining('early.flow:3') });
  });
}

const autosaving = (site) =>
  site.page(`<input id=q><script>let timer; q.oninput = () => { clearTimeout(timer);
    timer = setTimeout(() => fetch('/saved/' + q.value, { method: 'POST' }), 700) }</script>`);

test('an autosave is not lost to leaving the page', async ({ warm, site }) => {
  const url = autosaving(site);
  const ways = { reload: ['reload'], away: [`navigate ${url}`], closed: ['tabs close'], ended: [] };
  for (const [way, lines] of Object.entries(ways)) {
    await flow(warm, `${way === 'closed' ? 'tabs new' : 'navigate'} ${url}`, `fill '#q' ${way}`, ...lines);
    expect(site.hits).toContain(`/saved/${way}`);
  }
});

test('an autosave is not lost to stop', async ({ box, site }) => {
  await box.ok('navigate', autosaving(site));
  await box.sh("browsecli fill '#q' stopped && browsecli stop");
  expect(site.hits).toContain('/saved/stopped');
});

test('--now reads what is passing, and wait with no duration outlasts it', async ({ warm, site }) => {
  const url = site.page(
    `<button id=go onclick="out.textContent = 'saving'; setTimeout(() => out.textContent = 'saved', 1000)">Go</button><p id=out></p>`,
  );
  const isNow = (text) => `expect text '#out' ${text} --exact --timeout 0`;
  await flow(
    warm,
    `navigate ${url}`,
    "click '#go'",
    "expect text '#out' saved --not --now --timeout 0",
    'wait',
    isNow('saved'),
  );
});

test('a click on a result list goes to the list that the typing brings', async ({ warm, site }) => {
  const url = site.page(`<input id=q><ul id=list onclick="document.title = event.target.textContent"><li>stale</ul>
    <script>q.oninput = () => setTimeout(() => fetch('/wait/100').then(() => list.innerHTML = '<li>fresh'), 400)</script>`);
  await flow(warm, `navigate ${url}`, "fill '#q' f", 'click li', 'expect title fresh --timeout 0');
});

test('a handler that comes late, in a script of its own or on the root, gets the click', async ({ warm, site }) => {
  site.page(
    (_, response) => setTimeout(() => response.end("document.onclick = () => document.title = 'bought'"), 400),
    '/app.js',
  );
  const url = site.page(
    `<button id=go>Buy</button><script>onload = () => setTimeout(() => import('/app.js'), 200)</script>`,
  );
  await flow(warm, `navigate ${url}`, "click '#go'", 'expect title bought --timeout 0');
});

test('work that never ends costs a note, and not the command', async ({ warm, site }) => {
  const url = site.page(`<button id=go onclick="(function draw() { requestAnimationFrame(draw) })()">Go</button>`);
  const { code, stderr } = await warm.run('run', warm.write('endless.flow', `navigate ${url}\nclick '#go'\nget title`));
  expect({ code, stderr }).toEqual({
    code: 0,
    stderr: expect.stringContaining('still has work open (animation frames)'),
  });
});

const slowPage = (site, code) => {
  site.page(() => {}, '/never');
  site.page((_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    // Firefox tells nobody of an answer until its first byte.
    if (onFirefox) response.write(':\n');
  }, '/feed');
  site.page((_, response) => response.write('half'), '/half');
  return site.page(`<button id=go onclick="${code}">Go</button><p id=out>idle</p><p id=side></p>`);
};

test('a read fails while the action’s request is open, and a look says that it is', async ({ warm, site }) => {
  await warm.ok('navigate', slowPage(site, "fetch('/never').then(() => out.textContent = 'paid')"));
  await warm.ok('click', '#go', '--timeout', '500ms');
  for (const words of [
    ['get', 'text', '#out'],
    ['eval', '1'],
    ['expect', 'hidden', '#error'],
  ])
    expect(await warm.fails(3, 'cannot-tell', ...words, '--timeout', '100ms')).toMatch(/\/never.*--now/);
  expect(await warm.ok('get', 'text', '#out', '--now')).toBe('idle');
  for (const look of ['snapshot', 'console', 'requests'])
    expect(JSON.parse(await warm.ok('--json', look))).toMatchObject({
      settled: false,
      notes: [expect.stringContaining('/never')],
    });
});

test('a read outlasts a long chain of steps', async ({ warm, site }) => {
  const steps =
    "let n = 0; const id = setInterval(() => ++n < 8 ? side.textContent = 'step ' + n : (clearInterval(id), out.textContent = 'imported'), 350)";
  await flow(
    warm,
    `navigate ${slowPage(site, steps)}`,
    "click '#go'",
    "expect text '#out' idle --not --timeout 20s",
    "expect text '#out' imported --timeout 0",
  );
});

test('a read gets the whole of a streamed answer, and an action waits for records with long ids', async ({
  warm,
  site,
}) => {
  site.page((_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const [at, word] of ['a', 'b', 'c', 'done'].entries())
      setTimeout(() => response.write(`event: part\ndata: ${word}\n\n`), 750 * at);
  }, '/words');
  const all = [
    "const s = new EventSource('/words'); s.addEventListener('part', ({ data }) => (out.textContent = data) === 'done' && s.close())",
    "(async () => { for (let n = 0; n < 7; n++) await fetch('/wait/60?id=' + (482900 + n)); side.textContent = 'all' })()",
  ];
  const lines = ["click '#go'", "get text '#side' --now", "get text '#out'"];
  expect(
    await warm.ok('run', '-', { input: [`navigate ${slowPage(site, all.join(';'))}`, ...lines].join('\n') }),
  ).toMatch(/all\ndone$/);
});

test('wait --changed returns for a change that came before it or comes later, and not for a clock', async ({
  warm,
  site,
}) => {
  let feed;
  site.page(
    (_, response) => (feed = response.writeHead(200, { 'content-type': 'text/event-stream' })).flushHeaders(),
    '/updates',
  );
  await warm.ok(
    'navigate',
    site.page(`<p id=out>old</p><p id=side></p><script>setInterval(() => side.textContent = Date.now(), 200);
    new EventSource('/updates').onmessage = ({ data }) => data === 'reload' ? location.reload() : out.textContent = data</script>`),
  );
  expect(await warm.fails(3, 'timeout', 'wait', '--changed', '--timeout', '500ms')).toContain('did not change');
  feed.write('data: new\n\n');
  await warm.ok('wait', '--changed');
  expect(await warm.ok('get', 'text', '#out', '--now')).toBe('new');
  const waiting = warm.ok('wait', '--changed', '--timeout', '30s');
  await warm.untilBusy();
  feed.write('data: reload\n\n');
  await waiting;
  expect(await warm.ok('get', 'text', '#out', '--now')).toBe('old');
});

test('a read waits for a start-up that outlasts the navigation', async ({ warm, site }) => {
  const url = site.page(`<p id=out>Loading</p><script>(async () => {
    for (const name of 'abcdefghijklmnopqrstuvwxyz') await (await fetch('/wait/100/' + name)).text(); out.textContent = 'Ready' })()</script>`);
  expect(await warm.ok('run', '-', { input: `navigate ${url} --timeout 2s\nget text '#out' --timeout 30s` })).toMatch(
    /Ready$/,
  );
});

test('a beacon, a feed, a clock, a spinner and a poll that the action starts fail no read', async ({ warm, site }) => {
  const endless = [
    "fetch('/never', { method: 'POST' })",
    "new EventSource('/feed')",
    'setInterval(() => side.textContent = Date.now(), 100)',
    "let n = 0; setInterval(() => document.title = '.'.repeat(++n % 3 + 1), 100)",
    "setInterval(() => fetch('/wait/150?' + Date.now()).then(r => r.text()), 200)",
  ];
  await warm.ok('navigate', slowPage(site, endless.join(';')));
  await warm.ok('click', '#go', '--timeout', '500ms');
  expect(await warm.ok('get', 'text', '#out')).toBe('idle');
});

test('a reload that the page’s prompt calls off says so', async ({ warm, site }) => {
  await warm.ok('navigate', slowPage(site, 'onbeforeunload = (event) => event.preventDefault()'));
  await warm.ok('click', '#go');
  for (const step of ['reload', 'back'])
    expect(await warm.fails(3, 'network', step, '--dialog', 'dismiss')).toContain('stayed where it was');
  await warm.ok('reload');
});

test('an interval that only watches, as a focus trap does, is not reported as open work', async ({ warm }) => {
  await warm.open('<button id=go onclick="setInterval(() => document.activeElement, 50)">Go</button>');
  await warm.ok('click', '#go');
  expect(await warm.notes('get', 'title')).toBe('');
});

const ofWaiting = (notes) => (onFirefox ? notes.replace(/Firefox does not tell of .*?\.js\./, '') : notes);

test("a greeting that a site's worker never answers is waited for once", async ({ warm, site }) => {
  site.page('onconnect = () => {}', '/deaf.js');
  const url = site.page(`<script>new SharedWorker('/deaf.js').port.postMessage('hello')</script>`);
  const lines = [`navigate ${url}`, 'get title', 'reload', 'get title'];
  const { steps } = await warm.json('run', warm.write('twice.flow', lines.join('\n')));
  expect(steps.map(({ notes }) => ofWaiting(notes.join()))).toEqual([
    '',
    expect.stringContaining('socket or a worker'),
    '',
    '',
  ]);
});

test('a talk with a worker that one page ignored is still waited for where it is used, or goes otherwise', async ({
  warm,
  site,
}) => {
  const answering = `const words = new URLSearchParams(location.search).get('words') ?? (await (await fetch('/words')).text());
    words.split(',').forEach((word, at) => setTimeout(postMessage, at * 150, word))`;
  site.page(`onmessage = async () => { ${answering} }`, '/worker.js');
  const asking = (script, hear) =>
    site.page(`<p id=out>before</p><script>const worker = new Worker('${script}');
      worker.onmessage = ({ data }) => { ${hear} }; worker.postMessage('start')</script>`);
  const onlyResult = "if (data === 'result') out.textContent = data";
  const pages = [
    ['ready', asking('/worker.js', ''), 'before'],
    ['ready,result', asking('/worker.js', 'out.textContent = data'), 'result'],
    ['busy,result', asking('/worker.js', onlyResult), 'result'],
    ['', asking('/worker.js?words=ready,result', onlyResult), 'result'],
  ];
  for (const [words, url, shown] of pages) {
    site.page(words, '/words');
    await warm.ok('navigate', url);
    expect(await warm.ok('get', 'text', '#out')).toBe(shown);
  }
});

const DRAWING = `() => { const { port1, port2 } = new MessageChannel(); let left = 150;
  port1.onmessage = () => { for (const end = performance.now() + 10; performance.now() < end; ); --left ? port2.postMessage(0) : (out.textContent = 'after') };
  port2.postMessage(0) }`;
const LEADS_TO_DRAWING = {
  'a long chain of requests': `let steps = 0; (function step() { ++steps < 12 ? fetch(location).then(step) : draw() })()`,
  'a push that nobody asked for': `new WebSocket('BASE/chatter').addEventListener('message', draw, { once: true })`,
};

for (const [what, script] of Object.entries(LEADS_TO_DRAWING)) {
  test(`a read waits while a page draws itself after its load and ${what}`, async ({ warm, site }) => {
    const start = script.replace('BASE', base.replace('http', 'ws'));
    await warm.ok('navigate', site.page(`<p id=out>before</p><script>const draw = ${DRAWING}; ${start}</script>`));
    expect(await warm.ok('get', 'text', '#out')).toBe('after');
  });
}

test('an answer in bytes is neither taken for the greeting, nor timed by the answer before it', async ({ warm }) => {
  await warm.ok('navigate', `${base}/websocket`);
  const ask = `const line = socket('/bytes'); line.binaryType = 'arraybuffer'; let last = 0;
    line.onmessage = ({ data }) => (out.textContent = new Uint8Array(data)[0]);
    out.onclick = () => (line.send(new Uint8Array([last])), (last += 3))`;
  await warm.ok('eval', `() => { ${ask} }`);
  for (const answer of ['0', '3']) {
    await warm.ok('click', '#out');
    expect(await warm.ok('get', 'text', '#out')).toBe(answer);
  }
});

test('the script of a shared worker is no open request', async ({ warm, site }) => {
  site.page('onconnect = () => {}', '/shared.js');
  const url = site.page("<script>new SharedWorker('/shared.js')</script>");
  expect(ofWaiting(await warm.notes('navigate', url))).toBe('');
});

test('a read waits for a page that a meta element sends on', async ({ warm, site }) => {
  await warm.open(`<meta http-equiv=refresh content="1; url=${site.page('<p>Arrived')}"><p>Redirecting`);
  expect(await warm.ok('get', 'text', 'p')).toBe('Arrived');
});
