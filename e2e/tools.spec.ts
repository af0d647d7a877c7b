import { readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';

// annotate waits for a person to draw; resume waits for a paused script.
const NEED_A_PERSON = ['annotate', 'resume'];

test('every tool that can run unattended works under its long name', async ({ box, site }) => {
  const url =
    site.page(`<title>Tools</title><button id=b onclick="log.push('click')" onmouseenter="log.push('over')">Pay</button><input id=name><input id=tick type=checkbox>
    <select><option>a<option>b</select><ul><li>One<li>Two</ul><input id=file type=file><button id=ask onclick="log.push(confirm())">Ask</button>
    <b draggable=true>From</b> <i ondragover="event.preventDefault()" ondrop="log.push('drop'); return false">To</i><p style="height:3000px"><script>const log = []; console.log('hi')</script>`);
  const used = new Set();
  const tool = (...args) => (used.add(args[0]), box.json(...args));
  const page = (source) => box.json('eval', source);
  const logged = () => page('log.splice(0)');
  await tool('navigate', `${url}?first`);
  await tool('navigate', url);
  expect(await tool('navigate-back')).toMatchObject({ url: `${url}?first` });
  await tool('resize', '800', '600');
  await tool('emulate-media', '--color-scheme', 'dark');
  expect(await tool('evaluate', '() => [innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]')).toEqual([
    800,
    true,
  ]);
  await tool('hover', '#b');
  await tool('click', '#b', '--element', 'the button');
  await tool('drag', 'b', 'i');
  await tool('drop', 'i', '--data', '{"text/plain":"x"}');
  await box.ok('click', '#ask');
  await tool('handle-dialog', 'true');
  expect(await logged()).toEqual(['over', 'click', 'drop', 'drop', true]);
  await tool('mouse-move-xy', '15', '15');
  await tool('mouse-down');
  await tool('mouse-up');
  await tool('mouse-click-xy', '15', '15');
  await tool('mouse-drag-xy', '15', '15', '18', '16');
  expect(await logged()).toEqual(['over', 'click', 'click', 'click']);
  await tool(
    'fill-form',
    JSON.stringify([
      { name: 'N', target: '#name', type: 'textbox', value: 'x' },
      { name: 'T', target: '#tick', type: 'checkbox', value: 'true' },
    ]),
  );
  await tool('type', '#name', 'Ad');
  await tool('press-key', 'a');
  await tool('select-option', 'select', 'b');
  await box.ok('click', '#file');
  await tool('file-upload', box.write('up.txt', 'x'));
  await tool('mouse-wheel', '--delta-y', '50');
  expect(await page('[tick.checked, document.querySelector("select").value, file.files[0].name, scrollY]')).toEqual([
    true,
    'b',
    'up.txt',
    50,
  ]);
  await tool('verify-value', 'textbox', 'Name', '#name', 'Ada');
  await tool('verify-element-visible', 'button', 'Pay');
  await tool('verify-text-visible', 'Two');
  await tool('verify-list-visible', 'List', 'ul', 'One', 'Two');
  await box.fails(1, 'check-failed', 'verify-text-visible', 'Three', '--timeout', '500ms');
  await tool('wait-for', '--text', 'One');
  expect((await tool('snapshot')).snapshot).toContain('button "Pay"');
  expect((await tool('find', '--text', 'Two')).snapshot).toContain('Two');
  expect(await tool('generate-locator', '#b')).toBe("getByRole('button', { name: 'Pay' })");
  await tool('highlight', '#b');
  await tool('hide-highlight');
  expect(await tool('run-code-unsafe', '(page) => page.title()')).toBe('Tools');
  expect(await tool('console-messages')).toMatchObject([{ text: 'hi' }]);
  const [{ index }] = await tool('network-requests');
  expect(await tool('network-request', String(index))).toMatchObject({ status: 200 });
  expect(await tool('tabs', 'list')).toHaveLength(1);
  expect(await tool('get-config')).toMatchObject({ timeouts: { settle: 0, idle: 0 } });
  await tool('route', '**/mock', '--body', 'mocked', '--status', '200');
  expect(await tool('route-list')).toMatchObject([{ pattern: '**/mock' }]);
  const fetched = () => page('fetch("/mock").then((response) => response.text(), () => "offline")');
  expect(await fetched()).toBe('mocked');
  await tool('unroute');
  await tool('network-state-set', 'offline');
  expect(await fetched()).toBe('offline');
  await tool('network-state-set', 'online');
  for (const store of ['cookie', 'localstorage', 'sessionstorage']) {
    for (const key of ['a', 'b']) await tool(`${store}-set`, key, '007');
    expect(await tool(`${store}-get`, 'a')).toBe('007');
    await tool(`${store}-delete`, 'a');
    await box.fails(3, 'not-found', `${store}-get`, 'a');
    expect(await tool(`${store}-list`)).toMatchObject([{ name: 'b', value: '007' }]);
    await tool(`${store}-clear`);
    expect(await tool(`${store}-list`)).toEqual([]);
  }
  await tool('set-storage-state', (await tool('storage-state')).path);
  await tool('start-tracing');
  await tool('start-video');
  await tool('video-chapter', 'One', '--duration', '10');
  await tool('video-show-actions');
  await tool('video-hide-actions');
  for (const name of ['stop-video', 'stop-tracing', 'take-screenshot', 'pdf-save'])
    expect((await tool(name)).bytes).toBeGreaterThan(100);
  await tool('start-recording');
  expect(await tool('stop-recording')).toHaveProperty('text');
  await box.ok('call', 'browser_resize', '-', { input: '{"width":640,"height":480}' });
  expect(await box.json('call', 'browser_evaluate', '{"function":"innerWidth"}')).toBe(640);
  await box.fails(2, 'usage', 'call', 'browser_resize', '{"width":"wide"}');
  await tool('close');
  expect(
    (await box.json('tools'))
      .map(({ command }) => command)
      .filter((name) => !used.has(name))
      .sort(),
  ).toEqual(NEED_A_PERSON);
});

test("a page's WebMCP tools are listed and can be called", async ({ box, site }) => {
  await box.ok(
    'navigate',
    site.page(
      `<script>(document.modelContext ?? navigator.modelContext)?.registerTool({ name: 'add', description: 'Adds', inputSchema: { type: 'object' }, execute: ({ a, b }) => ({ content: [{ type: 'text', text: String(a + b) }] }) })</script>`,
    ),
  );
  test.skip(
    (await box.ok('eval', '"modelContext" in document || "modelContext" in navigator')) === 'false',
    'this browser has no WebMCP',
  );
  expect(await box.ok('tools')).toContain('call webmcp_add');
  expect(await box.ok('call', 'webmcp_add', '{"a":2,"b":3}')).toBe('5');
});

test("our browser flags keep Playwright's own features, and WebGL", async ({ warm }) => {
  test.skip(process.platform !== 'linux', 'reads /proc');
  const words = readFileSync(`/proc/${(await warm.json('status')).browserPid}/cmdline`, 'utf8').split(/[\0 ]/);
  for (const flag of ['--enable-features=', '--disable-features=']) {
    const [theirs, ours] = words
      .filter((word) => word.startsWith(flag))
      .slice(-2)
      .map((word) => word.slice(flag.length).split(','));
    expect(ours).toEqual(expect.arrayContaining(theirs));
  }
  expect(await warm.ok('eval', 'Boolean(document.createElement("canvas").getContext("webgl"))')).toBe('true');
});

test('a tool that would have no effect fails, with no stack trace', async ({ warm, site }) => {
  await warm.ok('navigate', 'about:blank');
  expect(await warm.fails(3, 'tool-error', 'localstorage-set', 'a', '1')).not.toMatch(/\n\s+at |callTool/);
  await warm.open('<p>');
  await warm.fails(3, 'tool-error', 'cookie-set', 'dropped', '1', '--same-site', 'None');
  await warm.fails(3, 'not-actionable', 'mouse-click-xy', '99999', '1');
  await warm.ok('route', '/mock', '--body', 'mocked');
  expect(await warm.ok('eval', `fetch('${site.url}/mock').then((response) => response.text())`)).toBe('mocked');
  await warm.ok('unroute', '--pattern', '/mock');
});
