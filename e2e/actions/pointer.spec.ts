import { expect, test } from '../support/fixtures';

const LOG = '<!doctype html><script>const log = []</script>';
const soon = ['--timeout', '2s'];

/** Runs the lines as one flow, and gives its notes. */
async function flow(box, ...lines) {
  const result = await box.run('run', '-', { input: lines.join('\n') });
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result.stderr;
}
const holds = (script) => `expect js "${script}" --timeout 3s`;
const logged = (text) => holds(`log.join() === '${text}'`);

test('a click aims at the first box of an element that wraps', async ({ warm }) => {
  await warm.open(`${LOG}<p style="width:24ch;font:16px/20px monospace">Please <label><input type=checkbox>accept the
    <a href=# onclick="log.push('link')">long conditions of this little shop</a> now</label>`);
  await flow(warm, 'click label', 'expect checked input', logged(''));
});

test('a click that is lost fails, and is not made twice', async ({ warm, site }) => {
  const button = (attributes) => `${LOG}<button id=go ${attributes} onclick="log.push('click')"><b>Go</b></button>`;
  const cover = 'style="position:fixed;inset:0;width:100%;height:100%"';
  const cases = [
    ['replaced', button(`onmousedown="log.push('down'); this.replaceWith(this.cloneNode(true))"`)],
    ['moved away', button(`onmousedown="log.push('down'); this.style.marginTop = '200px'"`)],
    ['no click followed', button(`onmousedown="log.push('down'); this.hidden = true"`)],
    ['no click followed', button(`onmousedown="log.push('down'); this.disabled = true; return false"`)],
    ['frame', `${button(`onmouseover="log[0] = 'down'; ad.hidden = false"`)}<iframe id=ad hidden ${cover}></iframe>`],
  ];
  for (const [why, html] of cases) {
    await flow(warm, 'mouse-move-xy 600 600', `navigate ${site.page(html)}`);
    expect(await warm.fails(3, 'not-actionable', 'click', '#go')).toContain(why);
    expect(await warm.json('eval', 'log')).toEqual(['down']);
  }
  await warm.open(`<iframe src="${site.page(cases[0][1])}"></iframe>`);
  expect(await warm.fails(3, 'not-actionable', 'click', '#go')).toContain('replaced');
});

test('a click that misses on a busy page is made again', async ({ warm }) => {
  await warm.open(`${LOG}<button onclick="log.push('click')">Go</button><script>
    const spin = () => { for (const end = Date.now() + 2500; Date.now() < end; ); };
    document.querySelector('button').addEventListener('mouseover', (event) => {
      event.target.style.marginTop = '200px';
      setTimeout(spin);
    }, { once: true });</script>`);
  await flow(warm, 'click button --timeout 20s', logged('click'));
});

test('what acts on the press, or lies in a frame of the target, is not refused', async ({ warm }) => {
  await warm.open(`${LOG}<p id=option onmousedown="log.push('option'); this.remove()">Option</p><p>Next</p>
    <button id=once onclick="log.push('once'); this.replaceWith(this.cloneNode(true))">Once</button>
    <div id=holder style="width:300px"><iframe srcdoc="<script>onclick = () => parent.eval('log').push('frame')</script>"></iframe></div>
    <div contenteditable onmousedown="this.innerHTML += ''"><p id=line>Line</p></div><select><option>a</select>
    <button id=menu onpointerdown="log.push('menu'); veil.hidden = false; return false">Menu</button>
    <div role=tab id=tab onclick="" onpointerdown="log.push('tab'); this.ariaSelected = true; this.style.marginTop = '99px'">Tab</div>
    <div id=veil hidden style="position:fixed;inset:0"></div>`);
  const clicks = ['#option', '#once', '#holder', '#line', '#tab', '#menu'].map((target) => `click '${target}'`);
  await flow(warm, ...clicks, logged('option,once,frame,tab,menu'), "eval 'veil.remove()'", 'click select');
});

test('a click is never taken as made on an icon that is drawn anew, or on a page that leaves', async ({
  warm,
  site,
}) => {
  const icon = '<svg width=20 height=20><rect width=20 height=20 /></svg>';
  for (const type of ['mouseenter', 'mouseover', 'mousemove', 'mousedown']) {
    await warm.ok('mouse-move-xy', '600', '600');
    await warm.open(`${LOG}<div id=row><span class=bin>${icon}</span></div><script>
      row.addEventListener('${type}', () => (row.innerHTML += ''));
      row.addEventListener('click', ({ target }) => target.closest('.bin') && log.push('click'));</script>`);
    const { code, stderr } = await warm.run('click', '.bin', '--timeout', '700ms');
    expect(await warm.json('eval', 'log'), type + stderr).toEqual(code === 0 ? ['click'] : []);
  }
  const next = site.page('<p>Next');
  for (const options of [[], ['--position', '2,2']]) {
    await warm.open(`<button onmousedown="this.hidden = true; location = '${next}'" onclick="0">Go</button>`);
    expect((await warm.run('click', 'button', ...options)).code).toBe(3);
    await warm.open(`<p onmousedown="this.hidden = true; location = '${next}'">Go</p>`);
    await warm.ok('click', 'p', ...options);
  }
  await warm.open(
    `<button disabled>Go</button><script>setTimeout(() => (location = '${site.page(`<button onclick="location = '${next}'">Go</button>`)}'), 300)</script>`,
  );
  await warm.ok('click', 'button');
});

test("a label's shape and a control's label take the pointer for it, and a cover is named", async ({ warm }) => {
  await warm.open(`${LOG}<svg><rect id=shape width=200 height=60 /><text x=20 y=30 pointer-events=none>Step</text></svg>
    <script>shape.ondblclick = () => log.push('shape')</script>
    <label style="position:relative;display:flex"><span style="position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)"><input type=radio></span><div style="width:16px;height:16px"></div>Small</label>
    <style>a { pointer-events: none } h1:hover a { pointer-events: auto }</style><h1>Title <a onclick="log.push('link')">Link</a></h1>
    <p style="position:relative"><button>Save</button><span class="date-picker open" style="position:absolute;inset:0"><b style="display:block;height:100%"></b></span>`);
  await flow(warm, 'dblclick text', 'click a', logged('shape,link'), 'click input', 'expect checked input');
  expect(await warm.fails(3, 'not-actionable', 'click', 'button', '--timeout', '500ms')).toContain(
    'covered by <span class="date-picker open">',
  );
});

test('the pointer goes where a person would put it', async ({ warm }) => {
  const says = (word) => `id=${word} onclick="event.stopPropagation(); event.preventDefault(); log.push(id)"`;
  await warm.open(`${LOG}<style>@keyframes pulse { to { scale: 1.2 } } #more::after { content: ''; position: absolute; inset: 0 }</style>
    <svg height=20><path ${says('line')} d="M10 10 H190" stroke=red stroke-width=4 /></svg>
    <p style="position:relative;width:200px"><button ${says('badged')} style="width:200px">Inbox</button><b style="position:absolute;left:80px;width:40px;height:100%"></b></p>
    <div role=option ${says('option')}><span style="pointer-events:none">Oslo</span></div>
    <div role=option ${says('around')}><a href=# style="pointer-events:none">Off</a></div>
    <div style="position:relative"><h3>Title</h3><a href=# ${says('more')}>More</a></div>
    <i style="display:inline-block" onmouseenter="log.push('tip')"><button disabled style="pointer-events:none">Save</button></i>
    <a href=# ${says('floats')}><div style="float:right">Picture</div></a><p style="height:2000px"></p>
    <div ${says('row')} style="display:grid;grid:auto/1fr 1fr 1fr">Invoice<button ${says('delete')}>Delete</button></div>
    <p style="height:2000px"></p><button ${says('pulses')} style="animation:pulse 1s infinite">Buy</button>`);
  const clicks = ['#line', '#badged', 'span', 'h3', '#floats', '#row', '#pulses'].map((target) => `click '${target}'`);
  await flow(warm, ...clicks, 'hover :disabled', logged('line,badged,option,more,floats,row,pulses,tip'));
  await warm.fails(3, 'not-actionable', 'click', 'text=Off', '--timeout', '300ms');
});

test('what a hover brings up is no cover', async ({ warm }) => {
  await warm.ok('mouse-move-xy', '600', '600');
  await warm.open(`<style>b { display: none; position: absolute; inset: 0 } div:hover b { display: block }</style>
    <div style="position:relative;width:99px"><p style="height:99px">Picture</p><b>Edit</b></div>`);
  await flow(warm, 'hover p', 'expect visible b');
});

test('a double click fails if the first click takes its element away', async ({ warm }) => {
  await warm.open(`${LOG}<p id=bar hidden style="height:60px">1 chosen</p><p id=moves onclick="bar.hidden = false">A</p>
    <div onclick="this.innerHTML += ''" ondblclick="log.push('redrawn')"><p id=redrawn>B</p></div>
    <div onclick="this.innerHTML += ''; log.push(event.detail)"><p id=counted>C</p></div>`);
  for (const target of ['#moves', '#redrawn'])
    expect(await warm.fails(3, 'not-actionable', 'dblclick', target)).toContain('no double click');
  await flow(warm, "dblclick '#counted'", logged('1,2'));
});

test('scroll fails while the page is locked, and not at the end of a pane', async ({ warm }) => {
  const tall = '<p style="height:3000px"></p>';
  const dialog = (inside = '') =>
    `<div style="position:fixed;inset:0"><div role=dialog aria-label=Terms>Terms${inside}</div></div>`;
  for (const html of [
    `<body style="overflow:hidden">${tall}<dialog>Terms</dialog><script>document.querySelector('dialog').showModal()</script>`,
    `<body style="position:fixed">${tall}${dialog()}`,
    `<main style="height:400px;overflow:auto">${tall}</main>${dialog()}`,
    `${tall}${dialog()}<script>addEventListener('wheel', (event) => event.preventDefault(), { passive: false })</script>`,
  ]) {
    await warm.open(LOG + html);
    expect(await warm.fails(3, 'not-actionable', 'scroll', '0', '300'), html).toContain('locks the page');
  }
  await warm.open(
    `${LOG}<body style="overflow:hidden">${tall}${dialog(`<div style="height:200px;overflow:auto">${tall}</div>`)}`,
  );
  expect(await flow(warm, 'scroll 0 9000', 'scroll 0 100')).toContain('Nothing scrolled');
});

test('--position aims, --force skips the checks, and blur takes the focus', async ({ warm }) => {
  await warm.open(`${LOG}<div style="width:200px;height:100px" onclick="log.push(event.offsetX + '/' + event.offsetY)"></div>
    <button aria-disabled=true onclick="log.push('forced')">B</button><input onblur="log.push('blur')"><textarea onblur="this.focus()"></textarea>`);
  await flow(
    warm,
    'click div --position 10,20',
    'dblclick div --position 3,4',
    'hover div --position 1,1 --force',
    'click button --force',
    'focus input',
    'blur input',
    logged('10/20,3/4,3/4,forced,blur'),
    'focus textarea',
  );
  expect(await warm.notes('blur', 'input')).toContain('did not have the focus');
  expect(await warm.fails(3, 'not-actionable', 'blur', 'textarea')).toContain('focus again');
  await warm.fails(2, 'usage', 'click', 'div', '--position', '10');
  expect(await warm.fails(3, 'not-actionable', 'tap', 'div')).toContain('--device');
});

test('tap touches', async ({ box, site }) => {
  await box.ok('start', '--device', 'Pixel 7');
  const url = site.page(`${LOG}<button ontouchstart="log.push('touch')" onclick="log.push('click')">B</button>`);
  await flow(box, `navigate ${url}`, 'tap button', logged('touch,click'));
});

test('a drag that fails names the side at fault, and lets go without a click', async ({ warm }) => {
  await warm.open(`${LOG}<p id=card>Card</p><p id=bin hidden>Bin</p>
    <script>onmousedown = onmouseup = onclick = (event) => log.push(event.type)</script>`);
  expect(await warm.fails(3, 'not-actionable', 'drag', '#card', '#bin', ...soon)).toMatch(/onto #bin.*not visible/);
  expect(await warm.fails(3, 'not-actionable', 'drag', '#bin', '#card', ...soon)).toMatch(/drag #bin.*not visible/);
  expect(await warm.json('eval', 'log')).toEqual(['mousedown', 'mouseup']);
  await flow(warm, "click '#card'", logged('mousedown,mouseup,mousedown,mouseup,click'));
});

test('scroll moves the pane under the mouse, or else the main one', async ({ warm, site }) => {
  const pane = (id, size) =>
    `<div id=${id} style="${size};overflow:auto"><p style="height:2000px"></p><b>End</b></div>`;
  const main = pane('main', 'height:400px');
  const app = (content) =>
    `navigate ${site.page(`${LOG}<body style="margin:0;overflow:hidden"><header style="height:50px">Top</header>
      ${pane('side', 'width:100px;height:100px')}${content}<script>onwheel = (event) => log.push(event.deltaY)</script>`)}`;
  const notes = await flow(
    warm,
    app(main),
    'hover header',
    'scroll 0 300',
    holds('main.scrollTop === 300 && side.scrollTop === 0'),
    logged('300'),
    "scroll 0 70 --target '#side'",
    "scroll 0 50 --target '#main p'",
    "hover '#side'",
    'scroll 0 30',
    holds('main.scrollTop === 350 && side.scrollTop === 100'),
    "scroll-into-view '#main b'",
    holds('main.scrollTop > 1500'),
    app(`<div id=host><template shadowrootmode=open>${main}</template></div>`),
    'hover header',
    'scroll 0 200',
    holds('host.shadowRoot.firstChild.scrollTop === 200'),
    app(`<iframe width=800 height=400 src="${site.page(`${LOG}<p style="height:2000px">`)}"></iframe>`),
    'scroll 0 150',
    holds('frames[0].scrollY === 150'),
    app(`${main}<script>addEventListener('wheel', (event) => event.preventDefault(), { passive: false })</script>`),
    'scroll 0 100',
    holds('main.scrollTop === 0'),
    app(`${main}<i style="position:fixed;top:-90px">Away</i>`),
  );
  expect(notes).not.toContain('Nothing scrolled');
  expect(await warm.notes('scroll', '0', '-100')).toContain('Nothing scrolled');
  expect(await warm.notes('scroll', '100', '0', '--target', '#main')).toContain('Nothing scrolled');
  await warm.fails(3, 'not-actionable', 'scroll-into-view', 'i', ...soon);
});
