import { expect, test } from 'vitest';
import { expectSeen } from '../../src/browser/export/visibility';
import { pagesForThisFile } from './on-html';

const open = pagesForThisFile();
const SHUT = 'height:0;overflow:hidden';
const TURNED = 'transform:rotateY(180deg)';
const AWAY = 'position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)';

let isSeenInExport;
expectSeen('', true, { use: ({ top }) => (isSeenInExport = (0, eval)(`${top}; isSeen`)), options: () => '' });

test.each([
  '<div style="height:20px;overflow:auto"><p style="height:900px"></p><b id=it>x</b></div>',
  '<p style="height:9000px"></p><div style="content-visibility:auto"><p>a</p><p id=it>x</p></div>',
  `<div style="${SHUT}"><b id=it style="position:fixed">x</b></div>`,
  '<label><input id=it type=checkbox style="opacity:0;width:0;height:0">Terms</label>',
  `<label><span style="${AWAY}"><input id=it type=radio></span>Red</label>`,
  `<input id=it type=file style="${AWAY}"><label for=it>Upload</label>`,
  '<p><input id=it type=checkbox style="opacity:0;position:absolute"><span>Drawn box</span></p>',
  '<div id=it role=dialog><div><p style="position:fixed">x</p></div></div>',
  '<svg><g id=it><path d="M10 50 H190" stroke=red /></g></svg>',
  `<div style="${TURNED};transform-style:preserve-3d"><p id=it style="${TURNED};backface-visibility:hidden">x</p></div>`,
  '<p id=it style="clip-path:inset(0 0 50% 0)">x</p>',
])('a person can see %s', async (html) => {
  const { on, page } = await open(html);
  expect(await on('#it', 'whyUnseen')).toBeUndefined();
  expect(await isSeenInExport(page.locator('#it'))).toBe(true);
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
  `<div id=it style="${SHUT}"><p>x</p></div>`,
  `<div style="${TURNED};transform-style:preserve-3d"><p style="backface-visibility:hidden"><b id=it>x</b></p></div>`,
  '<p id=it style="clip-path:inset(0 0 100% 0)">x</p>',
  '<body style="overflow-x:hidden"><nav id=it style="position:absolute;left:100%">x</nav>',
])('nobody can see %s', async (html) => {
  const { on, page } = await open(html);
  expect(await on('#it', 'whyUnseen')).toBeTypeOf('string');
  // An exported test takes any label that can be seen for its control.
  if (!html.includes('for=it')) expect(await isSeenInExport(page.locator('#it'))).toBe(false);
});
