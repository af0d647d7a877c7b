import { expect, test } from 'vitest';
import { pagesForThisFile } from './on-html';

const open = pagesForThisFile();
const SHUT = 'height:0;overflow:hidden';
const AWAY = 'position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)';

test.each([
  '<div style="height:20px;overflow:auto"><p style="height:900px"></p><b id=it>x</b></div>',
  '<p style="height:9000px"></p><div style="content-visibility:auto"><p>a</p><p id=it>x</p></div>',
  `<div style="${SHUT}"><b id=it style="position:fixed">x</b></div>`,
  '<label><input id=it type=checkbox style="opacity:0;width:0;height:0">Terms</label>',
  `<label><span style="${AWAY}"><input id=it type=radio></span>Red</label>`,
  `<input id=it type=file style="${AWAY}"><label for=it>Upload</label>`,
  '<p><input id=it type=checkbox style="opacity:0;position:absolute"><span>Drawn box</span></p>',
])('a person can see %s', async (html) => {
  expect(await (await open(html)).on('#it', 'whyUnseen')).toBeUndefined();
});

test.each([
  '<div style="opacity:0"><b id=it>x</b></div>',
  `<div style="${SHUT}"><b id=it>x</b></div>`,
  `<b id=it style="${AWAY}">x</b>`,
  '<b id=it style="position:absolute;left:-9999px">x</b>',
  '<nav id=it style="position:fixed;left:0;transform:translateX(-100%)">x</nav>',
  '<label style="opacity:0"><input id=it type=checkbox>Terms</label>',
  `<label for=it>Terms</label><div style="${SHUT}"><input id=it type=checkbox></div>`,
  '<label for=it>Name</label> <input id=it style="opacity:0">',
  '<label><input id=it type=checkbox hidden>Terms</label>',
])('nobody can see %s', async (html) => {
  expect(await (await open(html)).on('#it', 'whyUnseen')).toBeTypeOf('string');
});
