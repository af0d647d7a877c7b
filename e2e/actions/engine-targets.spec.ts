import { expect, test } from '../support/fixtures';

const FORM = `<label>Name <input id=name></label>
<label><input type=checkbox id=terms> Terms</label>
<label>Size <select id=size onchange="log.append(' ' + this.value)"><option>S<option value=m>Medium</select></label>
<button onclick="log.append(' saved')">Save</button> <button aria-hidden=true onclick="log.append(' ghost')">Save</button>
<button data-testid=later onclick="log.append(' later')">Save for <b>later</b></button>
<p id=log>log:</p><div id=host></div>
<script>host.attachShadow({ mode: 'open' }).innerHTML = '<a href="#in">Inner link</a><i>twin</i>'</script><i>twin</i>`;

test('locators, text and refs act on what Playwright matches', async ({ warm }) => {
  await warm.open(FORM);
  await warm.ok('fill', "getByLabel('Name')", 'Ada');
  await warm.ok('check', "getByRole('checkbox', { name: 'Terms' })");
  await warm.ok('select', "getByLabel('Size')", 'Medium');
  await warm.ok('click', "getByRole('button', { name: 'Save', exact: true })");
  await warm.ok('click', 'text=for LATER');
  await warm.ok('click', "getByRole('link', { name: 'inner' })");
  expect(await warm.ok('eval', '[document.querySelector("#name").value, terms.checked, location.hash].join()')).toBe(
    'Ada,true,#in',
  );
  expect(await warm.ok('get', 'text', 'p:has-text("log")')).toBe('log: m saved later');
  expect((await warm.run('get', 'text', 'text=twin')).stderr).toContain('matches 2 elements');

  const snapshot = await warm.ok('snapshot');
  const refOf = (role) => new RegExp(`${role}.*\\[ref=(\\w+)\\]`).exec(snapshot)[1];
  await warm.ok('fill', refOf('textbox'), 'Grace');
  await warm.ok('uncheck', refOf('checkbox'));
  await warm.ok('select', refOf('combobox'), '--index', '0');
  await warm.ok('click', refOf('button "Save for later"'));
  await warm.ok('expect', 'value', refOf('textbox'), 'Grace');
  await warm.ok('expect', 'unchecked', '#terms');
  expect(await warm.ok('get', 'text', '#log')).toBe('log: m saved later S later');
  const lines = (await warm.ok('export')).split('\n').slice(-6, -1);
  expect(lines.map((line) => /getBy\w+\('(\w+)/.exec(line)?.[1])).toEqual([
    'textbox',
    'checkbox',
    'Size',
    'later',
    'textbox',
  ]);
});

test("the direct path reaches Playwright's engine, where the page's globals are out of sight", async ({
  warm,
  directPath,
}) => {
  test.skip(!directPath);
  await warm.open(`<p title=true>Words</p><script>Element.prototype.getAttribute = () => 'forged'</script>`);
  expect(await warm.ok('get', 'attr', "getByText('Words')", 'title')).toBe('true');
});
