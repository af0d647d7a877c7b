import { onFirefox } from '../support/browser';
import { expect, test } from '../support/fixtures';

const flow = (warm, ...steps) => warm.ok('run', '-', { input: steps.join('\n') });
const values = 'eval "[...document.querySelectorAll(\'input\')].map(({ value }) => value).join()"';

test('fill fails on lost text or another number, however late, and says what it found', async ({ warm }) => {
  const undo = "() => this.value = 'old'";
  const cases = {
    clamp: ['if (this.value > 100) this.value = 100', '150', '"100"'],
    cut: ['this.value = this.value.slice(0, 5)', 'abcdefgh', '"abcde"'],
    frame: [`requestAnimationFrame(${undo})`, 'new', '"old"'],
    timer: [`setTimeout(${undo}, 30)`, 'new', '"old"'],
    request: [`fetch('/wait/100').then(${undo})`, 'new', '"old"'],
    emptied: ["setTimeout(() => this.value = '', 30)", 'new', 'is empty'],
    replaced: ["this.outerHTML = '<input id=replaced value=old>'", 'new', '"old"'],
  };
  await warm.open(
    Object.entries(cases)
      .map(([id, [code]]) => `<input id=${id} oninput="${code}">`)
      .join('') + '<input id=pin type=password oninput="this.value = this.value.slice(0, 6).toLowerCase()">',
  );
  for (const [id, [, text, found]] of Object.entries(cases))
    expect(await warm.fails(3, 'not-actionable', 'fill', `#${id}`, text)).toContain(found);
  expect(await warm.fails(3, 'not-actionable', 'fill', '#pin', 'hunter2-long')).not.toContain('hunter');
  await warm.fails(3, 'not-actionable', 'fill', '#pin', 'Tr0ub');
  await warm.fails(3, 'not-actionable', 'fill', '#cut', 'abcdefgh', '--slowly');
  expect(await flow(warm, 'fill #clamp 150 --force', 'get value #clamp')).toBe('100');
});

test('fill accepts a page that reformats, restores, replaces or takes the text', async ({ warm }) => {
  await warm.open(`<input id=price oninput="setTimeout(() => this.value = Number(this.value).toFixed(2), 20)">
    <input id=late oninput="const { value } = this; this.value = ''; setTimeout(() => this.value = value, 150)">
    <input id=anew oninput="const next = this.cloneNode(); setTimeout(() => this.replaceWith(next))">
    <input id=leaves oninput="this.remove()"><input class=blank oninput="this.className = ''; this.after(Object.assign(document.createElement('input'), { className: 'blank' }))">
    <p id=tags></p><input id=tag oninput="if (this.value.endsWith(',')) { tags.append(this.value); this.value = '' }">
    <form onsubmit="document.title = chat.value; this.reset(); return false"><input id=chat></form>`);
  expect(await warm.notes('fill', '#price', '12')).toContain('"12.00"');
  const steps = ['#late a', '#anew b', '#leaves c', '.blank d', '#tag red,green, --slowly', '#chat hello --submit'];
  expect(await flow(warm, ...steps.map((step) => `fill ${step}`), 'get text #tags', 'get title')).toBe(
    'red,green,\nhello',
  );
  expect(await warm.fails(3, 'not-actionable', 'fill', '#tag', 'blue,')).toContain('--slowly');
});

test('fill replaces the text of a field that changes on focus or on a click', async ({ warm }) => {
  const plain = "this.value = this.value.replace(',', '')";
  await warm.open(`<input id=a value=1,000 onfocus="${plain}"><input id=b value=1,000 onfocus="setTimeout(() => ${plain})">
    <input id=c value=1,000 onfocus="this.onbeforeinput = () => { this.onbeforeinput = null; ${plain} }">
    <input id=d readonly onfocus="this.readOnly = false"><input id=e readonly>
    <div id=f style="cursor:text" onclick="this.contentEditable = true">old</div>
    <script>e.addEventListener('mousedown', () => e.readOnly = false)</script>`);
  expect(await flow(warm, ...[...'abcdef'].map((id) => `fill #${id} 25`), values, 'get text #f')).toBe(
    '25,25,25,25,25\n25',
  );
});

test('fill refuses what a colour or a range cannot hold, and leaves it as it was', async ({ warm }) => {
  await warm.open(
    '<input id=colour type=color value=#112233><input id=range type=range step=5 value=10><input id=gone hidden>',
  );
  for (const [target, text] of [
    ['#colour', 'bluish'],
    ['#range', '900'],
    ['#range', '12'],
    ['#range', 'many'],
  ])
    expect(await warm.fails(3, 'not-actionable', 'fill', target, text)).toContain('it takes');
  expect(await flow(warm, values, "fill #colour '#AABBCC'", 'fill #range 35.0', 'fill #gone x --force', values)).toBe(
    `#112233,10,\n#aabbcc,${onFirefox ? '35.0' : '35'},x`,
  );
});

test('typing follows the focus only out of a field that is full', async ({ warm }) => {
  const next = 'this.nextElementSibling.focus()';
  for (const [box, options] of [
    [`maxlength=1 oninput="${next}"`, '--slowly'],
    [`maxlength=1 value=9 oninput="setTimeout(() => ${next}, 30)"`, ''],
    [`style="width:2em" oninput="${next}"`, '--slowly'],
  ]) {
    await warm.open(`<input id=first ${box}>${`<input ${box}>`.repeat(3)}<button>Verify</button>`);
    expect(await flow(warm, `fill #first 4711 ${options}`, values)).toBe('4,7,1,1');
  }
  await warm.open(`<input id=jumpy oninput="${next}"><input><input id=stuck maxlength=2><input maxlength=2>`);
  expect(await warm.fails(3, 'not-actionable', 'fill', '#jumpy', 'abc', '--slowly')).toContain('lost the focus');
  await warm.fails(3, 'not-actionable', 'fill', '#stuck', '1234');
  expect(await flow(warm, values)).toBe('a,,12,');
});

test('every character has its key events', async ({ warm }) => {
  await warm.open(
    '<input onkeydown="down.append(event.key)" onkeyup="up.append(event.key)"><p id=down></p><p id=up></p>',
  );
  expect(
    await flow(warm, 'fill input aéж😀 --slowly', 'press ß', 'get text #down', 'get text #up', 'get value input'),
  ).toBe('aéж😀ß\naéж😀ß\naéж😀ß');
});

test('a key or a click after typing meets the result list for that text', async ({ warm }) => {
  await warm.open(`<input id=q><button id=first onclick="document.title = this.textContent">stale</button><script>
    let timer;
    q.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => fetch('/wait/50').then(() => first.textContent = q.value), 300);
    };
    q.onkeydown = ({ key }) => key === 'Enter' && first.click() || true</script>`);
  const steps = [
    'fill #q tea',
    'press Enter',
    'get title',
    'press m',
    'click #first',
    'get title',
    'fill #q ale',
    'get text #first',
  ];
  expect(await flow(warm, ...steps)).toBe('tea\nteam\nale');
});

test('an emptied field passes only if the text has appeared as a tag', async ({ warm }) => {
  const empties = (id, more = '') =>
    `<input id=${id} oninput="if (this.value.length > 3) { ${more}; this.value = '' }">`;
  await warm.open(`<p>Offices in Oslo</p><ul><li>Oslo</ul><p id=out></p>${empties('plain')}
    ${empties('redraws', "document.querySelector('ul').innerHTML += ''")}
    ${empties('scolds', "out.append('No office in ' + this.value)")}
    ${empties('tags', "out.append(Object.assign(document.createElement('b'), { textContent: this.value + ' ×' }))")}`);
  for (const id of ['#plain', '#redraws', '#scolds'])
    await warm.fails(3, 'not-actionable', 'fill', id, 'Oslo', '--slowly');
  await warm.ok('fill', '#tags', 'Oslo', '--slowly');
});

test('a covered field is refused, but not one under its own hint, a bar or a list that closes', async ({ warm }) => {
  const over = 'position:absolute;inset:0';
  await warm.open(`<style>p { position: relative; width: 200px }</style>
    <p><input id=veiled><span id=veil style="${over};background:#0008"></span></p>
    <p><input id=hinted><span style="${over}">Your name</span></p>
    <p><input id=code style="opacity:0"><span style="${over};background:#eee"></span></p>
    <p><input id=city onfocus="list.hidden = false" onblur="list.hidden = true"></p>
    <p><input id=street><span id=list hidden style="${over};background:#eee"></span></p>
    <input id=low style="position:absolute;top:97vh"><div style="height:300vh"></div>
    <div style="position:fixed;inset:85vh 0 0;background:#eee"></div>`);
  expect(await warm.fails(3, 'not-actionable', 'fill', '#veiled', 'a', '--timeout', '100ms')).toContain(
    'covered by <span',
  );
  const steps = ['hinted', 'code', 'city', 'street', 'low'].map((id) => `fill #${id} a`);
  expect(await flow(warm, ...steps, values, 'fill #veiled b --force', 'get value #veiled')).toBe(',a,a,a,a,a\nb');
});

test('a fill that the page undoes later fails the next command, or the end of the flow', async ({ warm }) => {
  await warm.open(`<input id=q oninput="setTimeout(() => this.value = '', 400)"><input id=next>
    <input id=sum oninput="next.value = 7"><button onclick="document.title = 'sent'">Send</button>`);
  for (const rest of ['', 'fill #next b\nclick button'])
    expect(await warm.run('run', '-', { input: `fill #q a\n${rest}` })).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('The fill of #q was undone'),
    });
  expect(await flow(warm, 'fill #next c', 'fill #sum 1', 'get value #next', 'get title --json')).toBe('7\n""');
});

test('a field that goes away is judged by what it was given', async ({ warm }) => {
  await warm.open(`<input id=spoils oninput="this.value = 'x'; this.remove()">
    <input id=submits oninput="location = 'about:blank'">`);
  await warm.fails(3, 'not-actionable', 'fill', '#spoils', 'abc');
  await warm.ok('fill', '#submits', 'abc');
});

test('a covered list is refused, and a field is not read as empty text', async ({ warm }) => {
  await warm.open(`<textarea>Declined</textarea><select><option>a<option>b</select>
    <div class=veil style="position:fixed;inset:0"></div>`);
  const soon = ['--timeout', '300ms'];
  expect(await warm.fails(3, 'not-actionable', 'select', 'select', 'b', ...soon)).toContain(
    'covered by <div class="veil">',
  );
  expect(await warm.fails(3, 'cannot-tell', 'expect', 'text', 'textarea', 'Declined', '--not', ...soon)).toContain(
    'expect value',
  );
});
