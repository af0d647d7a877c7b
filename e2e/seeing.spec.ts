import { needs } from './support/browser';
import { expect, test } from './support/fixtures';

const lines = (listing: string): string[] => listing.replace(/^- | \[ref=\w+\]| \[active\]/gm, '').split('\n');
const refOf = (listing: string, name: string): string => new RegExp(`"${name}".*?\\[ref=(\\w+)`).exec(listing)![1]!;
const SHEET = 'position:fixed;inset:0;background:white';
const TALL = '<div style="height:3000px"></div>';

test('--interactive marks what is covered, and nothing that a click reaches', async ({ warm }) => {
  const cases: [string, ...string[]][] = [
    [
      `<button>Under</button><p style="margin-top:200px"><button>Free</button></p>${TALL}<button>Far</button>
        <div style="position:absolute;top:0;width:200px;height:99px"><button style="margin-top:50px">Item</button></div>`,
      ...['button "Under" [covered]', 'button "Free"', 'button "Far"', 'button "Item"'],
    ],
    [
      `<button>Near</button><iframe srcdoc="<button>Framed</button>"></iframe>${TALL}<button>Far</button>
        <div style="${SHEET}"></div><div role=dialog style="position:fixed;top:40%;left:40%;width:20%;height:20%;overflow:auto">
        <button>OK</button>${TALL}<button>End</button></div>`,
      ...['dialog "OK End" [scrollable] [guessed]', 'button "OK"', 'button "End"'],
      ...['button "Near" [covered]', 'button "Framed" [covered]', 'button "Far" [covered]'],
    ],
    [
      `<nav style="position:fixed;inset:0 0 auto;height:80px"></nav><p style="margin-top:500px"><button>Scrolled</button>${TALL}
        <script>scrollTo(0, 480)</script>`,
      'button "Scrolled"',
    ],
    [
      `<label style="position:relative"><input type=checkbox><b style="position:absolute;inset:0"></b>Styled</label>
        <div style="height:20px;overflow:hidden"><p style="height:20px"></p><button>Clipped</button></div><p style="height:99px">Text</p>
        <div style="${SHEET};pointer-events:none"></div>`,
      ...['checkbox "Styled"', 'button "Clipped"'],
    ],
    [
      '<body style="pointer-events:none"><button>Locked</button><p style="pointer-events:auto"><button>Item</button>',
      ...['button "Locked" [covered]', 'button "Item"'],
    ],
  ];
  for (const [html, ...listed] of cases) {
    await warm.open(html);
    expect(lines(await warm.ok('snapshot', '-i'))).toEqual(listed);
  }
});

test('controls that are alike have the text of their rows', async ({ warm }) => {
  const each = (row: (name: string) => string): string => ['Ada', 'Bob'].map(row).join('');
  await warm.open(`<header><a href=/>Home</a> Top</header>
    <ul>${each((name) => `<li>${name} <i class=trash onclick=0 style="display:inline-block;width:9px;height:9px"></i>`)}</ul>
    <table>${each((name) => `<tr><td><a href=/>${name}</a><td>admin<td><button>Edit</button> <button>Copy</button>`)}</table>
    <div>${each((name) => `<span>${name}</span><button>Call</button>`)}</div><footer><a href=/>Home</a> End</footer>`);
  expect(lines(await warm.ok('snapshot', '-i'))).toEqual([
    'link "Home"',
    ...['Ada', 'Bob'].map((name) => `generic "trash" [guessed] [in="${name}"]`),
    ...['Ada', 'Bob'].flatMap((name) => [
      `link "${name}"`,
      `button "Edit" [in="${name} admin"]`,
      `button "Copy" [in="${name} admin"]`,
    ]),
    ...['Ada', 'Bob'].map((name) => `button "Call" [in="${name}"]`),
    'link "Home"',
  ]);
});

test('a snapshot begins with what lies over the whole page', async ({ warm }) => {
  const app = '<main><h1>Shop</h1><button>Buy</button></main>';
  for (const overlay of [
    `<x-error id=x style="${SHEET}"></x-error><script>x.attachShadow({ mode: 'open' }).innerHTML = '<div style="${SHEET}"><pre>Broken</pre></div>'</script>`,
    `<div style="${SHEET}"></div><p style="position:fixed;inset:40%">Broken</p>`,
    `<iframe style="${SHEET};width:100vw;height:100vh" srcdoc="<button>Broken</button>"></iframe>`,
  ]) {
    await warm.open(app + overlay);
    const { stdout, stderr } = await warm.run('snapshot');
    expect(stdout).toMatch(/Broken[^]*Shop/);
    expect(stderr).toContain('lies over the whole page');
    expect(await warm.ok('snapshot', '-i')).toMatch(/^.*Broken.*\n- button "Buy" \[covered\].*$/);
  }
  await warm.open(`<div style="${SHEET};z-index:-1"></div><p hidden>Help</p><div style="${SHEET}">${app}</div>`);
  expect((await warm.run('snapshot')).stderr).toBe('');
  await warm.open(`<dialog id=sure><button>Discard</button></dialog><dialog id=edit><button>Save</button></dialog>
    <script>edit.showModal(); sure.showModal()</script>`);
  expect(lines(await warm.ok('snapshot', '-i'))).toEqual(['button "Discard"']);
});

test('an empty snapshot names the error that the app threw', async ({ warm }) => {
  const thrower = '<script>throw new Error("No config")</script>';
  await warm.open(`<div id=root style="height:100vh"></div>${thrower}`);
  expect((await warm.run('snapshot')).stderr).toContain('threw Error: No config');
  expect((await warm.run('snapshot', '-i')).stderr).toContain('threw Error: No config');
  await warm.open(`<h1>Fine</h1>${thrower}`);
  expect((await warm.run('snapshot')).stderr).toBe('');
  await warm.run('expect', 'no-errors', '--clear');
});

test('a ref works only in the tab that gave it', async ({ warm: box, site }) => {
  const url = site.page('<button>Top</button><iframe srcdoc="<button>Framed</button>"></iframe>');
  await box.ok('navigate', url);
  const first = await box.ok('snapshot');
  await box.ok('tabs', 'new', url);
  const second = await box.ok('snapshot');
  for (const name of ['Top', 'Framed']) {
    expect(await box.fails(3, 'not-found', 'click', refOf(first, name))).toContain('is from tab 0');
    await box.ok('click', refOf(second, name));
  }
  await box.ok('tabs', 'close');
  await box.ok('reload');
  await box.ok('snapshot');
  await box.fails(3, 'not-found', 'click', refOf(second, 'Top'));
});

test('read keeps numbers, terms and formulas as they are drawn', async ({ warm }) => {
  const half = '<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>';
  await warm.open(`<ol reversed><li>Bronze<li hidden>None<li>Silver<li>Gold</ol><hr><ol><li>A<li value=7>B<li>C</ol><hr>
    <dl><dt>Weight<dd>2 kg<div><dt>Colour:<dd>Red<dd>Blue</div><dt>Note<dd><dt>Size<dd>M</dl><p>Half is ${half}.
    <p><span><span style="position:absolute;clip:rect(0 0 0 0)">${half}</span><span aria-hidden=true>21</span></span>
    <p><math><mn>3</mn><mfrac><mrow><msup><mi>x</mi><mn>2</mn></msup><mo>+</mo><mn>1</mn></mrow><msqrt><mi>y</mi></msqrt></mfrac></math>`);
  expect((await warm.ok('read')).split(/\n+/)).toEqual([
    ...['3. Bronze', '2. Silver', '1. Gold', '---', '1. A', '7. B', '8. C', '---'],
    ...['- Weight: 2 kg', '- Colour: Red; Blue', '- Note', '- Size: M', 'Half is 1/2.', '1/2', '3 (x^2 + 1)/(√y)'],
  ]);
});

test('read and find refuse a list of which only a part is drawn', async ({ warm }) => {
  await warm.open(`<h1>Orders</h1><div id=list style="height:200px;overflow:auto"><div id=rows style="height:4000px;position:relative"></div></div>
    <script>(list.onscroll = () => (rows.innerHTML = Array.from({ length: 12 }, (_, at) => at + Math.floor(list.scrollTop / 20))
      .map((row) => '<div style="position:absolute;top:' + row * 20 + 'px">Order ' + row + '</div>').join('')))()</script>`);
  for (const command of [['read'], ['find', 'Order 1']]) {
    expect(await warm.fails(3, 'cannot-tell', ...command)).toContain('--drawn');
    expect(await warm.ok(...command, '--drawn')).toContain('Order 11');
  }
  // Room that stays empty hides nothing.
  await warm.ok('eval', 'list.onscroll = null');
  expect(await warm.ok('find', 'Order 1')).toContain('Order 11');
});

test("the console fills in formats, and a stack shows the app's frames", async ({ warm, site }) => {
  site.page(
    (_, response) => response.end('function each(f) { call(f) } function call(f) { f(); null.x }'),
    '/node_modules/lists/index.js',
  );
  await warm.open(`<script src=/node_modules/lists/index.js></script><script>
    console.log('%cHi %s, %d%%', 'color:red', 'Ada', 7.5, { a: 1 }); function pay() { each(() => {}) } pay()</script>`);
  expect(await warm.ok('console')).toMatch(
    /^\[log\] Hi Ada, 7% \{a: 1\}\n.*TypeError.*\n {4}… 2 frames in lists\n {4}at pay /,
  );
  expect((await warm.json('console'))[1].stack).toHaveLength(4);
  await warm.run('expect', 'no-errors', '--clear');
});

test('vitals count what comes after the browser has stopped keeping shifts', async ({ warm }) => {
  needs('layout-shift');
  await warm.open(`<p id=text style="position:relative;height:400px;background:gray">Text</p><p id=dot style="position:fixed;top:0">.</p><script>
    let shifts = 0;
    new PerformanceObserver((list) => (shifts += list.getEntries().length)).observe({ type: 'layout-shift' });
    const step = () => {
      dot.style.left = dot.style.left === '9px' ? '0' : '9px';
      if (shifts < 155) requestAnimationFrame(step);
      else text.style.top = '300px';
    };
    step()</script>`);
  await expect.poll(async () => (await warm.json('vitals', '--now')).cls, { timeout: 60_000 }).toBeGreaterThan(0.1);
});

test('a ref that no snapshot gave names nothing, also after a list of controls', async ({ warm }) => {
  await warm.open('<h1>Title</h1><p>Text</p><button>Go</button>');
  const last = Number(refOf(await warm.ok('snapshot', '-i'), 'Go').slice(1));
  await warm.fails(3, 'not-found', 'click', `e${last + 2}`);
});
