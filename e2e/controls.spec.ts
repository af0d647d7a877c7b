import { expect, test } from './support/fixtures';
import { replay } from './support/replay';
import { Site } from './support/site';

const refOf = (listing: string, name: string): string => new RegExp(`"${name}".*?\\[ref=(\\w+)`).exec(listing)![1]!;
const withoutRefs = (listing: string): string[] => listing.replace(/^- | \[ref=\w+\]| \[active\]/gm, '').split('\n');
const on = (id: string, handler = '() => {}', type = 'click'): string =>
  `<script>document.getElementById('${id}').addEventListener('${type}', ${handler})</script>`;
const ICON = 'display:inline-block;width:16px;height:16px';

/** Markup, and the lines that it gives. */
const KINDS: [string, ...string[]][] = [
  ['<h1>Title</h1><p>Only prose</p>'],
  [`<span id=a>Listener</span>${on('a')}`, 'generic "Listener"'],
  ['<div style="cursor:pointer"><b>Pointer</b> <i>card</i></div>', 'generic "Pointer card"'],
  ['<div tabindex=0>Tile</div><div draggable=true>Drag</div>', 'generic "Tile"', 'generic "Drag"'],
  ['<div contenteditable aria-label=Note><p>Draft</p></div>', 'textbox "Note": Draft'],
  ['<details><summary>More</summary><button>Folded</button></details>', 'button "More"'],
  ['<a href=/x><div><h3>Nested</h3><p>name</p></div></a>', 'link "Nested name"'],
  [`<ul id=b><li>One<li>Two</ul>${on('b')}`, 'listitem "One"', 'listitem "Two"'],
  [
    `<div id=c><div>Red</div><div>Blue</div></div>${on('c', '(e) => pick(e.target)')}`,
    'generic "Red"',
    'generic "Blue"',
  ],
  [`<div id=d><div>One</div><div>card</div></div>${on('d')}`, 'generic "One card"'],
  [
    `<div class=chip>Chip</div><div class=menu>Menu</div><script>
      document.addEventListener('click', (e) => { if (!e.target.closest('.chip')) return; });
      document.addEventListener('click', (e) => { if (!e.target.closest('.menu')) void 0; })</script>`,
    'generic "Chip"',
  ],
  [`<div id=e>Removed</div>${on('e', 'Object')}<script>e.removeEventListener('click', Object)</script>`],
  ['<div onclick="event.stopPropagation()">Only stops</div>'],
  [
    `<div id=f>Mail <span class="icon-trash" style=${ICON} onclick=0></span></div>${on('f')}`,
    'generic "Mail"',
    'generic "trash" [guessed]',
  ],
  ['<div style="cursor:pointer"><button>Wrapped</button></div>', 'button "Wrapped"'],
  [
    `<button><i class="fa fa-search"></i></button><span onclick=0><svg width=9 height=9><title>Close</title></svg></span>
      <span onclick=0 title=Star style=${ICON}></span><button id=zoomIn></button>`,
    ...['button "search" [guessed]', 'generic "Close" [guessed]', 'generic "Star"', 'button "zoom in" [guessed]'],
  ],
  ['<button style="width:0;padding:0;border:0;overflow:hidden">Copy</button>', 'button "Copy" [no-size]'],
  [`<i class=swatch onclick=0 style=${ICON};background:blue></i>`, 'generic "swatch" [color=#0000ff] [guessed]'],
  [
    '<style>.row button { visibility: hidden } .row:hover .edit { visibility: visible }</style><p class=row><button class=edit>Edit</button><button>Never</button></p>',
    'button "Edit" [on-hover]',
  ],
  ['<div id=terms style="height:30px;overflow:auto"><p>A<p>B<p>C</div>', 'generic "terms" [scrollable] [guessed]'],
  ['<label><input type=checkbox hidden checked>Styled</label>', 'checkbox "Styled" [checked]'],
  [
    '<label><span style="position:absolute;clip:rect(0 0 0 0)"><input type=radio></span>Clipped</label>',
    'radio "Clipped"',
  ],
  [
    '<style>h2 a { opacity: 0; pointer-events: none } h2:hover a { opacity: 1; pointer-events: auto }</style><h2><a href=#a>Anchor</a></h2>',
    'link "Anchor" [on-hover]',
  ],
  ['<nav style="translate:-300px"><button>Drawer</button></nav>', 'button "Drawer" [off-page]'],
  ['<button tabindex=-1 style="position:absolute;clip:rect(0 0 0 0)">Dismiss</button>'],
  ['<label style="cursor:pointer"><input type=radio>Plain</label>', 'radio "Plain"'],
  ['<p><span>City</span><input value="a [ref=x"></p>', 'textbox "City" [guessed]: "a [ref=x"'],
  ['<select aria-label=Size><option>S<option selected>M</select>', 'combobox "Size" [options="S", "M"]: M'],
  [
    '<button disabled>Off</button><button hidden>Gone</button><p inert><button>Inert</button></p>',
    'button "Off" [disabled]',
  ],
  [
    `<div id=g></div><script>g.attachShadow({ mode: 'open' }).innerHTML = '<p>Prose</p><span>Shadow</span>';
      g.shadowRoot.lastChild.addEventListener('pointerdown', () => {})</script>`,
    'generic "Shadow"',
  ],
];

test('--interactive lists each kind of control by name, and nothing else', async ({ warm }) => {
  await warm.open(
    `<div id=root>${KINDS.map(([markup]) => `<section>${markup}</section>`).join('')}</div>${on('root', '(e) => dispatch(e.target)')}`,
  );
  expect(withoutRefs(await warm.ok('snapshot', '-i'))).toEqual(KINDS.flatMap(([, ...lines]) => lines));
  expect(withoutRefs(await warm.ok('snapshot', '-i', '#b'))).toEqual(['listitem "One"', 'listitem "Two"']);
  await warm.open(
    '<button>Behind</button><dialog><button>OK</button></dialog><script>document.querySelector("dialog").showModal()</script>',
  );
  expect(withoutRefs(await warm.ok('snapshot', '-i'))).toEqual(['button "OK"']);
});

test('the ref of a control works after other snapshots, and on no other page', async ({ warm }) => {
  const other = await new Site().start();
  const framed = other
    .page(`<span id=a>Framed</span>${on('a', "() => a.append('!')")}`)
    .replace('127.0.0.1', 'localhost');
  const page = `<span id=a>Plain</span>${on('a', "() => a.append('!')")}<button>Real</button><iframe src=${framed}></iframe>
    <label for=box>Styled</label><input id=box type=checkbox hidden><label>Attach<input id=file type=file hidden></label>`;
  await warm.open(page);
  const listing = await warm.ok('snapshot', '-i');
  expect(refOf(await warm.ok('snapshot'), 'Real')).toBe(refOf(listing, 'Real'));
  await warm.ok('snapshot', 'button');
  for (const name of ['Plain', 'Framed']) {
    await warm.ok('click', refOf(listing, name));
    expect(await warm.ok('get', 'text', refOf(listing, name))).toBe(`${name}!`);
  }
  await warm.ok('check', refOf(listing, 'Styled'));
  await warm.ok('expect', 'checked', refOf(listing, 'Styled'));
  warm.write('note.txt', 'text');
  await warm.ok('upload', refOf(listing, 'Attach'), 'note.txt');
  expect(await warm.ok('snapshot', '-i')).toMatch(/"Styled" \[checked\][^]*"Attach" \[file\].*note.txt/);
  await warm.open(page);
  await warm.fails(3, 'not-found', 'click', refOf(listing, 'Plain'));
  await warm.ok('snapshot', '-i');
  await warm.fails(3, 'not-found', 'click', refOf(listing, 'Plain'));
  other.stop();
});

test('a ref can start a chain, and both export as locators', async ({ box, site }) => {
  const url = site.page(`<ul><li>Other</ul><ol aria-label=Tea><li>Green<li onclick="this.append('!')">Black</ol>
    <span id=a>Plain</span>${on('a', "() => a.append('!')")}`);
  await box.ok('navigate', url);
  const [list, plain] = [refOf(await box.ok('snapshot'), 'Tea'), refOf(await box.ok('snapshot', '-i'), 'Plain')];
  expect(await box.ok('get', 'count', `${list} >> li`)).toBe('2');
  expect(await box.ok('get', 'text', `@${list}>>li >> nth=0`)).toBe('Green');
  expect(await box.ok('snapshot', `${list} >> text=Green`)).toContain('Green');
  await box.ok('highlight', `${list} >> text=Green`);
  await box.fails(3, 'ambiguous', 'click', `${list} >> li`);
  expect(await box.fails(3, 'not-found', 'expect', 'hidden', 'e999 >> li')).toContain('The ref e999');
  expect(await box.fails(2, 'usage', 'get', 'count', `body >> ${list}`)).toContain('start of a chain');
  await box.fails(2, 'usage', 'get', 'count', `${list} >> `);
  const { run } = await replay(
    box,
    `click ${plain}\nclick '${list} >> text=Black'\nexpect count '${list} >> li' 2\nexpect hidden '${list} >> b'
    expect text '${list} >> li >> nth=1' Black!\nexpect text '#a' Plain!`,
  );
  expect(box.read('out/a.spec.ts')).not.toMatch(/\be\d+\b/);
  expect(await run()).toContain('1 passed');
});

test('--diff compares like with like, and --boxes shows overflow', async ({ warm }) => {
  await warm.open(`<p>Old</p><button onclick="document.querySelector('p').textContent = 'New'">Go</button>
    <h2 style="width:50px;height:40px;overflow:hidden"><span style="display:block;width:300px">Wide</span></h2>`);
  await warm.ok('snapshot');
  await warm.ok('click', 'button');
  await warm.ok('snapshot', 'p');
  await warm.ok('snapshot', '-i');
  const changed = await warm.ok('snapshot', '--diff');
  expect(changed).toMatch(/^- .*Old$[^]*^\+ .*New$/m);
  expect(changed).not.toContain('Wide');
  expect(await warm.ok('snapshot', '--diff', '-i')).toBe('');
  expect((await warm.ok('snapshot', '--boxes')).match(/.*overflow.*/g)).toEqual([
    expect.stringMatching(/heading.*,50,40\] \[overflow=300,40\]/),
  ]);
});
