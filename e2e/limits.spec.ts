import { needs } from './support/browser';
import { expect, test } from './support/fixtures';

const ENDLESS = `${'a'.repeat(60)}!`;
const BRIEFLY = ['--timeout', '100ms'];
const output = async (warm, ...args) => (await warm.run(...args)).stdout.trimEnd();

test('a pattern that would never finish ends its command, and the next one works', async ({ warm, site }) => {
  await warm.ok('navigate', site.page(`<p>${ENDLESS}</p><script>console.error('${ENDLESS}')</script>`, `/${ENDLESS}`));
  expect((await warm.run('expect', 'text', 'p', '(a+)+$', '--regex', ...BRIEFLY)).code).toBe(1);
  expect((await warm.run('expect', 'response', `${'**a'.repeat(20)}b`, ...BRIEFLY)).code).toBe(1);
  const pattern = '(a+)+\\1b';
  for (const args of [
    ['expect', 'no-errors', '--clear', '--ignore', pattern],
    ['find', '--regex', pattern],
    ['requests', '--filter', pattern],
  ]) {
    const { code, stderr } = await warm.run(...args, ...BRIEFLY);
    expect([code, stderr]).toEqual([3, expect.stringContaining('did not finish matching')]);
  }
  await warm.run('expect', 'no-errors', '--clear');
  expect(await output(warm, 'get', 'text', 'p')).toBe(ENDLESS);
});

test('a pattern in a target is stopped in every process of the page', async ({ warm, site }) => {
  needs('stop-scripts');
  const foreign = site.page(`<i>${ENDLESS}</i>`).replace('127.0.0.1', 'localhost');
  await warm.open(`<iframe srcdoc="<b>${ENDLESS}</b>"></iframe><iframe src="${foreign}"></iframe>`);
  const { code, stderr } = await warm.run('expect', 'hidden', 'getByText(/(a+)+$/)', ...BRIEFLY);
  expect([code, stderr]).toEqual([1, expect.stringContaining('while it matched getByText')]);
  expect(await output(warm, 'get', 'count', 'b, i')).toBe('2');
});

test('a snapshot reaches the bottom of deep lists, and says which frames it left out', async ({ warm }) => {
  await warm.open(`${'<ul><li>level'.repeat(200)}<button>Bottom</button>`);
  expect(await output(warm, 'snapshot', '--interactive')).toContain('button "Bottom"');
  await warm.open(Array.from({ length: 32 }, (_, at) => `<iframe srcdoc="<button>b${at}</button>"></iframe>`).join(''));
  const { stdout, stderr } = await warm.run('snapshot');
  expect(stdout.match(/button "/g)).toHaveLength(30);
  expect(stderr).toContain('the content of 2 more is left out');
  expect(await output(warm, 'snapshot', 'iframe >> nth=31')).toContain('button "b31"');
  expect(await output(warm, 'get', 'count', 'button', '--timeout', '30s')).toBe('32');
});

test('a result comes whole however deep, or is refused at the stated size', async ({ warm }) => {
  await warm.open('<p>here</p>');
  const deep = `${'['.repeat(300)}${']'.repeat(300)}`;
  expect(await output(warm, 'eval', deep)).toBe(deep);
  for (const args of [
    ['eval', '"x".repeat(65e6)'],
    ['run-code', '() => "x".repeat(65e6)'],
  ]) {
    const { code, stderr } = await warm.run(...args);
    expect([code, stderr]).toEqual([3, expect.stringContaining('over the limit of 64 million characters')]);
  }
  expect(await output(warm, 'get', 'text', 'p')).toBe('here');
});

test('a page that floods its console is slowed down, and its errors still arrive', async ({ warm }) => {
  await warm.open('<p>here</p>');
  const flood = 'window.timer = setInterval(() => { for (let at = 0; at < 100; at++) console.log(at) })';
  let notes = await warm.notes('eval', flood);
  await expect
    .poll(async () => (notes += await warm.notes('get', 'text', 'p')), { timeout: 30_000 })
    .toContain('floods');
  await warm.ok(
    'eval',
    `for (let at = 0; at < 300; at++) console.log('late'); console.error('kept'); clearInterval(timer)`,
  );
  const logged = await warm.ok('console');
  expect(logged.split('[log] late').length - 1).toBeLessThan(300);
  expect(logged).toContain('[error] kept');
  await warm.run('expect', 'no-errors', '--clear');
});

test('the server lets go of requests that are no longer listed', async ({ warm, site }) => {
  site.page('', '/data');
  await warm.open('<p>polls</p>');
  // Playwright's half of a real request, announced as ended often enough to push it out.
  const code = `async (page) => {
    const ended = page.waitForEvent('requestfinished');
    await page.evaluate(() => fetch('/data').then((response) => response.text()));
    const request = await ended;
    const held = () => request._connection._objects.has(request._guid);
    const before = held();
    const other = await (await page.reload()).request();
    for (let at = 0; at < 2500; at++) page.context().emit('requestfinished', other);
    await page.title();
    return [before, held()];
  }`;
  expect(await output(warm, 'run-code', code)).toBe('[true,false]');
});
