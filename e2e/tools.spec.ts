import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './support/box';
import { needs, onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

const PAGE = `<title>Tools</title>
  <button id=pay style="position:fixed;left:0;top:0;width:80px;height:40px">Pay</button>
  <p style="margin-top:60px"><input id=who value=Ada><input id=tick type=checkbox><input id=file type=file>
  <select id=size><option>a<option>b</select><button id=ask onclick="log.push(confirm())">Ask</button>
  <ul><li>One<li>Two</ul><b draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'dragged')">From</b>
  <i ondragover="return false" ondrop="log.push(event.dataTransfer.getData('text/plain')); this.append('!'); return false">To</i>
  <p style="height:3000px"><script>
    const log = [];
    for (const type of ['mouseenter', 'mousedown', 'mouseup'])
      pay.addEventListener(type, (event) => log.push(type === 'mouseenter' ? 'over' : type.slice(5) + event.x));
    // Playwright draws highlights and video overlays in an element of its own.
    const overlay = () => document.querySelector('x-pw-glass');
    let drawn = false;
    new MutationObserver(() => (drawn ||= Boolean(overlay()))).observe(document.documentElement, { childList: true });
    const fetched = () => fetch('/api').then((response) => response.text(), () => 'offline');
    console.log('hi');
  </script>`;

const is = (expression, value) => `expect js "(async () => String(await (${expression})) === '${value}')()"`;
const logged = (events) => is('log', events);
const startsWith = (signature, encoding = 'latin1') => ({
  check: ({ path }) => expect(readFileSync(path).subarray(0, 4).toString(encoding)).toBe(signature),
});
const [ZIP, WEBM] = [startsWith('PK\x03\x04'), startsWith('1a45dfa3', 'hex')];

interface Case {
  /** The lines of a flow, which begins in a new tab on PAGE. */
  steps: string[];
  /** What the tool's last step gives. */
  result?: unknown;
  /** Looks at the result of the flow's last step. */
  check?(result): void;
  /** Arguments for which the tool's check must fail. */
  failsFor?: string[];
  /** Undoes what would outlast the tab. */
  undo?: string;
  /** Saving or loading a state visits each origin that its context has seen, and the shared one has seen many. */
  ownContext?: boolean;
}

function storeCases(store, contents): Record<string, Case> {
  const filled = [`${store}-clear`, `${store}-set a 007`, `${store}-set b 2`];
  const cases = {
    set: { steps: [...filled, is(contents, 'a=007,b=2')] },
    get: { steps: [...filled, `${store}-get a`], result: '007' },
    list: {
      steps: [...filled, `${store}-list`],
      check: (list) => expect(list.map(({ name, value }) => `${name}=${value}`).sort()).toEqual(['a=007', 'b=2']),
    },
    delete: { steps: [...filled, `${store}-delete a`, is(contents, 'b=2')] },
    clear: { steps: [...filled, `${store}-clear`, is(contents, '')] },
  };
  return Object.fromEntries(
    Object.entries(cases).map(([verb, each]) => [`${store}-${verb}`, { ...each, undo: `${store}-clear` }]),
  );
}

const entriesOf = (area) => `Object.entries(${area}).map((entry) => entry.join('=')).sort()`;
const FIELDS = [
  { name: 'Who', target: '#who', type: 'textbox', value: 'Bo' },
  { name: 'Tick', target: '#tick', type: 'checkbox', value: 'true' },
];

const TOOLS: Record<string, Case> = {
  navigate: { steps: ['navigate /other', 'expect title Other'] },
  'navigate-back': { steps: ['navigate /other', 'navigate-back', 'expect title Tools'] },
  tabs: {
    steps: ['tabs list'],
    result: expect.arrayContaining([expect.objectContaining({ title: 'Tools', current: true })]),
  },
  'wait-for': {
    steps: [`eval "void setTimeout(() => (pay.textContent = 'Paid'), 300)"`, 'wait-for --text Paid', 'get text #pay'],
    check: (text) => expect(text).toBe('Paid'),
  },
  resize: { steps: ['resize 800 600', is('[innerWidth, innerHeight]', '800,600')] },
  'emulate-media': {
    steps: ['emulate-media --color-scheme dark', is("matchMedia('(prefers-color-scheme: dark)').matches", true)],
    undo: 'emulate-media --color-scheme light',
  },

  click: { steps: ['click "#pay"', logged('over,down40,up40')] },
  hover: { steps: ['hover #pay', logged('over')] },
  drag: { steps: ['drag b i', logged('dragged')] },
  drop: { steps: [`drop i --data '{"text/plain":"dropped"}'`, logged('dropped')] },
  'handle-dialog': { steps: ['click #ask', 'handle-dialog true', logged(true)] },
  type: { steps: ['type #who Bo', is('who.value', 'Bo')] },
  'press-key': { steps: ['focus #tick', 'press-key Space', is('tick.checked', true)] },
  'fill-form': { steps: [`fill-form '${JSON.stringify(FIELDS)}'`, is('[who.value, tick.checked]', 'Bo,true')] },
  'select-option': { steps: ['select-option #size b', is('size.value', 'b')] },
  'file-upload': { steps: ['click #file', 'file-upload upload.txt', is('file.files[0].text()', 'sent')] },
  'mouse-move-xy': { steps: ['mouse-move-xy 15 15', logged('over')] },
  'mouse-down': { steps: ['mouse-move-xy 15 15', 'mouse-down', logged('over,down15')] },
  'mouse-up': { steps: ['mouse-move-xy 15 15', 'mouse-down', 'mouse-up', logged('over,down15,up15')] },
  'mouse-click-xy': { steps: ['mouse-click-xy 15 15', logged('over,down15,up15')] },
  'mouse-drag-xy': { steps: ['mouse-drag-xy 15 15 30 20', logged('over,down15,up30')] },
  'mouse-wheel': { steps: ['mouse-wheel --delta-y 50', is('scrollY', 50)] },

  'verify-value': { steps: ['verify-value textbox Who #who Ada'], failsFor: ['textbox', 'Who', '#who', 'Bo'] },
  'verify-element-visible': { steps: ['verify-element-visible button Pay'], failsFor: ['link', 'Pay'] },
  'verify-text-visible': { steps: ['verify-text-visible Two'], failsFor: ['Three'] },
  'verify-list-visible': { steps: ['verify-list-visible List ul One Two'], failsFor: ['List', 'ul', 'Three'] },

  snapshot: { steps: ['snapshot'], result: { snapshot: expect.stringContaining('button "Pay"') } },
  find: { steps: ['find --text Two'], result: { snapshot: expect.stringContaining('Two') } },
  evaluate: { steps: ["evaluate '() => [document.title, 1]'"], result: ['Tools', 1] },
  'run-code-unsafe': { steps: ["run-code-unsafe '(page) => page.title()'"], result: 'Tools' },
  'generate-locator': { steps: ['generate-locator #pay'], result: "getByRole('button', { name: 'Pay' })" },
  'console-messages': {
    steps: ['console-messages'],
    result: expect.arrayContaining([expect.objectContaining({ text: 'hi' })]),
  },
  'get-config': { steps: ['get-config'], result: { timeouts: { settle: 0, idle: 0 } } },
  highlight: { steps: [is('overlay()', null), 'highlight #pay', is('drawn', true)] },
  'hide-highlight': { steps: ['highlight #pay', is('drawn', true), 'hide-highlight', is('overlay()', null)] },

  'network-requests': {
    steps: ['eval fetched()', 'network-requests'],
    result: expect.arrayContaining([expect.objectContaining({ url: expect.stringMatching(/\/api$/), status: 200 })]),
  },
  'network-request': {
    steps: [
      'eval fetched()',
      'LIST = network-requests --json',
      'INDEX = eval "${LIST}.findLast(({ url }) => url.endsWith(\'/api\')).index"',
      'network-request ${INDEX}',
    ],
    result: { url: expect.stringMatching(/\/api$/), status: 200 },
  },
  route: { steps: ["route '**/api' --body mocked", is('fetched()', 'mocked')], undo: 'unroute' },
  'route-list': {
    steps: ["route '**/api' --status 500", 'route-list'],
    result: [{ pattern: '**/api' }],
    undo: 'unroute',
  },
  unroute: { steps: ['route /api --body mocked', 'unroute', is('fetched()', 'real')], undo: 'unroute' },
  'network-state-set': {
    steps: [
      'network-state-set offline',
      is('fetched()', 'offline'),
      'network-state-set online',
      is('fetched()', 'real'),
    ],
    undo: 'network-state-set online',
  },

  ...storeCases('cookie', "document.cookie.split('; ').sort()"),
  ...storeCases('localstorage', entriesOf('localStorage')),
  ...storeCases('sessionstorage', entriesOf('sessionStorage')),
  'storage-state': {
    ownContext: true,
    steps: ['cookie-set kept 1', 'storage-state'],
    check: ({ path }) =>
      expect(JSON.parse(readFileSync(path, 'utf8')).cookies).toContainEqual(expect.objectContaining({ name: 'kept' })),
    undo: 'cookie-clear',
  },
  'set-storage-state': {
    ownContext: true,
    steps: [
      'cookie-clear',
      'cookie-set kept 1',
      'FILE = storage-state',
      'cookie-clear',
      'set-storage-state ${FILE}',
      is('document.cookie', 'kept=1'),
    ],
    undo: 'cookie-clear',
  },

  'take-screenshot': { steps: ['take-screenshot'], ...startsWith('\x89PNG') },
  'pdf-save': { steps: ['pdf-save'], ...startsWith('%PDF') },
  'start-tracing': { steps: ['start-tracing', 'trace stop'], ...ZIP, undo: 'trace stop' },
  'stop-tracing': { steps: ['trace start', 'stop-tracing'], ...ZIP, undo: 'trace stop' },
  'start-video': { steps: ['start-video', 'video stop'], ...WEBM, undo: 'video stop' },
  'stop-video': { steps: ['video start', 'stop-video'], ...WEBM, undo: 'video stop' },
  'video-chapter': { steps: [is('drawn', false), 'video-chapter One --duration 10', is('drawn', true)] },
  'video-show-actions': { steps: ['video-show-actions --duration 10', 'hover #pay', is('drawn', true)] },
  'video-hide-actions': {
    steps: ['video-show-actions --duration 10', 'video-hide-actions', 'hover #pay', is('drawn', false)],
  },
  'start-recording': {
    steps: ['start-recording', 'click #tick', 'click #pay', 'stop-recording'],
    check: ({ text }) => expect(text).toContain('.check()'),
    undo: 'stop-recording',
  },
  'stop-recording': {
    steps: ['start-recording', 'navigate /other', 'stop-recording'],
    result: { text: expect.stringContaining('/other') },
    undo: 'stop-recording',
  },
};

// annotate waits for a person to draw; resume waits for a paused script.
const NEED_A_PERSON = ['annotate', 'resume'];

test('each tool of the catalog has a test', () => {
  const { tools } = JSON.parse(readFileSync(join(root, 'src/config/catalog.generated.json'), 'utf8'));
  const longNames = tools.map(({ name }) => name.replace('browser_', '').replaceAll('_', '-'));
  expect([...Object.keys(TOOLS), 'close', ...NEED_A_PERSON].sort()).toEqual(longNames.sort());
});

for (const [name, { steps, result, check, failsFor, undo, ownContext }] of Object.entries(TOOLS)) {
  test(`the tool ${name}`, async ({ warm, site }) => {
    site.page(PAGE, '/tools');
    site.page('<title>Other</title>', '/other');
    site.page('real', '/api');
    warm.write('upload.txt', 'sent');
    const at = steps.findLastIndex((step) => step.split(' ')[0] === name);
    expect(at, 'the steps call the tool').not.toBe(-1);
    try {
      const ran = await warm.json('run', '-', '--base-url', site.url, {
        input: [`tabs new /tools --isolated-context ${ownContext ? name : 'default'}`, ...steps].join('\n'),
      });
      const given = ran.steps[at + 1].result;
      if (result !== undefined) expect({ given }).toMatchObject({ given: result });
      check?.(ran.steps.at(-1).result);
      if (failsFor) await warm.fails(1, 'check-failed', name, ...failsFor, '--timeout', '200ms');
    } finally {
      // This fails where the steps have undone it themselves.
      if (undo) await warm.run(...undo.split(' '));
      await warm.ok('tabs', 'close');
    }
  });
}

test('the tool close', async ({ box }) => {
  await box.ok('navigate', 'about:blank');
  await box.ok('close');
  await box.expectNothingLeft();
});

test("call takes a tool's MCP name and form", async ({ warm }) => {
  await warm.ok('tabs', 'new');
  await warm.ok('call', 'browser_resize', '-', { input: '{"width":640,"height":480}' });
  expect(await warm.json('call', 'browser_evaluate', '{"function":"innerWidth"}')).toBe(640);
  await warm.fails(2, 'usage', 'call', 'browser_resize', '{"width":"wide"}');
  await warm.ok('tabs', 'close');
  const listed = (await warm.json('tools')).map(({ command }) => command);
  expect(listed).toEqual(expect.arrayContaining(Object.keys(TOOLS)));
});

test("a page's WebMCP tools are listed and can be called", async ({ box, site }) => {
  needs('webmcp');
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
  test.skip(onFirefox, "the flags are Chromium's");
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
