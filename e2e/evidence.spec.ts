import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';

const NOW = ['--timeout', '0'];
const flow = (box, ...lines) => box.ok('run', '-', { input: lines.join('\n') });

test('every check of visibility overlooks what is faded or folded away', async ({ warm }) => {
  await warm.open(`<ul><li>Milk<li style="opacity:0">Eggs</ul><p class=twin style="opacity:0">A<p class=twin hidden>B</p>
    <div style="height:0;overflow:hidden"><button>Undo</button></div>`);
  await flow(warm, 'expect hidden .twin', 'wait-for --text-gone Eggs', 'verify-list-visible List ul Milk');
  await warm.fails(1, 'check-failed', 'verify-text-visible', 'Eggs', ...NOW);
  await warm.fails(1, 'check-failed', 'verify-element-visible', 'button', 'Undo', ...NOW);
  await warm.fails(1, 'check-failed', 'verify-list-visible', 'List', 'ul', 'Milk', 'Eggs', ...NOW);
  await warm.fails(3, 'timeout', 'wait-for', '--text', 'Eggs', ...NOW);
});

test('the text of a list is whole, whichever box scrolls it, and a roomy pane is no list', async ({ warm }) => {
  const list = (scroller, drawn) => `<div id=rows style="height:6000px;position:relative"></div></div><p>End</p><script>
    const draw = () => { const first = Math.min(${60 - drawn}, ${scroller}.scrollTop / 100 | 0);
      rows.innerHTML = Array.from({ length: ${drawn} }, (_, at) => '<div style="position:absolute;height:100px;top:' + (first + at) * 100 + 'px"><div>Order</div><div>' + (first + at) + '</div></div>').reverse().join('') };
    draw(); addEventListener('scroll', draw, true)</script>`;
  const whole = ['Top', ...Array.from({ length: 60 }, (_, at) => `Order ${at}`), 'End'].join(' ');
  for (const html of [
    `<div id=pane style="height:500px;overflow:auto">${list('pane', 7)}`,
    `<div>${list('document.scrollingElement', 10)}`,
  ]) {
    await warm.open(`<!doctype html><p>Top</p>${html}`);
    expect((await warm.ok('get', 'text', 'body')).replace(/\s+/g, ' ')).toBe(whole);
    await warm.fails(1, 'check-failed', 'expect', 'text', 'body', 'Order 20', '--not', ...NOW);
    await warm.ok('expect', 'text', 'body', 'Order 20', '--not', '--drawn');
  }
  await warm.open(`<main style="height:100px;overflow:auto"><div style="height:3000px">${'<p>Line</p>'.repeat(5)}</div></main>
    <table aria-rowcount=50><tr><td>First page</table><table id=narrow aria-colcount=5><tr><td>A<td>B</table>`);
  await warm.ok('expect', 'text', 'body', 'Order', '--not');
  await warm.fails(3, 'cannot-tell', 'get', 'table', '#narrow');
});

test("a script's error is the page's, whatever it says", async ({ warm }) => {
  await warm.open(`<script>text = '{'; setTimeout(() => text = '{"ok":true}', 300)</script>`);
  await warm.ok('expect', 'js', 'JSON.parse(text).ok');
  await warm.fails(3, 'script-error', 'expect', 'js', 'text ===');
  for (const made of ['Error("Protocol error: bad")', 'new DOMException("Protocol error: bad", "TimeoutError")'])
    expect(await warm.fails(3, 'script-error', 'eval', `throw ${made}`)).toContain('Protocol error: bad');
});

test('expect dialog knows the dialogs of the last action, answered or not', async ({ warm }) => {
  await warm.open(`<button id=ask onclick="confirm('Delete it?')">A</button><button id=mute>B</button>`);
  await flow(warm, "click '#ask' --dialog accept", 'expect dialog Delete', 'expect dialog Save --not');
  expect(await warm.notes('click', '#mute', '--dialog', 'accept')).toContain('No dialog opened');
  await warm.fails(1, 'check-failed', 'expect', 'dialog', ...NOW);
  await flow(warm, "click '#ask'", 'expect dialog', 'expect dialog Save --not', 'dialog dismiss', 'expect dialog it');
  await flow(warm, "eval 'void setTimeout(alert, 300, 7)'", 'expect dialog ^7 --regex', 'dialog accept');
});

test('expect file wants content, and judges only text', async ({ warm }) => {
  warm.write('rows.csv', 'id\n17\n');
  warm.write('empty.csv', '');
  warm.write('packed.zip', 'PK\0\0');
  await flow(warm, 'expect file packed.zip', "expect file rows.csv '\\n17' --regex", 'expect file none --not');
  for (const args of [['empty.csv'], ['none'], ['.'], ['rows.csv', '18'], ['none', '18', '--not']])
    await warm.fails(1, 'check-failed', 'expect', 'file', ...args, ...NOW);
  await warm.fails(2, 'usage', 'expect', 'file', 'packed.zip', 'PK');
});

test("a test fails on the app's own errors, at their line, unless it expects them", async ({ box, site }) => {
  // A sandbox denies the storage, with an error that has no stack.
  const denied = '<script>localStorage.id = 1</script>';
  const framed = (url) => `<iframe sandbox=allow-scripts src="${url}"></iframe>`;
  const foreign = site
    .page(`<script>null.advert</script>${denied}`)
    .replace(/\/\/[^:]+/, (host) => (host === '//localhost' ? '//127.0.0.1' : '//localhost'));
  const open = `navigate ${site.page(`<button id=now onclick=null.total>A</button><a href=/status/500>B</a>
    <button id=later onclick="setTimeout(() => Promise.reject(Error('late')), 300)">C</button>${framed(foreign)}`)}`;
  const flows = {
    throws: [2, open, "click '#now'", 'get title'],
    later: [2, open, "click '#later'", 'get title', 'get url'],
    lands: [2, open, 'click a'],
    routed: [3, 'route /other --abort', open, 'click a'],
    other: [3, '@allow-errors late', open, "click '#now'"],
    denied: [1, `navigate ${site.page(framed(site.page(denied)))}`],
    blank: [1, "expect hidden '#x'"],
    foreign: [0, open, 'expect count iframe 1'],
    allowed: [0, `@allow-errors ${onFirefox ? 'property "total"' : "reading 'total'"}`, open, "click '#now'"],
    checked: [0, open, 'click a', 'expect response /status/* --status 5xx'],
    asked: [0, `navigate ${site.url}/status/500 --any-status`],
    mocked: [0, 'route /status/* --status 503 --body Down', open, 'click a'],
  };
  for (const [name, [, ...lines]] of Object.entries(flows)) box.write(`${name}.flow`, lines.join('\n'));
  const { result } = JSON.parse((await box.run('test', '--json', '--workers', '1')).stdout);
  const failedAt = result.flows.map(({ name, attempts }) => [name, attempts[0].failures[0]?.at[0].line ?? 0]);
  expect(Object.fromEntries(failedAt)).toEqual(
    Object.fromEntries(Object.entries(flows).map(([name, [line]]) => [`${name}.flow`, line])),
  );
  expect(await box.ok('test', '--allow-errors', 'throws.flow')).toContain('1 passed');
  box.write('skipped.flow', '@skip not yet\nget title');
  expect(await box.fails(2, 'usage', 'test', 'skipped.flow')).toContain('No test ran');
  await box.ok('test', 'skipped.flow', 'foreign.flow', '--shard', '2/2');
});
