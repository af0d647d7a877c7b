import { inflateSync } from 'node:zlib';
import { existsSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from './support/fixtures';

const [RED, GREEN, BLUE, MASK] = ['255,0,0', '0,128,0', '0,0,255', '255,0,255'];
const SLOW = ['--timeout', '30s'];

/** Gives a screenshot's size, its notes, and the runs of colour down a column, as [colour, pixels]. */
async function shot(box, ...args) {
  const { result, notes = [] } = JSON.parse(await box.ok('--json', 'screenshot', ...args, ...SLOW));
  const data = await sharp(result.path).removeAlpha().raw().toBuffer();
  const at = (x, y) => data.subarray((y * result.width + x) * 3, (y * result.width + x) * 3 + 3).join();
  const column = (x) => {
    const runs = [];
    for (let y = 0; y < result.height; y++)
      if (runs.at(-1)?.[0] === at(x, y)) runs.at(-1)[1]++;
      else runs.push([at(x, y), 1]);
    return runs;
  };
  return { ...result, notes: notes.join('\n'), at, column };
}

const block = (colour, height, more = '') => `<div ${more} style="height:${height}px;background:${colour}"></div>`;
const LIST = `<div id=list style="width:500px">${block('red', 500)}${block('blue', 400, 'id=mid')}${block('green', 100, 'id=foot')}</div>`;
const STRIPES = [
  [RED, 500],
  [BLUE, 400],
  [GREEN, 100],
];
const STATE = `[document.documentElement.outerHTML, document.getAnimations().length,
  [...document.querySelectorAll('*')].map((each) => [each.scrollLeft, each.scrollTop, each.clientHeight])]`;

test('an element is captured whole, whatever clips it, and the page is left as it was', async ({ warm, site }) => {
  const pages = {
    pane: `<div id=pane style="height:300.5px;margin-top:10.3px;overflow:auto;scroll-behavior:smooth;border-radius:30px">
      <div style="position:sticky;top:0;height:40px;background:#000"></div>${LIST}</div>
      <div style="position:fixed;top:200px;width:100%;height:20px;background:#000"></div>
      <script>pane.scrollTo({ top: 123, behavior: 'instant' })</script>`,
    nested: `<div style="height:400px;width:300px;overflow:hidden"><p>Head<div style="height:600px;width:450px;overflow:auto">${LIST}</div></div>`,
    unreachable: `<div style="height:400px;overflow:clip"><div style="margin-top:-200px">${LIST}</div></div>`,
    fixed: `<div style="position:fixed;top:100px">${LIST}</div>`,
    frame: `<div style="height:350px;overflow:auto"><p>Head</p><iframe style="width:600px;height:450px;padding:7px" src="${site.page(`<!doctype html>${LIST}`).replace('127.0.0.1', 'localhost')}"></iframe></div>`,
  };
  for (const [name, html] of Object.entries(pages)) {
    await warm.open(`<!doctype html>${html}`);
    const before = await warm.json('eval', STATE);
    const { width, column, notes } = await shot(warm, '--target', '#list');
    expect([width, column(1), column(498), notes], name).toEqual([500, STRIPES, STRIPES, '']);
    expect(await warm.json('eval', STATE), name).toEqual(before);
  }
});

const APP = `<body style="margin:0;height:100vh;overflow:hidden;display:flex;flex-direction:column">${block('#000', 60)}
  <main id=pane style="flex:1 1 0;overflow:auto">${LIST}</main></body>`;

test('a baseline, a mask and a label reach what is scrolled out of a pane', async ({ warm }) => {
  await warm.open(APP);
  expect((await shot(warm, '--target', '#list', '--mask', '#foot')).column(9)).toEqual(STRIPES.with(2, [MASK, 100]));
  const check = ['expect', 'screenshot', 'list.png', '--target', '#list', ...SLOW];
  await warm.ok(...check, '--update');
  await warm.ok(...check);
  await warm.ok('eval', `foot.innerHTML = '<button style="display:block;width:200px;height:50px"></button>'`);
  await warm.ok(...check, '--not');
  expect((await shot(warm, '--target', '#list', '--annotate')).at(1, 893)).toBe('214,0,108');
});

test('--full-page shows the main pane of an app, and names the panes that it leaves out', async ({ warm }) => {
  await warm.open(`<!doctype html>${APP}<script>pane.scrollTop = 77</script>`);
  const before = await warm.json('eval', STATE);
  const app = await shot(warm, '--full-page');
  expect([app.column(9), app.notes]).toEqual([[['0,0,0', 60], ...STRIPES], '']);
  expect(await warm.json('eval', STATE)).toEqual(before);
  await warm.open(`<div id=side style="height:100px;overflow:auto">${LIST}</div>${block('red', 2000)}`);
  expect((await shot(warm, '--full-page')).notes).toContain('scrolled out of #side');
});

test('what loads only in view is in the image, and an endless page ends with a note', async ({ warm, site }) => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="100"><path d="M0 0h99v100H0" fill="red"/></svg>';
  site.page((_, response) => setTimeout(() => response.end(svg), 300), '/late.svg');
  const html = `<!doctype html><body style="margin:0"><main>${block('white', 6000)}<img loading=lazy src=/late.svg style="display:block">
    <iframe loading=lazy style="display:block;border:0;height:100px" src="${site.page('<body bgcolor=blue>')}"></iframe>
    <div id=seen style="height:100px"></div><div style="content-visibility:auto">${block('red', 100)}</div>${block('white', 1500)}</main>
    <script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting &&
      fetch('/wait/200').then(() => (seen.style.background = 'green'))).observe(seen)</script>`;
  for (const framing of [['--full-page'], ['--target', 'main']]) {
    await warm.open(html.replace('late.svg', `late.svg?${framing[0]}`));
    const runs = (await shot(warm, ...framing)).column(9).slice(1, -1);
    expect(runs, framing[0]).toEqual([RED, BLUE, GREEN, RED].map((colour) => [colour, 100]));
    expect(await warm.json('eval', 'scrollY')).toBe(0);
  }
  await warm.open(`<!doctype html>${block('red', 900)}<p id=end>More</p><script>new IntersectionObserver(([{ isIntersecting }]) =>
    isIntersecting && end.insertAdjacentHTML('beforebegin', '${block('blue', 900)}')).observe(end)</script>`);
  expect((await shot(warm, '--full-page')).notes).toContain('keeps growing');
});

test('rows that exist only in view are said to be missing', async ({ warm }) => {
  const list = (scroller) => `<div id=rows style="height:2000px;position:relative"></div><script>
    const draw = () => (rows.innerHTML = '<p style="position:absolute;top:' + -rows.getBoundingClientRect().top + 'px">Row');
    draw(); ${scroller}.onscroll = draw</script>`;
  await warm.open(`<!doctype html><div id=pane style="height:90vh;overflow:auto">${list('pane')}</div>`);
  expect((await shot(warm, '--full-page')).notes).toContain('only in view');
  await warm.open(`<!doctype html>${list('window')}`);
  expect((await shot(warm, '--target', '#rows')).notes).toContain('only in view');
});

test('a PDF has the size that the page asks for, unless told', async ({ warm }) => {
  // Firefox packs the pages' sizes into compressed streams.
  const unpacked = (pdf) =>
    pdf.replace(/(?<=\/ObjStm[^>]*>>\s*stream\r?\n)[^]*?(?=endstream)/g, (packed) =>
      inflateSync(Buffer.from(packed, 'latin1')).toString('latin1'),
    );
  const millimetres = async (...args) =>
    /MediaBox \[ ?0 0 (\S+) ([\d.]+)/
      .exec(unpacked(warm.read(await warm.ok('pdf', ...args), 'latin1')))
      .slice(1)
      .map((points) => Math.round((points * 25.4) / 720) * 10);
  await warm.open('<style>@page { size: 120mm 60mm }</style>Ticket');
  expect(await millimetres()).toEqual([120, 60]);
  expect(await millimetres('--format', 'A4')).toEqual([210, 300]);
  expect(await millimetres()).toEqual([120, 60]);
  await warm.open('<style>@page { size: A5 portrait }</style>Leaflet');
  expect(await millimetres('--format', 'A4', '--landscape')).toEqual([300, 210]);
  await warm.open('Plain');
  expect(await millimetres()).toEqual([220, 280]);
  expect(await millimetres('--landscape')).toEqual([280, 220]);
});

test('--scale device gives the pixels of the device', async ({ box, site }) => {
  await box.ok('start', '--device', 'Desktop Chrome HiDPI');
  await box.ok('navigate', site.page(APP));
  expect(await box.json('screenshot')).toMatchObject({ width: 1280 });
  expect(await box.json('screenshot', '--scale', 'device')).toMatchObject({ width: 2560 });
  const doubled = STRIPES.map(([colour, height]) => [colour, height * 2]);
  expect((await shot(box, '--target', '#list', '--scale', 'device')).column(9)).toEqual(doubled);
});

test('a frame of another origin is drawn, however far down it is', async ({ warm, site }) => {
  const foreign = (html) =>
    site.page(`<!doctype html><body style="margin:0">${html}`).replace('127.0.0.1', 'localhost');
  const frame = (html, height) =>
    `<iframe style="display:block;border:0;height:${height}px" src="${foreign(html)}"></iframe>`;
  await warm.open(`<!doctype html><body style="margin:0"><main>${block('white', 3000)}${frame(block('red', 150), 150)}
    ${frame(block('blue', 600) + block('green', 400), 1000)}${block('white', 900)}</main>
    <div style="position:fixed;top:0;width:100%;height:20px;background:white"></div>`);
  for (const framing of [['--full-page'], ['--target', 'main']]) {
    expect((await shot(warm, ...framing)).column(9).slice(1, -1), framing[0]).toEqual([
      [RED, 150],
      [BLUE, 600],
      [GREEN, 400],
    ]);
    expect(await warm.json('eval', 'scrollY')).toBe(0);
  }
});

test('a page that is written from the right is captured from its left edge', async ({ warm }) => {
  const square = (colour, side) =>
    `<div id=${colour} style="position:absolute;${side}:0;width:100px;height:100px;background:${colour}"></div>`;
  for (const root of ['dir=rtl', 'style="writing-mode:vertical-rl"']) {
    await warm.open(`<!doctype html><html ${root}><body style="margin:0">
      <div id=box style="width:3000px;height:100px;position:relative">${square('red', 'left')}${square('blue', 'right')}</div>`);
    for (const framing of [['--target', '#box'], ['--full-page']]) {
      const { width, at } = await shot(warm, ...framing);
      expect([width, at(0, 9), at(99, 9), at(2900, 9), at(2999, 9)], root).toEqual([3000, RED, RED, BLUE, BLUE]);
    }
    const masked = await shot(warm, '--mask', '#red');
    expect(masked.at(masked.width - 1, 9), root).toBe(BLUE);
    expect((await shot(warm, '--target', '#red')).column(9)).toEqual([[RED, 100]]);
  }
});

test("SVG's own animations stand still for a baseline, and go on afterwards", async ({ warm }) => {
  const svg = `<svg width=100 height=100><rect width=20 height=20><animate attributeName=x from=0 to=80 dur=0.7s repeatCount=indefinite />
    <animateTransform attributeName=transform type=rotate from=0 to=90 dur=1.3s repeatCount=indefinite /></rect></svg>`;
  await warm.open(`${svg}<iframe srcdoc="${svg}"></iframe>`);
  await warm.ok('expect', 'screenshot', 'spinner.png', '--update', ...SLOW);
  await warm.ok('reload');
  await warm.ok('expect', 'screenshot', 'spinner.png', ...SLOW);
  await warm.ok('expect', 'js', "!document.querySelector('svg').animationsPaused()");
});

test('no baseline is made of, or met by, a partial image, and a mask must match', async ({ warm }) => {
  await warm.open(`<!doctype html><div id=rows style="height:2000px;position:relative"></div><script>
    const draw = () => (rows.innerHTML = '<p style="position:absolute;top:' + scrollY + 'px">Row');
    draw(); onscroll = draw</script>`);
  const check = ['expect', 'screenshot', 'rows.png', '--target', '#rows', ...SLOW];
  expect(await warm.fails(3, 'cannot-tell', ...check, '--update')).toContain('--drawn');
  expect(existsSync(warm.path('rows.png'))).toBe(false);
  await warm.ok(...check, '--update', '--drawn');
  await warm.fails(3, 'cannot-tell', ...check);
  for (const command of [['screenshot'], ['expect', 'screenshot', '--update']]) {
    const masked = [...command, 'masked.png', '--mask', '#typo', '--timeout', '300ms'];
    expect(await warm.fails(3, 'cannot-tell', ...masked)).toContain('--force');
    expect(existsSync(warm.path('masked.png'))).toBe(false);
  }
  await warm.ok('screenshot', '--mask', '#typo', '--force');
});
