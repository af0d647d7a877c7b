import { expect, test } from '../support/fixtures';
import { replay } from '../support/replay';

const OUT = '<output id=out></output>';
const DATA = `<script>ondragstart = (event) => event.dataTransfer.setData('text', event.target.id)</script>`;
const takes = (what = "event.dataTransfer.getData('text') + ' on ' + id") =>
  `ondragover="return false" ondrop="out.value = ${what}; return false"`;
const cards = Array.from({ length: 30 }, (_, at) => `<div id=c${at} draggable=true ${takes()}>Card ${at}</div>`);
const FAR = `<div style="height:150px;overflow:auto;line-height:30px">${cards.join('')}</div>${OUT}${DATA}`;
const PALETTE = `<b id=box draggable=true>Box</b><br>
  <svg width=300 height=200><rect id=sheet width=300 height=200 /><text x=130 y=105>Sheet</text></svg>${OUT}
  <script>sheet.ondragover = () => false; sheet.ondrop = (event) => ((out.value = event.offsetX + '/' + event.offsetY), false)</script>`;

/** A list that sorts under the pointer, and ignores it for `deafMs` after each swap, as during an animation. */
const sortable = ({ style = '', axis = 'y', deafMs = 0, holdMs = 0 } = {}) => `
  <ul id=list style="user-select:none;list-style:none;${style}">${[...'ABCD']
    .map(
      (name) =>
        `<li id=${name} style="padding:12px"><i style="display:inline-block;width:12px;height:12px"></i>${name}</li>`,
    )
    .join('')}</ul>
  <script>
    let held, timer, sliding;
    list.onmousedown = ({ target }) => (timer = setTimeout(() => (held = target.closest('li')), ${holdMs}));
    onmouseup = () => (held = undefined);
    onmousemove = (event) => {
      const over = event.target.closest('li');
      if (!held) return clearTimeout(timer);
      if (!over || over === held || sliding?.playState === 'running') return;
      const box = over.getBoundingClientRect();
      const past = event.${axis} > box.${axis} + box.${axis === 'y' ? 'height' : 'width'} / 2;
      if ((past ? over.nextSibling : over.previousSibling) === held) return;
      past ? over.after(held) : over.before(held);
      sliding = over.animate({ opacity: [0.5, 1] }, ${deafMs});
    };
  </script>`;
const order = (names) => `expect js "list.textContent === '${names}'"`;
const flow = (box, ...lines) => box.ok('run', '-', { input: lines.join('\n') });

test('a drag takes its own element to the place, however the page follows it', async ({ warm, site }) => {
  await flow(
    warm,
    `navigate ${site.page(FAR)}`,
    "drag '#c0' '#c25'",
    "expect text output 'c0 on c25'",
    `navigate ${site.page(`<p style="height:30px"></p><iframe width=500 height=300 src="${site.page(FAR)}"></iframe>`)}`,
    "drag '#c28' '#c1'",
    "expect text output 'c28 on c1'",
    `navigate ${site.page(PALETTE)}`,
    "drag '#box' '#sheet' --position 20,30",
    'expect text output 20/30',
    "drag '#box' '#sheet'",
    'expect text output 75/100',
    `navigate ${site.page(sortable({ deafMs: 150 }))}`,
    "drag '#C i' '#A i'",
    order('CABD'),
    "drag '#C' '#B' --after",
    order('ABCD'),
    `navigate ${site.page(sortable({ style: 'display:flex', axis: 'x', holdMs: 200 }))}`,
    "drag '#A' '#D' --before",
    order('BCAD'),
    `navigate ${site.page('<input type=range style="width:216px;margin:50px" min=0 max=20 value=10>')}`,
    'drag input --by -50,0',
    'expect value input 5',
  );
});

test('a drag that is refused, changes nothing or lands elsewhere fails', async ({ warm }) => {
  await warm.open(`<p id=a draggable=true>Card</p><p id=shut>Shut</p><p id=plain>Plain</p>
    <p id=full ondragover="return false" ondrop="said.textContent = 'Dropped'">Full</p><time id=clock></time>
    <div id=said aria-live=polite style="position:absolute;width:1px;height:1px;overflow:hidden"></div>
    <script>setInterval(() => (clock.textContent = Date.now()), 200)</script>`);
  expect(await warm.fails(3, 'not-actionable', 'drag', '#a', '#shut')).toContain('refused');
  expect(await warm.fails(3, 'cannot-tell', 'drag', '#a', '#full')).toContain('changed nothing');
  await warm.ok('drag', '#a', '#shut', '--force');
  await warm.open(
    `<ul ondragover="return false" ondrop="this.append(A)"><li id=A draggable=true>A<li id=B>B<li>C</ul>`,
  );
  expect(await warm.fails(3, 'not-actionable', 'drag', '#A', '#B', '--after')).toContain('did not end up after #B');
  for (const words of [[], ['#B', '--by', '1,1'], ['#B', '--before', '--after'], ['--by', '1']])
    await warm.fails(2, 'usage', 'drag', '#A', ...words);
});

test('an exported test drags, and skips what is not present, in the same way', async ({ box, site }) => {
  const lines = [
    `navigate ${site.page(FAR)}`,
    "drag '#c0' '#c25'",
    "expect text output 'c0 on c25'",
    `navigate ${site.page(sortable())}`,
    "drag '#A' '#C' --after",
    order('BCAD'),
    `navigate ${site.page(`<button hidden onclick="this.hidden = true; out.value += 'yes'">Agree</button>${OUT}
      <script>setTimeout(() => (document.querySelector('button').hidden = false), 300)</script>`)}`,
    'click button --if-present',
    'click button --if-present',
    'fill textarea text --if-present',
    `expect js "out.value === 'yes'"`,
  ];
  const { run } = await replay(box, lines.join('\n'));
  expect(await run(), box.read('out/a.spec.ts')).toContain('1 passed');
});
