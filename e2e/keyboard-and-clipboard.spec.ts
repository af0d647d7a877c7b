import { onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { holds } from './support/replay';

const FIELDS = `<input id=a value=ad onkeydown="keys.push(event.key)"><textarea></textarea><div contenteditable id=rich>x</div>
  <iframe srcdoc="<input id=inner>"></iframe><p id=host></p><select><option>one<option>two</select>
  <input id=short maxlength=2><input id=number type=number><input id=fixed readonly><button onclick="this.remove()">Go</button>
  <div id=game tabindex=0>Game</div><input id=pin type=password>
  <script>
    const keys = [];
    host.attachShadow({ mode: 'open' }).innerHTML = '<input id=shadow>';
    game.addEventListener('keyup', (event) => keys.push(event.key));
  </script>`;

test('text goes to the caret, wherever that is', async ({ warm }) => {
  await warm.open(FIELDS);
  const into = (target, text, check = 'value') =>
    `click ${target}\npress End\nkeyboard type é😀\nkeyboard insert ' ü'\nexpect ${check} ${target} '${text}é😀 ü'`;
  const input = `click '#a'
    press Home
    press ArrowRight
    keyboard type b
    keyboard insert c
    expect value '#a' abcd
    ${holds("keys.join() === 'Home,ArrowRight,b'")}
    ${into("'#rich'", 'x', 'text')}
    ${into("'#inner'", '')}
    ${into("'#shadow'", '')}
    click '#game'
    keyboard type w
    ${holds("keys.at(-1) === 'w'")}
    eval "document.querySelector('select').focus()"
    keyboard type tw
    expect value select two`;
  const { code, stderr } = await warm.run('run', '-', { input });
  expect(code, stderr).toBe(0);
  await warm.ok('click', 'textarea');
  for (const how of ['type', 'insert']) await warm.ok('keyboard', how, 'a\r\n\tb\n\nc');
  expect(await warm.ok('get', 'value', 'textarea')).toBe('a\n\tb\n\nc'.repeat(2));
  await warm.ok('click', '#pin');
  await warm.ok('keyboard', 'type', 'open sesame');
  expect(await warm.ok('export')).not.toContain('sesame');
});

test('text that nothing takes is exit 3', async ({ warm }) => {
  await warm.open(FIELDS);
  for (const [focus, how, message] of [
    ['body', 'type', 'no element has the focus'],
    ['#short', 'type', 'took 2 of 4'],
    ['#short', 'insert', 'took 0 of 4'],
    // Firefox lets any text into such a field, which then has no value.
    ['#number', 'type', onFirefox ? 'did not keep the text' : 'took 1 of 4'],
    ['#fixed', 'type', 'read-only'],
    ['button', 'type', '<button> has the focus'],
    ['#game', 'insert', 'no field takes'],
  ]) {
    await warm.ok('eval', `document.querySelector('${focus}').focus()`);
    expect(await warm.run('keyboard', how, '1 xy')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(message),
    });
  }
  expect(await warm.ok('get', 'count', 'button')).toBe('1');
});

test('typing is judged by what the field holds, whoever put it there', async ({ warm }) => {
  await warm.open(`<div id=own contenteditable></div><div id=late contenteditable></div><div id=mixed contenteditable></div>
    <div id=deaf contenteditable onbeforeinput="return false">old</div>
    <input id=drops oninput="this.value = this.value.replace('.', '')"><input id=filter onkeydown="return event.key !== '.'">
    <input id=mask oninput="this.value = this.value.toUpperCase()"><style>div { white-space: pre-wrap }</style><script>
    const draw = (box, text) => (box.append(text), getSelection().collapse(box, box.childNodes.length));
    own.onbeforeinput = ({ data }) => (draw(own, data), false);
    late.onbeforeinput = ({ data }) => (setTimeout(draw, 30, late, data), false);
    mixed.addEventListener('textInput', (event) => /1/.test(event.data) && (event.preventDefault(), draw(mixed, event.data)));
    document.addEventListener('keydown', () => {})</script>`);
  const both = (id) => `focus #${id}\nkeyboard type 'a 1.5'\nkeyboard insert ' a 1.5'\nget value #${id}`;
  const input = ['own', 'late', 'mixed', 'mask'].map(both).join('\n');
  expect(await warm.ok('run', '-', { input })).toBe(`${'a 1.5 a 1.5\n'.repeat(3)}A 1.5 A 1.5`);
  for (const id of ['#deaf', '#drops', '#filter']) {
    await warm.ok('focus', id);
    expect(await warm.fails(3, 'not-actionable', 'keyboard', 'type', '1.5')).toContain('did not keep');
    await warm.ok('keyboard', 'type', '1.5', '--force');
  }
  await warm.ok('blur', '#filter');
  expect(await warm.fails(3, 'cannot-tell', 'keyboard', 'type', 'lost')).toContain('--force');
});

test('the clipboard works on a page that is not secure, which sees nothing of it', async ({ warm }) => {
  const page = `<textarea></textarea><script>let seen = 0; for (const type of ['copy', 'paste', 'blur']) addEventListener(type, () => seen++, true)</script>`;
  await warm.ok('navigate', `data:text/html,${encodeURIComponent(page)}`);
  const text = ' <b>é😀</b>\n\t"two" ';
  await warm.ok('click', 'textarea');
  await warm.ok('clipboard', 'set', text);
  expect(await warm.ok('clipboard', 'get')).toBe(text);
  expect(await warm.ok('eval', 'seen')).toBe('0');
  // In Firefox, it is as secure as the page before it.
  if (!onFirefox) expect(await warm.ok('eval', 'isSecureContext')).toBe('false');
  for (const key of ['ControlOrMeta+v', '!', 'ControlOrMeta+a', 'ControlOrMeta+c']) await warm.ok('press', key);
  expect(await warm.ok('clipboard', 'get')).toBe(`${text}!`);
  await warm.ok('clipboard', 'set', '');
  expect(await warm.ok('clipboard', 'get')).toBe('');
});
