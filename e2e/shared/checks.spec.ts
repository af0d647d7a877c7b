import { existsSync } from 'node:fs';
import { onFirefox } from '../support/browser';
import { expect, test } from '../support/fixtures';

const NOW = ['--timeout', '0'];

test('every check passes when true, fails when false, and --not turns both around', async ({ warm, site }) => {
  await warm.open(`<title>The shop</title><h1>Hello \n  <b>world</b><span hidden>secret</span></h1><p hidden>Gone</p><button disabled>B</button>
    <input id=box type=checkbox checked><input id=bare type=checkbox><input id=name value="Ada L"><a href="/next">N</a><script>fetch('/status/201')</script>`);
  const pairs = [
    ['visible|h1', 'visible|p'],
    ['hidden|p', 'hidden|h1'],
    ['hidden|#none', 'visible|#none'],
    ['enabled|#box', 'enabled|button'],
    ['disabled|button', 'disabled|#box'],
    ['checked|#box', 'checked|#bare'],
    ['unchecked|#bare', 'unchecked|#box'],
    ['text|h1|Hello world', 'text|h1|secret'],
    ['text|h1|Hello world|--exact', 'text|h1|Hello|--exact'],
    ['text|h1|^H.*d$|--regex', 'text|p|Gone'],
    ['value|#name|Ada L', 'value|#name|Ada'],
    ['attr|a|href|/next', 'attr|a|title|x'],
    ['count|input|3', 'count|input|2'],
    [`url|${site.url}`, 'url|/elsewhere'],
    ['title|shop', 'title|shop|--exact'],
    ['js|1 < 2', 'js|Promise.resolve(0)'],
    ['response|/status/*|--status|2xx', 'response|/status/201|--status|200'],
  ];
  for (const [holds, fails] of pairs.map((pair) => pair.map((line) => ['expect', ...line.split('|'), ...NOW]))) {
    await warm.ok(...holds);
    await warm.ok(...fails, '--not');
    expect(await warm.fails(1, 'check-failed', ...fails)).toMatch(/expected: .+\nactual: +.+/);
    await warm.fails(1, 'check-failed', ...holds, '--not');
  }
  await warm.fails(1, 'check-failed', 'expect', 'text', '#none', 'x', '--not', ...NOW);
  await warm.fails(3, 'ambiguous', 'expect', 'visible', 'input', ...NOW);
  await warm.fails(2, 'usage', 'expect', 'text', 'h1', '');
  await warm.fails(2, 'usage', 'expect', 'url', '(', '--regex');
});

test('a check retries, also across a navigation', async ({ warm, site }) => {
  const next = site.page(
    '<h1>Soon</h1><script>setTimeout(() => document.querySelector("h1").textContent = "Done", 500)</script>',
  );
  await warm.open(`<h1>Wait</h1><script>setTimeout(() => location = "${next}", 700)</script>`);
  await warm.ok('expect', 'text', 'h1', 'Done', '--timeout', '30s');
});

test('errors and responses are remembered across navigations', async ({ warm, site }) => {
  await warm.open('<p>Clean');
  await warm.run('expect', 'no-errors', '--clear');
  await warm.ok('expect', 'no-errors');
  site.page((request) => request.socket.destroy(), '/broken');
  await warm.open(
    `<script>console.error('logged'); console.log('plain'); fetch('/status/502'); fetch('/broken').catch(() => {}); throw new Error('thrown')</script>`,
  );
  await warm.open('<p>Two');
  await warm.open('<p>Three');
  const message = await warm.fails(1, 'check-failed', 'expect', 'no-errors');
  for (const cause of ['logged', 'thrown', '502', '/broken']) expect(message).toContain(cause);
  await warm.ok('expect', 'response', '/status/502');
  expect(await warm.json('console')).toEqual([]);
  expect(await warm.ok('console', '--all', '--level', 'error', '--url', site.url)).toMatch(/^(?![^]*plain)[^]*logged/);
  expect(await warm.json('requests', '--all', '--status', '5xx', '--url', site.url)).toMatchObject([{ status: 502 }]);
  await warm.ok('expect', 'no-errors', '--ignore', 'logged|thrown', '--ignore', '502|broken', '--clear');
  await warm.ok('expect', 'no-errors');
});

test('expect screenshot writes a baseline only when told, and leaves a diff', async ({ warm }) => {
  await warm.open(`<h1>Title</h1><p id=clock></p><input autofocus><div style="animation:spin 1s infinite">X</div>
    <style>@keyframes spin { to { rotate: 1turn } }</style><script>setInterval(() => clock.textContent = Date.now(), 10)</script>`);
  const shot = ['expect', 'screenshot', 'shots/home.png', '--mask', '#clock'];
  expect(await warm.fails(1, 'check-failed', ...shot)).toContain('--update');
  expect(existsSync(warm.path('shots/home.png'))).toBe(false);
  await warm.ok(...shot, '--update', '--timeout', '30s');
  await warm.ok(...shot, '--timeout', '30s');
  await warm.ok('eval', 'document.querySelector("h1").style.color = "red"');
  const [, actual, diff] = /image: (.*)\n\s*diff: +(.*)/.exec(
    await warm.fails(1, 'check-failed', ...shot, '--timeout', '2s'),
  );
  expect([actual, diff].map((path) => warm.read(path).slice(1, 4))).toEqual(['PNG', 'PNG']);
  await warm.ok(...shot, '--max-diff', '0.05', '--timeout', '30s');
});

test('expect accessible finds violations, and leaves no global behind', async ({ warm }) => {
  await warm.open(
    '<html lang=en><title>T</title><main><h1>Fine</h1><div id=bad><img src="data:,"></div><p id=good>Text</p></main>',
  );
  expect(await warm.fails(1, 'check-failed', 'expect', 'accessible', ...NOW)).toContain('image-alt');
  await warm.ok('expect', 'accessible', '--target', '#good');
  await warm.ok('expect', 'accessible', '--tags', 'cat.language');
  await warm.fails(2, 'usage', 'expect', 'accessible', '--tags', 'wcag9');
  expect(await warm.ok('eval', 'typeof axe')).toBe('undefined');
});

test('an unknown ref is not hidden, and what is in a hidden frame is not visible', async ({ warm }) => {
  await warm.open(
    `<button onclick="this.remove()">A</button><p>Part</p><iframe style="visibility:hidden" srcdoc="<h1>Inside</h1>"></iframe>`,
  );
  const [, ref] = /ref=(\w+)/.exec(await warm.ok('snapshot', '-i'));
  await warm.ok('snapshot', 'p');
  await warm.fails(1, 'check-failed', 'expect', 'hidden', ref, ...NOW);
  await warm.ok('click', ref);
  await warm.ok('expect', 'hidden', ref);
  await warm.fails(3, 'not-found', 'expect', 'hidden', 'e9999');
  await warm.fails(1, 'check-failed', 'expect', 'visible', 'h1', ...NOW);
});

test('a script gives its last value, and only a written function is called', async ({ warm }) => {
  await warm.open('<b>B</b>');
  await warm.fails(1, 'check-failed', 'expect', 'js', 'const response = await fetch(""); response.ok', '--not', ...NOW);
  await warm.ok('eval', 'window.stub = () => document.title = "called"');
  await warm.ok('expect', 'js', 'stub');
  expect(
    await warm.json('eval', '[document.title, new Map([[1, new Set([2])]]), document.querySelectorAll("b")]'),
  ).toEqual(['', { 1: [2] }, ['<b>B</b>']]);
  expect(await warm.fails(3, 'script-error', 'eval', 'throw { code: 5 }')).toContain('{"code":5}');
  expect(
    await warm.notes('run-code', 'setTimeout(() => { throw new Error("late") }); await page.waitForTimeout(100)'),
  ).toContain('late');
  expect(await warm.ok('run-code', 'const text = await page.innerText("b"); text + 1')).toBe('B1');
});

test('what a page logged long ago is let go, and what it has just logged can be read', async ({ box, site }) => {
  // In a shared session, what earlier pages logged would use up the releases of the first second.
  const page = site.page(`<script>first = new WeakRef({}); console.log(first.deref());
    for (let at = 0; at < 1500; at++) console.log({ at })</script>`);
  await box.ok('navigate', page);
  const code = `async (page) => {
    const [message] = await Promise.all([page.waitForEvent('console', (each) => each.text().includes('last')), page.evaluate('console.log({ last: 1 })')]);
    return message.args()[0].jsonValue();
  }`;
  expect(await box.json('run-code', code)).toEqual({ last: 1 });
  // Firefox gives out no handle of a logged value, so there is none to let go.
  if (onFirefox) return;
  // One collection need not free all that is unreachable.
  const isFreed = `await page.requestGC(); page.evaluate('first.deref() === undefined')`;
  await expect.poll(() => box.json('run-code', isFreed), { timeout: 10_000 }).toBe(true);
});
