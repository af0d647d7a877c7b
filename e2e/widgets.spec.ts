import { build } from 'esbuild';
import { root } from './support/box';
import { expect, test } from './support/fixtures';
import { replay } from './support/replay';

const soon = ['--timeout', '500ms'];
const flow = (warm, ...lines) => warm.ok('run', '-', { input: lines.join('\n') });
const options = (...labels) => labels.map((label) => `<li role=option>${label}`).join('');

/** A button with a list. `onChoice` has the clicked option as `o`. */
const combobox = (id, onChoice, items = options('Small', 'Large', 'Extra Large')) =>
  `<button id=${id} role=combobox aria-expanded=false aria-controls=${id}List
    onclick="${id}List.hidden = false; this.ariaExpanded = true"
    onkeydown="if (event.key == 'Escape') { ${id}List.hidden = true; this.ariaExpanded = false }">Small</button>
  <ul id=${id}List role=listbox hidden style="max-height:100px;overflow:auto"
    onclick="const o = event.target; this.hidden = true; ${id}.ariaExpanded = false; ${onChoice}">${items}</ul>`;

const MUI = `
  import { Autocomplete, MenuItem, Select, TextField } from '@mui/material';
  import { createRoot } from 'react-dom/client';
  const fruits = ['Apple', 'Grapefruit', 'Grape', 'Mango'];
  const items = fruits.map((each) => <MenuItem key={each} value={each.toLowerCase()}>{each}</MenuItem>);
  const input = (params) => <TextField {...params} label="Fruit" />;
  window.state = {};
  createRoot(document.querySelector('main')).render(<>
    <Select id="one" defaultValue="apple" onChange={(event) => (state.one = event.target.value)}>{items}</Select>
    <Select id="many" multiple defaultValue={['apple']} onChange={(event) => (state.many = event.target.value)}>{items}</Select>
    <Autocomplete id="typed" options={Array.from({ length: 99 }, (_, at) => 'City ' + at)} renderInput={input}
      filterOptions={(all, { inputValue }) => all.filter((each) => each.includes(inputValue)).slice(0, 12)}
      onChange={(_, value) => (state.typed = value)} />
    <Autocomplete id="tags" multiple options={fruits} defaultValue={['Apple']} renderInput={input}
      onChange={(_, value) => (state.tags = value)} />
  </>);`;

test('select and expect value work on the widgets of MUI, and so does their export', async ({ box, site }) => {
  const { outputFiles } = await build({
    stdin: { contents: MUI, loader: 'jsx', resolveDir: root },
    ...{ bundle: true, write: false, minify: true, jsx: 'automatic' },
  });
  const state = { one: 'grape', many: ['grape', 'mango'], typed: 'City 77', tags: ['Mango', 'Grape'] };
  const lines = [
    `navigate ${site.page(`<main></main><script>${outputFiles[0].text}</script>`)}`,
    'select #one grape',
    'select #many Grape Mango',
    "select #typed 'City 77'",
    'select #tags Mango Grape',
    'expect value #one Grape',
    'expect value #one Apple --not',
    "expect value #many 'Grape, Mango'",
    "expect value #typed 'City 77'",
    "expect value #tags '^Mango\\nGrape$' --regex",
    `eval 'if (JSON.stringify(state) != \`${JSON.stringify(state)}\`) throw new Error(JSON.stringify(state))'`,
  ];
  const { run } = await replay(box, lines.join('\n'));
  expect(await run()).toContain('1 passed');
});

test('select passes on a combobox only if that shows the choice', async ({ warm }) => {
  const mark = 'for (const each of this.children) each.ariaSelected = each == o';
  await warm.open(`${combobox('plain', 'plain.textContent = o.textContent')}
    ${combobox('worded', "worded.textContent = 'Size: ' + o.textContent")}
    ${combobox('coded', `coded.textContent = o.textContent[0]; ${mark}`)}
    ${combobox('unmarked', 'unmarked.textContent = o.textContent[0]')}
    ${combobox('deaf', '')} ${combobox('other', "other.textContent = 'Size: Extra Large'")}
    ${combobox('undone', "undone.textContent = o.textContent; setTimeout(() => undone.textContent = 'Small', 300)")}`);
  await flow(warm, 'select #plain Large', 'select #plain --index 2', 'select #worded Large', 'select #coded Large');
  expect(await warm.ok('get', 'value', '#plain')).toBe('Extra Large');
  for (const id of ['#deaf', '#other', '#undone'])
    expect(await warm.fails(3, 'not-actionable', 'select', id, 'Large')).toContain('but it shows');
  expect(await warm.fails(3, 'cannot-tell', 'select', '#unmarked', 'Large')).toContain('--force');
  await flow(warm, 'select #deaf Large --force', 'expect count [aria-expanded=true] 0');
});

test('select says why an option cannot be had, and scrolls a virtual list', async ({ warm }) => {
  const items = `${options('Twin', 'Twin')}<li role=option aria-disabled=true>Off<li role=option hidden>Gone`;
  await warm.open(`${combobox('s', '', items)} ${combobox('far', 'far.textContent = o.textContent', '')}
    <select id=native><option>Small<option hidden>Sold out<optgroup style="display:none"><option>Old</select>
    <script>(farList.onscroll = () => {
      const first = Math.floor(farList.scrollTop / 20);
      const row = (_, at) => '<p role=option style="margin:0;height:20px">Row ' + (first + at) + '</p>';
      farList.style.overflowAnchor = 'none';
      farList.innerHTML = '<div style="box-sizing:border-box;height:1000px;overflow:hidden;padding-top:' + first * 20 + 'px">' + Array.from({ length: 6 }, row).join('');
    })()</script>`);
  for (const [args, cause] of [
    [['#s', 'Twin'], '--index 0 or 1'],
    [['#s', 'Off'], 'disabled'],
    [['#s', 'Gone', ...soon], 'no such option: "Gone". It offered "Twin", "Off"'],
    [['#s', 'Twin', 'Off'], 'one value'],
    [['#native', 'Sold out', ...soon], 'hidden'],
    [['#native', 'Old', ...soon], 'hidden'],
  ])
    expect(await warm.fails(3, 'not-actionable', 'select', ...args)).toContain(cause);
  await flow(warm, "select #far 'Row 41'", "expect value #far 'Row 41'", "select #native 'Sold out' --force");
});

test('a choice that comes back undone fails, at a new address or under a new id', async ({ warm }) => {
  await warm.open(`<form><select name=size onchange="form.submit()"><option>Small<option>Large</select></form>
    <p onchange="this.innerHTML = '<input type=checkbox name=news id=r2>News is not on offer'"><input type=checkbox name=news id=r1>News`);
  expect(await warm.fails(3, 'not-actionable', 'check', 'input', ...soon)).toContain('left it unchecked');
  expect(await warm.fails(3, 'cannot-tell', 'select', 'select', 'Large')).toContain('does not show the choice');
});
