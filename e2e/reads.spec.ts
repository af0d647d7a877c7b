import { buildSync } from 'esbuild';
import { root } from './support/box';
import { needs, onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

const NOW = ['--timeout', '0'];
const flow = (warm, lines) => warm.ok('run', '-', { input: lines.join('\n') });
const range = (count) => Array.from({ length: count }, (_, at) => at);

test('in-view passes on what a person can see, and says what else stands in the way', async ({ warm }) => {
  const over = (style, inner) =>
    `<div style="position:relative">${inner}<div class=lid style="position:absolute;inset:0;${style}"></div></div>`;
  const frame = (id, style = '') => `<iframe height=50 style="${style}" srcdoc="<b id=${id}>x</b>"></iframe>`;
  await warm.open(`<b id=plain>x</b><b id=untouchable style="pointer-events:none">x</b><b id=inert inert>x</b>
    <span style="opacity:0"><b id=clear>x</b></span><b id=cut style="clip-path:polygon(0 0,0 0,0 0)">x</b>
    <div style="height:0;overflow:hidden"><b id=folded>x</b><b id=escaped style="position:fixed;right:0">x</b></div>
    <div style="height:20px;overflow:auto"><p style="height:99px"></p><b id=scrolled>x</b></div>
    ${over('background:red', '<b id=covered>x</b>')}${over('', '<b id=glazed>x</b>')}
    ${over('background:red;pointer-events:none', '<b id=veiled>x</b>')}${over('background:red', frame('buried'))}
    ${frame('framed')}${frame('ghost', 'opacity:0')}
    <div><template shadowrootmode=open><b id=shadowed>x</b><div style="opacity:0"><slot></slot></div></template><b id=slotted>x</b></div>
    <dialog id=box><b id=asked>x</b></dialog><p id=far style="margin-top:3000px">x</p>`);
  const seen = ['plain', 'untouchable', 'inert', 'escaped', 'glazed', 'framed', 'shadowed'];
  await flow(warm, [...seen.map((id) => `expect in-view '#${id}'`), `expect in-view '#none' --not`]);
  const unseen = {
    clear: 'transparent',
    slotted: 'transparent',
    cut: 'clipped',
    folded: 'clipped by <div>',
    scrolled: 'clipped',
    covered: 'covered by <div class="lid">',
    veiled: 'covered',
    buried: 'in a frame that is covered',
    ghost: 'in a frame that is transparent',
    far: 'outside of the viewport',
  };
  for (const [id, why] of Object.entries(unseen))
    expect(await warm.fails(1, 'check-failed', 'expect', 'in-view', `#${id}`, ...NOW)).toContain(why);
  for (const id of ['clear', 'folded', 'ghost'])
    expect(await warm.fails(1, 'check-failed', 'expect', 'visible', `#${id}`, ...NOW)).toContain(unseen[id]);
  for (const id of ['scrolled', 'far']) expect(await warm.notes('expect', 'visible', `#${id}`)).toBe('');
  await flow(warm, ['eval box.showModal()', `expect in-view '#asked'`]);
  expect(await warm.fails(1, 'check-failed', 'expect', 'in-view', '#plain', ...NOW)).toContain('covered by <dialog');
});

test('text through shadow roots and slots is what innerText gives without them', async ({ warm }) => {
  const samples = [
    '<details><summary>More</summary>Secret <b>plan</b></details><details open><summary>A</summary>B</details>',
    'a<span hidden>b</span> <i style="visibility:hidden">c <b style="visibility:visible">d</b></i>',
    '<div style="content-visibility:hidden">a<b>b</b></div><div hidden=until-found>c</div>d',
    `<p style="text-transform:uppercase">a <b>b</b></p><p style="text-transform:capitalize">it's o<b>ne</b> two-part</p>`,
    'a <br> b<br><br>c<pre>  d\n\n e</pre><div style="white-space:pre-line">f  g \n h</div>',
    '<table><tr><td>a <td> b<tr><td><td>d</table><ul><li>e<li>f</ul>',
    'a<b> b </b> c&nbsp;&nbsp;d <button> e </button>f <img width=5 height=5> g<textarea>h</textarea><style>i{}</style>',
    // Firefox's own innerText leaves out the options.
    ...(onFirefox ? [] : ['<select><option>a<option>b</select>']),
    '<div style="display:flex"><b>c</b><b>d</b></div><div style="display:contents">e</div>f',
  ];
  const shadow = (inside, light = '') => `<div><template shadowrootmode=open>${inside}</template>${light}</div>`;
  const section = (kind, wrap) =>
    `<div id=${kind}>${samples.map((each) => `${wrap(each)}<div>|</div>`).join('')}</div>`;
  await warm.open(
    section('plain', (each) => `<div>${each}</div>`) +
      section('inside', (each) => shadow(each, 'unslotted')) +
      section('slotted', (each) => shadow('<slot>fallback</slot>', each)),
  );
  const native = await warm.json('eval', 'plain.innerText');
  expect(await warm.json('get', 'text', '#inside')).toBe(native);
  expect(await warm.json('get', 'text', '#slotted')).toBe(native);
});

test('nothing is absent from a visible frame that does not answer', async ({ warm, site }) => {
  needs('frame-processes');
  // A synchronous request holds the frame until the test lets go, and costs no processor time.
  const held = [];
  const hold = new URL(site.page((_, response) => held.push(response))).pathname;
  const inner = site
    .page(
      `<p class=spinner>Loading</p><script>onmessage = () => { const x = new XMLHttpRequest(); x.open('GET', '${hold}', false); x.send() }</script>`,
    )
    .replace('127.0.0.1', 'localhost');
  await warm.open(`<iframe id=f src="${inner}"></iframe><iframe srcdoc="<p class=spinner hidden>"></iframe>`);
  await warm.ok('expect', 'count', '.spinner', '2');
  await warm.ok('eval', 'f.contentWindow.postMessage(1, "*")');
  await expect.poll(() => held.length).toBe(1);
  const soon = ['--timeout', '100ms', '--now'];
  for (const check of [['hidden'], ['visible', '--not'], ['count', '1']]) {
    const [name, ...rest] = check;
    expect(await warm.fails(1, 'check-failed', 'expect', name, '.spinner', ...rest, ...soon)).toContain(inner);
  }
  expect(await warm.fails(3, 'timeout', 'get', 'count', '.spinner', ...soon)).toContain(inner);
  await warm.ok('eval', 'f.hidden = true', '--now');
  await warm.ok('expect', 'hidden', '.spinner', '--now');
  held[0].end();
});

test('several matches that stay are refused without the wait, and ones that go are waited for', async ({ warm }) => {
  await warm.open(`<p>a</p><p>b</p><i>old</i><button onclick="const old = document.querySelector('i');
    old.after(old.cloneNode(true)); setTimeout(() => old.remove(), 700)">Go</button>`);
  await warm.fails(3, 'ambiguous', 'expect', 'visible', 'p', '--timeout', '60m');
  await warm.fails(3, 'ambiguous', 'expect', 'text', 'p', 'a', '--timeout', '60m');
  await flow(warm, ['click button', 'expect visible i']);
});

test('a column is named by all the headers above it', async ({ warm }) => {
  await warm.open(`<table id=deep><thead><tr><th rowspan=3>Shop<th colspan=3>Sales<tr><th colspan=2>Spring<th rowspan=2>Rest
      <tr><th>May<th>June<tbody><tr><th rowspan=0>North<td>1<td>2<td>3<tr><td colspan=2>4<td>5</table>
    <table id=corner><tr><td><th>A<tr><th scope=row>x<td><table><tr><td>1</table></table>
    <table id=pairs><tr><th>Name<td><span><template shadowrootmode=open>Ada</template></span><tr><th>Age<td>36</table>
    <div id=aria role=grid><div role=row><b role=columnheader aria-rowspan=2>Shop</b><b role=columnheader aria-colspan=2>Sales</b></div>
      <div role=row><b role=columnheader>May</b><b role=columnheader>June</b></div>
      <div role=row style="display:contents"><b role=rowheader>North</b><b role=gridcell aria-colindex=3>2</b></div></div>`);
  expect(await warm.json('get', 'table', '#deep')).toEqual([
    { Shop: 'North', 'Sales Spring May': '1', 'Sales Spring June': '2', 'Sales Rest': '3' },
    { Shop: 'North', 'Sales Spring May': '4', 'Sales Spring June': '4', 'Sales Rest': '5' },
  ]);
  expect(await warm.json('get', 'table', '#corner')).toEqual([{ 1: 'x', A: '1' }]);
  expect(await warm.json('get', 'table', '#pairs')).toEqual([
    { 1: 'Name', 2: 'Ada' },
    { 1: 'Age', 2: '36' },
  ]);
  expect(await warm.json('get', 'table', '#aria')).toEqual([{ Shop: 'North', 'Sales May': '', 'Sales June': '2' }]);
});

const ROWS = 60;
const windowed = (paint, wrap = 'draw') => `<script>
  const draw = () => { const first = Math.min(${ROWS - 12}, pane.scrollTop / 20 | 0); const ids = Array.from({ length: 12 }, (_, at) => first + at); ${paint} };
  draw(); pane.onscroll = ${wrap}</script>`;
const ariaGrid = (numbered, text = 'id', wrap = undefined) =>
  `<div id=g role=grid ${numbered ? `aria-rowcount=${ROWS + 1}` : ''}><div role=row><b role=columnheader>Id</b></div>
    <div id=pane style="height:200px;overflow:auto"><div id=rows style="height:${ROWS * 20}px;position:relative"></div></div></div>` +
  windowed(
    `rows.innerHTML = ids.map((id) => '<div role=row ' + (${numbered} ? 'aria-rowindex=' + (id + 2) : '') + ' style="position:absolute;height:20px;top:' + id * 20 + 'px"><b role=gridcell>' + (${text}) + '</b></div>').join('')`,
    wrap,
  );
const GRIDS = {
  'numbered rows': ariaGrid(true),
  'rows without numbers': ariaGrid(false),
  'a late redraw': ariaGrid(false, 'id', '() => { clearTimeout(window.timer); timer = setTimeout(draw, 120) }'),
  'rows that load by request': ariaGrid(
    true,
    `id < (window.loaded ?? 12) ? id : 'Loading'`,
    `() => { draw(); const upTo = pane.scrollTop / 20 + 12; fetch('/wait/100').then(() => { window.loaded = Math.max(window.loaded ?? 0, upTo); draw() }) }`,
  ),
  'spacer rows in a pane around the table':
    `<div id=pane style="height:200px;overflow:auto;overflow-anchor:none"><table id=g cellspacing=0 cellpadding=0><thead style="position:sticky;top:0"><tr><th>Id<tbody id=rows></table></div>` +
    windowed(
      `rows.innerHTML = '<tr style="height:' + first * 20 + 'px"></tr>' + ids.map((id) => '<tr style="height:20px"><td>' + id).join('') + '<tr><td style="height:' + (${ROWS - 12} - first) * 20 + 'px">'`,
    ),
  'more rows at the end': `<div id=pane style="height:200px;overflow:auto"><table id=g><thead><tr><th>Id<tbody id=rows></table></div><script>
    const more = () => { for (let at = 0; at < 20; at++) rows.insertRow().insertCell().textContent = rows.rows.length - 1 }; more();
    let loading; pane.onscroll = async () => { if (loading || rows.rows.length >= ${ROWS} || pane.scrollTop + 205 < pane.scrollHeight) return;
      loading = true; await fetch('/wait/100'); more(); loading = false }</script>`,
};

for (const [kind, html] of Object.entries(GRIDS)) {
  test(`get table reads all of a grid with ${kind}, and scrolls back`, async ({ warm }) => {
    await warm.open(html);
    await warm.ok('eval', 'pane.scrollTop = 100; new Promise((resolve) => setTimeout(resolve, 200))');
    expect(await warm.json('get', 'table', '#g')).toEqual(range(ROWS).map((id) => ({ Id: String(id) })));
    expect((await warm.ok('get', 'text', '#g')).trim().split(/\s+/)).toEqual(['Id', ...range(ROWS).map(String)]);
    expect(await warm.json('eval', 'pane.scrollTop')).toBe(100);
  });
}

test('a part of a grid is not passed off as all of it', async ({ warm }) => {
  await warm.open(`${ariaGrid(false)}<table id=paged aria-rowcount=50><tr><th>Id<tr><td>1</table>
    <div id=long style="height:50px;overflow:auto">${'<p>Line</p>'.repeat(40)}</div>`);
  expect(await warm.json('get', 'table', '#g', '--drawn')).toHaveLength(12);
  expect(await warm.fails(3, 'not-actionable', 'get', 'table', '#paged')).toMatch(/50 rows.*--drawn/);
  expect(await warm.json('get', 'table', '#paged', '--drawn')).toEqual([{ Id: '1' }]);
  for (const list of ['#g', '#rows']) expect(await warm.ok('get', 'text', list)).toContain('59');
  expect(await warm.fails(3, 'cannot-tell', 'get', 'text', '#paged')).toContain('--drawn');
  await warm.fails(1, 'check-failed', 'expect', 'text', '#g', '59', '--not', ...NOW);
  expect(await warm.notes('get', 'text', '#long')).toBe('');
});

test('get table reads columns that are drawn only in view and have no numbers', async ({ warm }) => {
  await warm.open(`<div id=g role=grid style="width:300px;overflow:auto"><div id=rows style="width:1200px"></div></div><script>
    const cells = (role, name) => [0, 1, 2, 3].map((at) => Math.min(8, g.scrollLeft / 100 | 0) + at)
      .map((at) => '<b role=' + role + ' style="position:absolute;width:100px;left:' + at * 100 + 'px">' + name + at + '</b>').join('');
    (g.onscroll = () => rows.innerHTML = [cells('columnheader', 'c'), cells('gridcell', 'v')]
      .map((row) => '<div role=row style="position:relative;height:20px">' + row + '</div>').join(''))()</script>`);
  expect(await warm.json('get', 'table', '#g')).toEqual([
    Object.fromEntries(range(12).map((at) => [`c${at}`, `v${at}`])),
  ]);
});

test("get table reads every row and column of MUI's DataGrid, and refuses one page of it", async ({ warm, site }) => {
  const contents = `import { createElement as h } from 'react'; import { createRoot } from 'react-dom/client'; import { DataGrid } from '@mui/x-data-grid';
    const columns = Array.from({ length: 10 }, (_, at) => ({ field: 'c' + at, width: 150, valueGetter: (_, row) => row.id + '.' + at }));
    const grid = (id, length, more) => h('div', { id, style: { height: 500, width: 700 } }, h(DataGrid, { columns, rows: Array.from({ length }, (_, id) => ({ id })), ...more }));
    createRoot(document.getElementById('app')).render(h('div', null, grid('all', 50),
      grid('paged', 30, { pageSizeOptions: [5], initialState: { pagination: { paginationModel: { pageSize: 5 } } } })));`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: root },
    bundle: true,
    write: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  await warm.open(
    `<!doctype html><div id=app></div><script src="${site.page(outputFiles[0].text, '/grid.js')}"></script>`,
  );
  await warm.ok('expect', 'text', '#all', '0.0', '--timeout', '30s');
  expect(await warm.json('get', 'table', '#all')).toEqual(
    range(50).map((row) => Object.fromEntries(range(10).map((at) => [`c${at}`, `${row}.${at}`]))),
  );
  expect(await warm.fails(3, 'not-actionable', 'get', 'table', '#paged [role=grid]')).toContain('31 rows');
});

test('text that the browser skips while it is off screen is read whole', async ({ warm }) => {
  await warm.open(`<style>section { content-visibility: auto }</style><main><h1>Top</h1><div style="height: 9000px"></div>
    <section id=bare>Bare words</section><section><p id=inner>Far <b>down</b></p><p hidden>Not this</p></section></main>`);
  expect(await warm.ok('get', 'text', '#bare')).toBe('Bare words');
  expect(await warm.ok('get', 'text', '#inner')).toBe('Far down');
  expect(await warm.ok('get', 'text', 'main')).toBe('Top\nBare words\n\nFar down');
});
