import { expect, test } from './support/fixtures';

const soon = ['--timeout', '1s'];
const flow = (warm, ...lines) => warm.ok('run', '-', { input: lines.join('\n') });
const refused = (warm, ...args) => warm.fails(3, 'not-actionable', ...args);
const sizes = '<option value=s>Small<option value=l>Large';

test('select prefers a value to a label, takes an index, and refuses twin labels', async ({ warm }) => {
  await warm.open(`<select id=a><option value=x>2<option value=2>Two<option value=p>Paris<option value=q>Paris
    <option value=r>Rome<option value=r>Rome</select><select id=m multiple>${sizes}</select>`);
  await flow(
    warm,
    'select #a 2',
    'expect value #a 2',
    'select #a Rome',
    'select #a --index 3',
    'expect value #a q',
    'select #m Large s',
  );
  expect(await refused(warm, 'select', '#a', 'Paris')).toContain('"p", "q"');
  expect(await refused(warm, 'select', '#a', '--index', '9', ...soon)).toContain('no such option');
  await warm.fails(2, 'usage', 'select', '#a', 'x', '--index', '1');
  await warm.fails(2, 'usage', 'select', '#a');
});

test('select fails if the page puts the option back, however it does that', async ({ warm, site }) => {
  const next = site.page(`<select id=jump>${sizes}</select>`);
  await warm.open(`<select id=now onchange="this.value='s'">${sizes}</select>
    <select id=timer onchange="setTimeout(() => this.value='s', 600)">${sizes}</select>
    <select id=request onchange="fetch('/wait/100').then(() => this.value='s')">${sizes}</select>
    <select id=redrawn onchange="this.outerHTML=this.outerHTML">${sizes}</select>
    <select id=gone onchange="this.remove()">${sizes}</select><select id=jump onchange="location='${next}'">${sizes}</select>`);
  for (const list of ['#now', '#timer', '#request', '#redrawn'])
    expect(await refused(warm, 'select', list, 'l')).toContain('back to "Small"');
  await flow(warm, 'select #now l --force', 'select #gone l', 'select #jump l', `expect url ${next}`);
});

test('select and upload refuse what is inert', async ({ warm }) => {
  const controls = `<select>${sizes}</select><input type=file>`;
  const file = warm.write('inert.txt', 'x');
  for (const [html, cause] of [
    [`${controls}<dialog id=d>Terms</dialog><script>d.showModal()</script>`, 'Terms'],
    [`<div inert>${controls}</div>`, 'inert'],
    [`<iframe srcdoc="${controls}"></iframe><dialog id=d>Terms</dialog><script>d.showModal()</script>`, 'Terms'],
    [`${controls}<div style="position:fixed;inset:0"><p role=dialog aria-modal=true>Terms</p></div>`, 'Terms'],
  ]) {
    await warm.open(html);
    expect(await refused(warm, 'select', 'select', 'l', ...soon)).toContain(cause);
    expect(await refused(warm, 'upload', 'input', file, ...soon)).toContain(cause);
  }
  await flow(warm, 'select select l --force', 'expect value select l', `upload input ${file} --force`);
  await warm.open(`<dialog id=d>${controls}</dialog><script>d.showModal()</script>`);
  await flow(warm, 'select select l', `upload input ${file}`);
});

test('check ticks a styled box as a person would, with one click', async ({ warm }) => {
  const link = '<a href=/status/404>all of the terms of sale and of use</a>';
  await warm.open(`<label><input id=a type=checkbox hidden>I ${link}</label>
    <p><input id=b type=checkbox style="width:0;height:0;margin:0"><label for=b>Zero</label>
    <p style="position:relative"><input id=c type=checkbox><label for=c style="position:absolute;inset:0">Over</label>
    <p style="width:20ch"><input id=d type=radio style="position:absolute;left:-999px"><label for=d>${link} too</label>
    <p style="position:relative" onclick="e.checked=!e.checked"><input id=e type=checkbox><i style="position:absolute;inset:0"></i>
    <p id=f role=switch aria-checked=false onclick="this.ariaChecked=this.ariaChecked!='true'">Switch
    <p style="margin-top:2000px"><label id=wrap><input id=g type=checkbox hidden>Far</label>
    <input id=bare type=checkbox hidden><input id=off type=checkbox disabled hidden><label for=off>Off</label>
    <input id=some type=checkbox><script>some.indeterminate = true; flips = 0; onchange = () => flips++</script>`);
  const ticked =
    "[...document.querySelectorAll(':checked, [aria-checked=true]')].map((box) => box.id).join('') + flips";
  await flow(warm, ...['#a', '#a', '#b', '#c', '#d', '#e', '#f', '#wrap'].map((box) => `check ${box}`));
  expect(await warm.ok('eval', ticked)).toBe('abcdefg5');
  expect(await refused(warm, 'uncheck', '#d')).toContain('radio');
  expect(await refused(warm, 'check', '#bare', ...soon)).toContain('not visible');
  await refused(warm, 'check', '#off', ...soon);
  await flow(warm, 'uncheck #a', 'uncheck #f', 'check #bare --force', 'uncheck #some');
  expect(await warm.ok('eval', `${ticked} + some.indeterminate`)).toBe('bcdegbare9false');
});

test('check waits for a slow box, and fails on one that the page flips back', async ({ warm }) => {
  const box = (id, script) => `<input id=${id} type=checkbox onclick="clicks++; ${script}">`;
  await warm.open(`<script>clicks = 0</script>
    ${box('request', "fetch('/wait/200').then(() => this.checked = true); return false")}
    ${box('timer', 'setTimeout(() => this.checked = true, 1200); return false')}
    ${box('undone', "fetch('/wait/100').then(() => this.checked = false)")}
    ${box('redrawn', 'this.outerHTML = this.outerHTML')} ${box('asks', "return confirm('Sure?')")}
    <ul onchange="event.target.parentNode.remove()"><li><input type=checkbox>One<li><input type=checkbox>Two</ul>`);
  await flow(
    warm,
    'check #request',
    'check #timer',
    "check 'li input >> nth=0'",
    'expect count li 1',
    'expect count :checked 2',
  );
  for (const id of ['#undone', '#redrawn'])
    expect(await refused(warm, 'check', id, '--timeout', '2s')).toContain('left it unchecked');
  await warm.ok('check', '#undone', '--force');
  await warm.ok('check', '#asks', '--dialog', 'accept');
  expect(await warm.ok('eval', 'clicks')).toBe('6');
});
