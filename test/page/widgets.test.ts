import { expect, test } from 'vitest';
import { pagesForThisFile } from './on-html';

const open = pagesForThisFile();
const framed = (inside, input = '') =>
  `<div style="border:1px solid">${inside}<input id=x role=combobox style="border:0" ${input}></div>`;

test.each([
  [
    '<button id=x role=combobox>Large <span aria-hidden=true>open</span><i style="display:block">▼</i></button>',
    ['Large'],
  ],
  ['<button id=x role=combobox data-placeholder>Choose</button>', []],
  ['<label id=x for=b>Size</label><button id=b aria-haspopup=listbox>Large</button>', ['Large']],
  [
    '<ul id=x role=listbox><li role=option aria-selected=true>A<li role=option>B<li role=option aria-checked=true>C',
    ['A', 'C'],
  ],
  ['<div id=x><template shadowrootmode=open><div role=combobox><slot></slot></div></template>Large</div>', ['Large']],
  ['<div id=x role=combobox>A<ul role=listbox style="position:absolute"><li role=option>B</ul></div>', ['A']],
  [framed('<div>A<button>Remove</button></div><div>B</div>'), ['A', 'B']],
  [framed('<div id=hint>Choose</div>', 'aria-describedby=hint'), []],
  [framed('<label for=x>Search</label><kbd>Ctrl K</kbd>'), []],
  ['<div style="border:1px solid">Find a city <input id=x role=combobox></div>', []],
  [framed('<h2>Trip</h2><div>From</div>'), []],
  ['<div id=x><button role=combobox>A</button><button role=combobox>B</button></div>', undefined],
  ['<div id=x><button role=combobox>A</button><input></div>', undefined],
  ['<select id=x role=combobox><option>A</select>', undefined],
])('%s shows the choice %j', async (html, drawn) => {
  const { on } = await open(html);
  expect((await on('#x', 'readWidget'))?.drawn).toEqual(drawn);
});
