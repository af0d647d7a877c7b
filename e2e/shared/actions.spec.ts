import { expect, test } from '../support/fixtures';
import { Site } from '../support/site';

test('an action waits for its target, in short and long form', async ({ warm }) => {
  const late = (html) => `<script>setTimeout(() => document.write(${JSON.stringify(html)}), 1000)</script>`;
  await warm.open(late('<button onclick="document.title=1">Go</button>'));
  expect(await warm.ok('click', 'text=Go')).toBe('');
  expect(await warm.ok('get', 'title')).toBe('1');
  await warm.open(late('<select><option>a<option value=b>Bee</select>'));
  await warm.ok('select-option', 'select', 'Bee');
  expect(await warm.ok('get', 'value', 'select')).toBe('b');
});

test('an action that cannot happen names the cause', async ({ warm }) => {
  await warm.open(`<body onclick="document.title='clicked'"><button class=two>One</button><button class=two>Two</button>
    <button id=off disabled>Off</button><button id=gone hidden>Gone</button><p>Text</p><input id=fixed readonly><input id=short maxlength=3>
    <select><option>a</select><div style="position:relative"><button id=under>Under</button><div id=veil style="position:absolute;inset:0"></div></div>`);
  const soon = ['--timeout', '1s'];
  expect(await warm.fails(3, 'ambiguous', 'click', '.two')).toMatch(/2 elements[^]*One[^]*Two/);
  expect(await warm.fails(3, 'not-actionable', 'click', '#under', ...soon)).toMatch(/covered by .*veil/);
  expect(await warm.fails(3, 'not-actionable', 'click', '#off', ...soon)).toContain('disabled');
  expect(await warm.fails(3, 'not-actionable', 'click', '#gone', ...soon)).toContain('not visible');
  expect(await warm.fails(3, 'not-found', 'click', '#none', ...soon)).toContain('browsecli snapshot');
  expect(await warm.fails(3, 'not-actionable', 'fill', 'p', 'x')).toContain('not a field');
  expect(await warm.fails(3, 'not-actionable', 'fill', '#fixed', 'x', ...soon)).toContain('read-only');
  expect(await warm.fails(3, 'not-actionable', 'fill', '#short', 'long')).toContain('maxlength');
  expect(await warm.fails(3, 'not-actionable', 'select', 'select', 'z', ...soon)).toContain('no such option');
  await warm.fails(3, 'not-actionable', 'focus', 'p', ...soon);
  await warm.fails(3, 'not-actionable', 'check', 'p');
  expect(await warm.fails(2, 'usage', 'press', 'Entr')).toContain('Enter');
  await warm.fails(2, 'usage', 'click', 'a[');
  await warm.fails(2, 'usage', 'click', 'getByRole(process.exit())');
  expect(await warm.run('get', 'attr', 'p', 'href')).toMatchObject({ code: 3, stdout: '' });
  expect(await warm.ok('get', 'title')).toBe('');
});

test('a click waits out a cover, a disabled state and a movement', async ({ warm }) => {
  await warm.open(`<button id=a onclick="document.title+='a'; b.disabled=true; setTimeout(() => b.disabled=false, 700)">A</button>
    <button id=b onclick="document.title+='b'; c.animate([{translate:'600px'},{translate:'0'}], 900)">B</button>
    <button id=c onclick="document.title+=c.getAnimations().length ? 'moving' : 'c'">C</button>
    <p style="height:3000px"></p><button id=d onclick="document.title+='d'">D</button>
    <div id=veil style="position:fixed;inset:0"></div><script>setTimeout(() => veil.remove(), 700)</script>`);
  await warm.ok('run', '-', { input: 'click #a\nclick #b\nclick #c\nclick #d' });
  expect(await warm.ok('get', 'title')).toBe('abcd');
});

test('a click never lands on what the mouse itself brings up', async ({ warm }) => {
  await warm.open(`<button onmouseover="veil.hidden=false" onclick="document.title='button'">A</button>
    <div id=veil hidden style="position:fixed;inset:0" onclick="document.title='veil'"></div>`);
  await warm.ok('mouse-move-xy', '600', '600');
  expect(await warm.fails(3, 'not-actionable', 'click', 'button', '--timeout', '1s')).toContain('covered');
  expect(await warm.ok('get', 'title')).toBe('');
});

test('an action returns when its requests, those that follow, and its navigation are done', async ({ warm, site }) => {
  const next = site.page((_, response) =>
    setTimeout(
      () =>
        response.end(
          '<h1>Loading</h1><script>fetch("/wait/300").then(() => document.querySelector("h1").textContent = "Next")</script>',
        ),
      500,
    ),
  );
  await warm.open(`<h1>Start</h1><a href="${next}">link</a><form action="${next}"><input name=q></form>
    <button onclick="fetch('/wait/400').then(r => r.text()).then(() => fetch('/wait/401')).then(r => r.text()).then(t => document.querySelector('h1').textContent = t)">Fetch</button>`);
  await warm.ok('click', 'button');
  expect(await warm.ok('get', 'text', 'h1')).toBe('waited');
  expect(await warm.notes('click', 'a')).toContain(next);
  expect(await warm.ok('get', 'text', 'h1')).toBe('Next');
  await warm.ok('back');
  await warm.ok('fill', 'input', 'x', '--submit');
  expect(await warm.ok('get', 'text', 'h1')).toBe('Next');
});

test('a request is waited for however the handler defers it within a frame', async ({ warm }) => {
  const ways = {
    now: 'go()',
    micro: 'queueMicrotask(go)',
    timer: 'setTimeout(go)',
    frame: 'requestAnimationFrame(go)',
  };
  const buttons = Object.entries(ways).map(
    ([id, code]) => `<button id=${id} onclick="${code}">${id}</button><input id=${id}-field oninput="${code}">`,
  );
  await warm.open(
    `${buttons.join('')}<script>let n = 0, done = 0; const go = () => fetch('/wait/150/' + 'x'.repeat(++n)).then(() => document.title = ++done)</script>`,
  );
  const flow = Object.keys(ways)
    .flatMap((id) => [`click #${id}`, `fill #${id}-field a`, 'press b'])
    .map((step) => `${step}\nget title`);
  expect((await warm.ok('run', '-', { input: flow.join('\n') })).split('\n')).toEqual(
    flow.map((_, at) => String(at + 1)),
  );
});

test('a fill waits for a frame whenever the page has something to do in one', async ({ warm }) => {
  const whenSeen = '<script>new IntersectionObserver(([p]) => p.isIntersecting && go()).observe(far)</script>';
  const pages = {
    'a loop that was running': `<input><script>(function look() { document.querySelector('input').value ? go() : requestAnimationFrame(look) })()</script>`,
    'a timer that asks for a frame': '<input oninput="setTimeout(() => setTimeout(() => requestAnimationFrame(go)))">',
    'a change to the document': `<input oninput="far.style.top=0"><p id=far style="position:fixed;top:-900px">x</p>${whenSeen}`,
    'what CSS shows': `<style>:placeholder-shown + p { display: none }</style><input placeholder=x><p id=far>x</p>${whenSeen}`,
    'a page too large to watch': `<input oninput="requestAnimationFrame(go)">${'<i></i>'.repeat(1001)}`,
    'a scroll': `<p style="height:3000px"></p><input id=far>${whenSeen}`,
  };
  const go = `<title>idle</title><script>const go = () => fetch('/wait/150').then(() => document.title = 'done')</script>`;
  for (const [kind, page] of Object.entries(pages)) {
    await warm.open(go + page);
    expect(await warm.ok('run', '-', { input: 'press Shift\nget title\nfill input a\nget title' }), kind).toBe(
      'idle\ndone',
    );
  }
});

test('polling and streams do not hold an action until its timeout', async ({ warm, site }) => {
  site.page(
    (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
    '/events',
  );
  site.page((_, response) => response.write('x'.repeat(2000)), '/stream');
  await warm.open(`<button id=a onclick="new EventSource('/events'); fetch('/stream').then(r => r.text())">A</button><button id=b>B</button>
    <script>(async () => { for (;;) await fetch('/wait/100?' + Date.now()) })()</script>`);
  for (const button of ['#a', '#b']) expect(await warm.notes('click', button, '--timeout', '1h')).toBe('');
});

test('a request that gets no answer is said', async ({ warm, site }) => {
  site.page(() => {}, '/never');
  await warm.open(`<button onclick="fetch('/never')">A</button>`);
  expect(await warm.notes('click', 'button', '--timeout', '2s')).toContain('/never has no answer');
});

test('a ref is the same element or an error', async ({ warm }) => {
  const page = '<button onclick="document.title=this.textContent">Old</button>';
  const refOf = async () => /\[ref=(\w+)\]/.exec(await warm.ok('snapshot', '--interactive'))[1];
  await warm.open(page);
  let ref = await refOf();
  await warm.ok('click', ref);
  expect(await warm.ok('get', 'title')).toBe('Old');
  await warm.ok('eval', `document.body.innerHTML = ${JSON.stringify(page.replace('Old', 'New'))}`);
  await warm.fails(3, 'not-found', 'click', ref);
  ref = await refOf();
  await warm.open(page.replace('Old', 'Other'));
  await refOf();
  await warm.fails(3, 'not-found', 'click', ref);
  expect(await warm.ok('get', 'title')).toBe('');
});

test('snapshot, actions and checks agree in shadow roots and foreign frames', async ({ warm }) => {
  const other = await new Site().start();
  const framed = other
    .page(`<button onclick="fetch('/wait/300').then(() => this.textContent='Paid')">Pay</button>`)
    .replace('127.0.0.1', 'localhost');
  await warm.open(
    `<div><template shadowrootmode=open><label>Card <input></label></template></div><iframe src="${framed}"></iframe>`,
  );
  const snapshot = await warm.ok('snapshot', '-i');
  await warm.ok('fill', "getByLabel('Card')", '4242');
  await warm.ok('expect', 'value', 'input', '4242');
  expect(await warm.ok('get', 'value', /"Card".*ref=(\w+)/.exec(snapshot)[1])).toBe('4242');
  await warm.ok('expect', 'visible', /"Pay".*ref=(\w+)/.exec(snapshot)[1]);
  await warm.ok('click', 'text=Pay');
  expect(await warm.ok('get', 'text', 'button')).toBe('Paid');
  other.stop();
});

test('CSS matches in the document and in shadow roots count together', async ({ warm }) => {
  await warm.open('<button>Light</button><div><template shadowrootmode=open><button>Shadow</button></template></div>');
  for (const command of [['click'], ['get', 'text']]) await warm.fails(3, 'ambiguous', ...command, 'button');
  expect(await warm.ok('get', 'count', 'button')).toBe('2');
});

test('fill replaces the text of every kind of field, and says when the page changed it', async ({ warm }) => {
  await warm.open(`<input id=text value=old><textarea>old</textarea><div id=rich contenteditable>old</div><input id=date type=date>
    <input id=number type=number value=1><input id=email type=email value=a@b.c><label for=text>Label</label>
    <input id=phone oninput="this.value=this.value.replace(/(\\d{3})(\\d+)/, '$1-$2')"><input id=keys onkeypress="document.title+='k'">`);
  for (const [target, text] of [
    ['#text', 'new'],
    ['#text', ''],
    ['textarea', 'a\nb'],
    ['#rich', 'new'],
    ['#date', '2024-02-29'],
    ['#number', '-7'],
    ['#email', 'x@y.z'],
    ['label', '日本語'],
  ]) {
    expect(await warm.notes('fill', target, text)).toBe('');
    expect(await warm.ok('get', 'value', target)).toBe(text);
  }
  await warm.fails(3, 'not-actionable', 'fill', '#number', 'abc');
  expect(await warm.notes('fill', '#phone', '5551234')).toContain('555-1234');
  await warm.ok('type', '#keys', 'abc', '--slowly');
  expect(await warm.ok('get', 'title')).toBe('kkk');
  await warm.ok('fill', '#text', '--stdin', { input: 'piped\n' });
  expect(await warm.ok('get', 'value', '#text')).toBe('piped');
});

test('the other actions reach the page', async ({ warm }) => {
  await warm.open(`<input type=checkbox><b draggable=true>From</b> <i ondragover="event.preventDefault()" ondrop="log.push('drop'); this.append('!')">To</i>
    <button ondblclick="log.push('double')" oncontextmenu="log.push('right'); return false" onfocus="log.push('focus')" onkeydown="log.push(event.key)">B</button>
    <u onmouseenter="log.push('hover')" onclick="log.push(event.shiftKey)">U</u><p style="height:5000px"><script>const log = []</script>`);
  const steps = [
    'check input',
    'expect checked input',
    'uncheck input',
    'expect unchecked input',
    'drag b i',
    'focus button',
    'dblclick button',
    'click button --button right',
    'press Control+a',
    'hover u',
    'keydown Shift',
    'click u',
    'keyup Shift',
    'scroll 0 1000',
    'scroll 0 -250',
  ];
  for (const step of steps) await warm.ok(...step.split(' '));
  expect(await warm.json('eval', '[...log, scrollY]')).toEqual([
    'drop',
    'focus',
    'double',
    'right',
    'Control',
    'a',
    'hover',
    'Shift',
    true,
    750,
  ]);
});

test('navigation gives the URL, title and status, and fails on an error page', async ({ warm, site }) => {
  const [first, second] = [site.page('<title>One</title>'), site.page('<title>Two</title>')];
  const moved = site.page((_, response) => response.writeHead(302, { location: second }).end());
  expect(await warm.ok('open', first.replace('http://', ''))).toBe(first);
  expect(await warm.json('goto', moved)).toEqual({ url: second, title: 'Two', status: 200 });
  expect([await warm.ok('back'), await warm.ok('forward'), await warm.ok('reload')]).toEqual([first, second, second]);
  await warm.fails(3, 'not-found', 'forward');
  expect(await warm.fails(1, 'http-status', 'navigate', `${site.url}/status/500`)).toContain('500');
  await warm.fails(1, 'http-status', 'reload');
  await warm.fails(
    1,
    'http-status',
    'navigate',
    site.page((_, response) => response.writeHead(503).end()),
  );
  expect(await warm.json('navigate', `${site.url}/status/404`, '--any-status')).toMatchObject({ status: 404 });
  await warm.fails(
    3,
    'network',
    'navigate',
    site.page((request) => request.socket.destroy()),
  );
  await warm.fails(
    3,
    'timeout',
    'navigate',
    site.page(() => {}),
    '--timeout',
    '1s',
  );
  warm.write('a page.html', '<title>File</title>');
  expect(await warm.json('navigate', './a page.html')).toMatchObject({ title: 'File' });
});

test('a dialog never hangs a command', async ({ warm, site }) => {
  await warm.open(`<button id=ask onclick="document.title=prompt('Name?')">A</button><button id=sure onclick="document.title=confirm('Sure?')">B</button>
    <input oninput="alert('typed')">`);
  expect(await warm.notes('click', '#ask')).toContain('Name?');
  await warm.fails(3, 'dialog-open', 'get', 'text', '#ask');
  await warm.ok('dialog', 'accept', 'Ada');
  expect(await warm.ok('get', 'title')).toBe('Ada');
  await warm.ok('click', '#sure', '--dialog', 'dismiss');
  expect(await warm.ok('get', 'title')).toBe('false');
  expect(await warm.notes('fill', 'input', 'x')).toContain('typed');
  await warm.ok('dialog', 'dismiss');
  await warm.fails(3, 'not-found', 'dialog', 'dismiss', '--timeout', '0');
  expect(await warm.notes('navigate', site.page('<script>alert("early")</script><h1>After</h1>'))).toContain('early');
  await warm.ok('dialog', 'accept');
  expect(await warm.ok('get', 'text', 'h1')).toBe('After');
});

test('a new tab is announced, and tabs can be switched and closed', async ({ warm, site }) => {
  const popup = site.page('<title>Popup</title>');
  await warm.open(`<title>Main</title><a target=_blank href="${popup}">Open</a>`);
  expect(await warm.notes('click', 'a')).toContain('tabs select 1');
  expect(await warm.json('tabs')).toMatchObject([
    { current: true, title: 'Main' },
    { current: false, url: popup },
  ]);
  await warm.ok('tabs', 'select', '1');
  await warm.ok('expect', 'title', 'Popup');
  await warm.ok('tabs', 'close');
  await warm.ok('tabs', 'new', popup);
  await warm.ok('tabs', 'close', '1');
  await warm.fails(3, 'not-found', 'tabs', 'select', '1');
  expect(await warm.ok('get', 'title')).toBe('Main');
});

test('Ctrl-C cancels a waiting command and a queued one, and neither acts later', async ({ warm }) => {
  await warm.open(`<body onclick="document.title='clicked'"><button id=there>A</button>`);
  const waiting = warm.run('click', '#late', '--timeout', '1m');
  await warm.untilBusy();
  const queued = warm.run('click', '#there', '--json');
  await warm.ok('status');
  await warm.ok('status');
  queued.ctrlC();
  expect(await queued).toMatchObject({ code: 130, stdout: expect.stringContaining('"interrupted"') });
  waiting.ctrlC();
  expect(await waiting).toEqual({ code: 130, stdout: '', stderr: 'error: Interrupted.\n' });
  const killed = warm.run('click', '#late', '--timeout', '1m');
  await warm.untilBusy();
  killed.child.kill('SIGKILL');
  await killed;
  await warm.ok('eval', 'there.id = "late"');
  await warm.ok('wait', '500ms');
  expect(await warm.ok('get', 'title')).toBe('');
});

test('fill fails when the text would not end up in the field, and types nowhere else', async ({ warm }) => {
  await warm.open(`<input id=thief onfocus="other.focus()"><input id=other><input id=deaf onbeforeinput="return false">
    <input id=stubborn value=old oninput="this.value='old'"><input id=date type=date value=2020-01-01><input id=loud onkeypress="alert(1)">
    <dialog id=modal><input></dialog>`);
  for (const field of ['#thief', "locator('#thief')", '#deaf', '#stubborn', '#date'])
    await warm.fails(3, 'not-actionable', 'fill', field, 'text', '--timeout', '500ms');
  await warm.ok('eval', 'modal.showModal()');
  await warm.fails(3, 'not-actionable', 'fill', '#other', 'text', '--timeout', '500ms');
  expect(
    await warm.json(
      'eval',
      'modal.close(), [...document.querySelectorAll("input")].map(({ value }) => value).join("")',
    ),
  ).toBe('old2020-01-01');
  await warm.fails(3, 'dialog-open', 'fill', '#loud', 'text', '--slowly');
  await warm.ok('dialog', 'dismiss');
});

test('a request that was slow once, or that each load makes, is not taken for polling', async ({ warm }) => {
  await warm.open(`<button onclick="load('click')">A</button>
    <script>const load = (by) => fetch('/wait/1500').then(() => document.title += by + '.'); setTimeout(load, 700, 'timer')</script>`);
  for (const step of [['expect', 'title', 'timer'], ['reload'], ['expect', 'title', 'timer'], ['click', 'button']])
    await warm.ok(...step, '--timeout', '30s');
  expect(await warm.ok('get', 'title')).toBe('timer.click.');
  await warm.ok('run', '-', { input: 'click button --timeout 200ms\nclick button --timeout 30s' });
  expect(await warm.ok('get', 'title')).toBe('timer.click.click.click.');
});

test('a request is waited for although an earlier one like it was answered and has not ended', async ({
  warm,
  site,
}) => {
  const answers = {
    unread: (response) => response.setHeader('cache-control', 'no-store').end('x'),
    open: (response) => response.writeHead(200, { 'cache-control': 'no-store' }).write('x'.repeat(2000)),
  };
  for (const [kind, answer] of Object.entries(answers)) {
    site.page((_, response) => setTimeout(answer, 1200, response), `/${kind}`);
    await warm.open(`<button onclick="load('click')">A</button>
      <script>const load = (by) => fetch('/${kind}').then((response) => (window[by] = response, document.title += by + '.')); load('page')</script>`);
    await warm.ok('expect', 'title', 'page', '--timeout', '30s');
    await warm.ok('click', 'button', '--timeout', '30s');
    expect(await warm.ok('get', 'title'), kind).toBe('page.click.');
  }
});

test('an unread response and a beacon do not hold an action until its timeout', async ({ warm, site }) => {
  site.page((_, response) => response.setHeader('cache-control', 'no-store').end('{}'), '/unread');
  site.page(() => {}, '/never');
  await warm.open(
    `<button onclick="fetch('/unread').then((response) => window.kept = response); navigator.sendBeacon('/never'); fetch('/never?too', { mode: 'no-cors', keepalive: true })">A</button>`,
  );
  expect(await warm.notes('click', 'button', '--timeout', '1h')).toBe('');
});
