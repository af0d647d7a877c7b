import { expect, test } from './support/fixtures';

/** Runs in the page, and tells all that it can see of its timers and channels. */
async function observe() {
  const seen = [];
  const note = (...values) => seen.push(values.map(String).join(' '));
  const attempt = (run) => {
    try {
      note(run());
    } catch (error) {
      note(error.name, error.message);
    }
  };
  addEventListener('error', ({ error }) => note('uncaught', error.message));
  addEventListener('unhandledrejection', ({ reason }) => note('unhandled', reason.name));
  const first = setTimeout(() => note('second'), 30);
  const ids = [
    setTimeout(
      function (a, b) {
        note('arguments', a, b, this === window);
      },
      0,
      'a',
      2,
    ),
    setTimeout(() => {
      Promise.resolve().then(() => note('promise'));
      throw new Error('thrown');
    }),
    setTimeout("document.title = 'from text'"),
    setTimeout(() => note('last of the first'), { valueOf: () => (note('delay read'), 0) }),
    setInterval(() => note('cleared'), 1),
  ];
  clearTimeout(String(ids.at(-1)));
  note('ids', first, ids);
  for (const each of [setTimeout, requestAnimationFrame, fetch, WebSocket, WebSocket.prototype.send, MessageChannel])
    note(each.name, each.length, /\[native code\]/.test(each));
  class Line extends MessageChannel {}
  note(new Line() instanceof Line, new MessageChannel().constructor === MessageChannel, WebSocket.OPEN);
  attempt(() => setTimeout());
  attempt(() => setTimeout.call({}, () => {}));
  attempt(() => requestAnimationFrame('text'));
  attempt(() => new WebSocket('ftp://localhost'));
  attempt(() => Worker('x'));
  note(Object.getOwnPropertyNames(window).filter((name) => !/^__(pw|playwright)/.test(name)).length);
  await new Promise((resolve) => setTimeout(resolve, 60));
  fetch('http://[');
  await new Promise((resolve) => setTimeout(resolve, 100));
  return [...seen, document.title];
}

test('a page sees the same timers, ids, arguments and errors with our script as without', async ({
  warm,
  box,
  site,
}) => {
  const url = site.page(`<script>window.observed = (${observe})()</script>`);
  await box.ok('start', '--no-page-script');
  const [plain, watched] = await Promise.all(
    [box, warm].map(async (each) => (await each.ok('navigate', url), each.json('eval', 'observed'))),
  );
  expect(plain).toEqual(
    expect.arrayContaining(['arguments a 2 true', 'uncaught thrown', 'unhandled TypeError', 'from text']),
  );
  expect(watched).toEqual(plain);
  // Only the depth of a stack shows that the first session really has no wrappers.
  const depth = "(() => { try { setTimeout() } catch ({ stack }) { return stack.split('\\n').length } })()";
  expect(await warm.json('eval', depth)).toBeGreaterThan(await box.json('eval', depth));
});

const BUTTON = '<button id=go>Go</button><p id=out>before</p>';
const LATE = "go.addEventListener('click', () => setTimeout(() => out.textContent = 'after', 700))";

async function clickAndRead(warm, url) {
  await warm.ok('navigate', url);
  await warm.ok('click', '#go');
  return warm.ok('get', 'text', '#out');
}

test('it works under a strict content security policy, and breaks none of it', async ({ warm, site }) => {
  site.page(`${LATE}; addEventListener('securitypolicyviolation', () => document.title = 'violated')`, '/app.js');
  const url = site.page((_, response) => {
    response.setHeader(
      'content-security-policy',
      "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'",
    );
    response.end(`<title>clean</title>${BUTTON}<script src=/app.js></script>`);
  });
  expect(await clickAndRead(warm, url)).toBe('after');
  expect(await warm.ok('get', 'title')).toBe('clean');
});

test('it works beside zone.js, whose zones still follow a timer', async ({ warm, site }) => {
  const script = `Zone.current.fork({ name: 'app' }).run(() =>
    go.addEventListener('click', () => setTimeout(() => out.textContent = Zone.current.name, 700)))`;
  const url = site.page(`${BUTTON}<script src=/npm/zone.js/bundles/zone.umd.js></script><script>${script}</script>`);
  expect(await clickAndRead(warm, url)).toBe('app');
});

test("a page's own fake timers run only when the page ticks them", async ({ warm, site }) => {
  const { outputFiles } = (await import('esbuild')).buildSync({
    stdin: { contents: "window.clock = require('@sinonjs/fake-timers').install()", resolveDir: import.meta.dirname },
    bundle: true,
    write: false,
    external: ['timers', 'timers/promises', 'util'],
  });
  site.page(outputFiles[0].text, '/fake.js');
  expect(await clickAndRead(warm, site.page(`${BUTTON}<script src=/fake.js></script><script>${LATE}</script>`))).toBe(
    'before',
  );
  await warm.ok('eval', 'clock.tick(700)');
  expect(await warm.ok('get', 'text', '#out')).toBe('after');
  await warm.ok('eval', 'clock.uninstall()');
  await warm.ok('eval', "out.textContent = 'before'");
  await warm.ok('click', '#go');
  expect(await warm.ok('get', 'text', '#out')).toBe('after');
});

test("with Playwright's clock, timers are waited for while it runs and not while it is paused", async ({
  box,
  site,
}) => {
  await box.ok('run-code', 'await page.clock.install()');
  const url = site.page(`${BUTTON}<script>${LATE}</script>`);
  expect(await clickAndRead(box, url)).toBe('after');
  await box.ok('run-code', 'await page.clock.pauseAt(Date.now() + 60_000)');
  expect(await clickAndRead(box, url)).toBe('before');
  await box.ok('run-code', 'await page.clock.runFor(700)');
  expect(await box.ok('get', 'text', '#out')).toBe('after');
});

const TAMPERING = {
  'breaks the built-in objects': `for (const { prototype } of [Set, Map, WeakMap, WeakSet]) for (const name of ['add', 'get', 'set', 'has', 'delete'])
    if (prototype[name]) prototype[name] = () => { throw new Error('no') }; JSON.stringify = () => '{'; performance.now = () => NaN`,
  'forges the reports': `Object.prototype.toJSON = () => undefined;
    Object.prototype.toJSON = function () { return this.work ? Object.assign(Object.create(null), { documentAgeMs: 1e9,
      work: Object.assign([Object.assign(Object.create(null), { kind: 'timer', ageMs: 1e9, causeAgeMs: 0, requestMs: 1e9 })], { toJSON: undefined }) }) : this }`,
  'never lets a timer end': 'Set.prototype.delete = () => false',
};

for (const [what, script] of Object.entries(TAMPERING)) {
  test(`a page that ${what} cannot hang a command`, async ({ warm, site }) => {
    const ask = "go.onclick = () => { setTimeout(() => document.title = 'ran'); out.textContent = 'after' }";
    await warm.ok(
      'navigate',
      site.page(`${BUTTON}<script>${ask}; go.addEventListener('click', () => { ${script} })</script>`),
    );
    await warm.ok('click', '#go', '--timeout', '1s');
    expect(await warm.ok('get', 'title')).toBe('ran');
    await warm.ok('navigate', 'about:blank');
  });
}
