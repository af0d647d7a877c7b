import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { expect } from './support/fixtures';
import { ask, sees, spot, test } from './support/live-view';

const PASSWORD = 'Tr0ub4dor&é';
const STYLE = '<style>body{margin:0} .at{position:absolute;left:100px;width:200px;height:40px}</style>';
const LOGIN = `${STYLE}<title>&lt;img src=x onerror=alert(1)&gt;</title><body style="background:#00f">
  <form action="/home" method="post"><input class=at style="top:100px" name=user value=old>
  <input class=at style="top:200px" name=password type=password><button hidden></button></form>`;
const HOME = `${STYLE}<body style="background:#0f0;height:3000px">
  <button class=at style="top:100px" onclick="window.open('/popup', '', 'width=500,height=400')">Connect</button>
  <button class=at style="top:200px" onclick="document.title = prompt('<b>Name?</b>')">Ask</button><h1 id=done></h1>`;
const POPUP = `${STYLE}<body style="background:#f00">
  <button class=at style="top:100px" onclick="opener.done.textContent = 'Allowed'; window.close()">Allow</button>`;

/** The addresses on which a process listens for TCP, in the kernel's hexadecimal. */
function listening(pid) {
  const links = readdirSync(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`);
  const sockets = links.filter(existsSync).map((link) => readlinkSync(link));
  return ['/proc/net/tcp', '/proc/net/tcp6']
    .filter(existsSync)
    .flatMap((table) => readFileSync(table, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((row) => row[3] === '0A' && sockets.includes(`socket:[${row[9]}]`))
    .map((row) => row[1].split(':')[0]);
}

test('a person logs in through the view, while a command waits and a video and a trace are recorded', async ({
  warm,
  site,
  person,
  show,
}) => {
  let posted;
  site.page(POPUP, '/popup');
  site.page(async (incoming, response) => {
    posted = Object.fromEntries(new URLSearchParams(Buffer.concat(await incoming.toArray()).toString()));
    response.end(HOME);
  }, '/home');
  await warm.ok('navigate', site.page(LOGIN, '/login'));
  await warm.ok('trace', 'start');
  const waiting = warm.run('expect', 'visible', 'text=Allowed', '--timeout', '120s');
  await warm.untilBusy();
  const { running, url } = await show(warm);
  const view = await person.newPage({ permissions: ['clipboard-write'] });
  const complaints = [];
  view.on('console', (message) => complaints.push(message.text())).on('pageerror', (error) => complaints.push(error));
  await view.goto(url);
  await sees(view, 'blue');
  await expect(view.locator('#url')).toHaveValue(`${site.url}/login`);
  await expect(view.locator('#tabs option')).toHaveText('0: <img src=x onerror=alert(1)>');

  await view.mouse.click(...(await spot(view, 250, 120)));
  await view.keyboard.press('ControlOrMeta+a');
  await view.keyboard.type('dax');
  for (const key of ['Backspace', 'Home', 'Shift+A', 'End']) await view.keyboard.press(key);
  await view.evaluate(() => navigator.clipboard.writeText('@例.test'));
  await view.keyboard.press('ControlOrMeta+v');
  await view.keyboard.press('Tab');
  await view.keyboard.type(PASSWORD);
  await view.keyboard.press('Enter');
  await sees(view, 'green');
  expect(posted).toEqual({ user: 'Ada@例.test', password: PASSWORD });

  await view.mouse.click(...(await spot(view, 150, 120)));
  await sees(view, 'red');
  await expect(view.locator('#url')).toHaveValue(`${site.url}/popup`);
  await view.mouse.click(...(await spot(view, 150, 120)));
  await sees(view, 'green');
  expect(await waiting).toMatchObject({ code: 0 });

  expect(await warm.ok('eval', JSON.stringify(`${PASSWORD} Tr0u`))).toMatch(/^\[secret:PASSWORD(_\d+)?] Tr0u$/);

  await warm.ok('video', 'start');
  await view.mouse.click(...(await spot(view, 150, 220)));
  await expect(view.locator('#message')).toHaveText('The page says: <b>Name?</b>');
  await view.keyboard.type('Grace\n');
  await expect(view.locator('#tabs option')).toHaveText('0: Grace');
  await view.mouse.move(...(await spot(view, 500, 300)));
  await view.mouse.wheel(0, 300);
  await expect.poll(() => warm.json('eval', 'Math.round(scrollY)')).toBe(300);
  for (const kind of ['video', 'trace']) expect((await warm.json(kind, 'stop')).bytes).toBeGreaterThan(1000);

  await warm.ok('tabs', 'new', `${site.url}/login`);
  await sees(view, 'blue');
  await view.getByLabel('Tab', { exact: true }).selectOption({ index: 0 });
  await sees(view, 'green');
  expect(await warm.ok('get', 'url')).toBe(`${site.url}/login`);
  await warm.ok('tabs', 'close');

  running.ctrlC();
  expect(await running).toMatchObject({ code: 0, stdout: `${url}\n` });
  await expect(view.getByRole('status')).toContainText('The view has ended');
  expect([await warm.ok('logs'), await warm.ok('export'), running.said.stderr].join()).not.toMatch(/Tr0ub|Ada|Grace/);
  expect(complaints.filter((text) => !/ERR_CONNECTION|getImageData/.test(text))).toEqual([]);
  await view.close();
});

test('only its own page with the token is answered, and only `show` listens', async ({ warm, show }) => {
  await warm.open(`${STYLE}<input autofocus>`);
  const { running, url } = await show(warm, '--json');
  const { origin, port, pathname } = new URL(url);
  const typing = (text) => ({ method: 'POST', body: JSON.stringify([{ type: 'text', text }]) });
  const wrong = `${origin}/${'x'.repeat(pathname.length - 2)}/`;
  for (let news = {}; !news.jpeg;) news = JSON.parse((await ask(`${url}news?after=${news.version}`)).text);
  for (const [path, options] of [
    ['', {}],
    ['news', {}],
    ['gestures', typing('refused')],
    ['file?question=1&name=a', { method: 'POST', body: 'refused' }],
  ]) {
    for (const [base, headers] of [
      [`${origin}/`, {}],
      [wrong, {}],
      [url, { host: `example.test:${port}` }],
      [url, { host: '127.0.0.1' }],
      [url, { origin: 'http://example.test' }],
      [url, { origin: 'http://127.0.0.1' }],
      [url, { origin: 'null' }],
    ]) {
      const { status, text } = await ask(base + path, { ...options, headers });
      expect(status, `${base}${path} ${JSON.stringify(headers)}`).toBe(403);
      expect(text).not.toContain(pathname.slice(1, -1));
    }
  }
  for (const body of ['{', '{}', '[{"type":"eval"}]', '[{"type":"text","text":1}]'])
    expect((await ask(`${url}gestures`, { method: 'POST', body })).status).toBe(400);
  for (const name of ['../a', '/a', 'a/../../b', '']) {
    const body = JSON.stringify([{ type: 'answer', id: 1, accept: true, files: [name] }]);
    for (const path of ['gestures', `file?question=1&name=${encodeURIComponent(name)}`])
      expect((await ask(url + path, { method: 'POST', body })).status, `${path} ${name}`).toBe(400);
  }
  expect((await ask(`${url}file?question=1&name=a`, { method: 'POST', body: 'unasked' })).status).toBe(409);
  expect((await ask(`${url}gestures`, typing('x'.repeat(1 << 20)))).status).toBe(413);
  expect((await ask(`${url}gestures`, { ...typing('taken'), headers: { origin } })).status).toBe(200);
  expect(await warm.ok('get', 'value', 'input')).toBe('taken');
  expect((await ask(url)).headers).toMatchObject({
    'referrer-policy': 'no-referrer',
    'content-security-policy': expect.stringMatching(/^default-src 'none'; script-src 'sha256-[^ ]+'; /),
  });
  expect(await warm.fails(2, 'usage', 'show', '--port', port)).toContain('in use');
  if (process.platform === 'linux') {
    const { pid, serverPid, browserPid } = await warm.json('status');
    expect([pid, serverPid, browserPid, running.child.pid].map(listening)).toEqual([[], [], [], ['0100007F']]);
  }
  running.ctrlC();
  expect(JSON.parse((await running).stdout)).toMatchObject({ ok: true, result: { session: 'default', url } });
});

test('a viewer that falls behind gets the last frame, and a killed `show` can be started again', async ({
  warm,
  person,
  show,
}) => {
  const flicker = `async () => {
    for (let frame = 0; frame < 40; frame++) {
      document.body.style.background = 'rgb(' + frame * 4 + ',0,0)';
      await new Promise(requestAnimationFrame);
    }
    document.body.style.background = COLOUR;
  }`;
  await warm.open('<body style="background:#00f">');
  const { running, url } = await show(warm);
  const view = await person.newPage();
  await view.goto(url);
  await sees(view, 'blue');
  await warm.ok('eval', flicker.replace('COLOUR', '"#0f0"'));
  await sees(view, 'green');
  running.child.kill('SIGSTOP');
  await warm.ok('eval', flicker.replace('COLOUR', '"#00f"'));
  running.child.kill('SIGCONT');
  await sees(view, 'blue');

  running.child.kill('SIGKILL');
  await expect(view.getByRole('status')).toContainText('The view has ended');
  await view.goto((await show(warm)).url);
  await sees(view, 'blue');
  await view.close();
});

test('the screencast runs only for a viewer, and stops when `show` is killed', async ({ box, show }) => {
  // With this, the log has each message that the server sends to the browser.
  await box.ok('start', { env: { DEBUG: 'pw:protocol' } });
  const last = async () => (await box.ok('logs')).match(/Page\.(start|stop)Screencast/g)?.at(-1);
  const { running, url } = await show(box);
  expect(await last()).toBeUndefined();
  const watch = async () => {
    for (let news = {}; ;) news = JSON.parse((await ask(`${url}news?after=${news.version}`)).text);
  };
  const watching = watch().catch(() => {});
  await expect.poll(last).toBe('Page.startScreencast');
  running.child.kill('SIGKILL');
  await watching;
  await expect.poll(last).toBe('Page.stopScreencast');
});

test('a phone taps and swipes on an emulated phone, and the view ends with its session', async ({
  box,
  site,
  person,
  show,
}) => {
  expect(await box.fails(4, 'not-running', 'show')).toContain('The session default is not running');
  await box.ok('start', '--device', 'Pixel 7');
  const boxes = `<input class=at maxlength=1 style="top:600px" oninput="nextSibling.focus()">${'<input maxlength=1 oninput="nextSibling?.focus()">'.repeat(3)}`;
  await box.ok('navigate', site.page(`${STYLE}<body style="background:#00f;height:9000px">${boxes}`));
  const { running, url } = await show(box, '--json');
  const view = await person.newPage({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  await view.goto(url);
  await sees(view, 'blue');
  // With no viewport tag, the page is laid out 980 pixels wide and then shrunk.
  await view.touchscreen.tap(...(await spot(view, 200, 620, 980)));
  await view.getByRole('button', { name: 'Keyboard' }).tap();
  await view.keyboard.insertText('2468');
  await expect
    .poll(() => box.ok('eval', '[...document.querySelectorAll("input")].map((box) => box.value).join()'))
    .toBe('2,4,6,8');
  const finger = await view.context().newCDPSession(view);
  await finger.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 195, y: 500 }] });
  await finger.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 195, y: 300 }] });
  await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(() => box.json('eval', 'scrollY')).toBeGreaterThan(100);

  await box.ok('stop');
  const why = 'The session default has ended, and the view with it: it was stopped.';
  expect(await running).toMatchObject({ code: 4, stderr: `error: ${why}\n` });
  expect(JSON.parse(running.said.stdout).ok).toBe(true);
  await expect(view.getByRole('status')).toHaveText(why);
  await view.close();
});
