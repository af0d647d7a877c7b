import { expect, test } from 'vitest';
import { pagesForThisFile } from './on-html';

const open = pagesForThisFile();
const shadow = (inside, light) => `<div><template shadowrootmode=open>${inside}</template>${light}</div>`;

test.each([
  ['<p id=x>Hi', true],
  ['<p id=x style="display:contents">Hi', true],
  ['<p id=x hidden>Hi', false],
  ['<p id=x style="visibility:hidden">Hi', false],
  ['<p id=x>', false],
  ['<details><p id=x>Hi', false],
  [shadow('<slot></slot>', '<p id=x>Hi</p>'), true],
  [shadow('<div hidden><slot></slot></div>', '<p id=x>Hi</p>'), false],
  [shadow('', '<p id=x style="display:contents">Hi</p>'), false],
])('%s takes room: %s, as Playwright says too', async (html, shown) => {
  const { on, page } = await open(html);
  expect([await on('#x', 'takesRoom'), await page.locator('#x').isVisible()]).toEqual([shown, shown]);
});

test('the modal on top is the last one opened, wherever it stands', async () => {
  const dialogs = '<dialog id=a><button id=x>A</button></dialog><dialog id=b><button id=y>B</button></dialog>';
  for (const style of ['', '<style>::backdrop{display:none}</style>']) {
    const { on } = await open(`${style}${dialogs}<script>b.showModal();a.showModal()</script>`);
    expect(await on('#x', 'inertBecause')).toBeUndefined();
    expect(await on('#y', 'inertBecause')).toMatch(/behind the modal dialog <dialog id="a">/);
  }
});

test('an element goes out of the page and back in, and is no use in the next document', async () => {
  const { call } = await open(
    `${shadow('<input id=x value=kept>', '')}<script>document.querySelector('div').shadowRoot.firstChild.focus()</script>`,
  );
  const field = await call('focusedElement');
  expect(await field.call('heldBy')).toMatchObject({ value: 'kept' });
  expect(await field.withHandle((handle) => handle.inputValue())).toBe('kept');
  await open('<input id=x>');
  await expect(field.call('heldBy')).rejects.toThrow(/destroyed/);
});

test('page code is out of the reach of a page that tampers with its globals', async () => {
  const { on, page } = await open(
    '<p>Hi<script>Element.prototype.checkVisibility=()=>false;JSON.parse=null;before=Reflect.ownKeys(window).length+1</script>',
  );
  expect(await on('p', 'drawnText')).toMatchObject({ text: 'Hi' });
  expect(await page.evaluate('Reflect.ownKeys(window).length - before')).toBe(0);
});
