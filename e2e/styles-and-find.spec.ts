import { expect, test } from './support/fixtures';

test('find matches across inline elements, and not across blocks', async ({ warm }) => {
  await warm.open(`<p>Brew for <b>three</b> <a href=/landed>whole</a> minutes.</p>
    <p>It is un<em>believ</em>able: <code>a: "b"</code>, <a href=/x>it's <strong>so</strong>: yes</a>.</p>
    <h2>See <a href=/y>the list</a> below</h2><ul><li>Green<li>Black</ul><table><tr><td>left<td>right</table>`);
  const found = await warm.ok('find', 'FOR three whole minutes');
  expect(found).toMatch(/paragraph[^]*Brew for[^]*link "whole"[^]*minutes\./);
  expect(found).not.toContain('believ');
  for (const text of ['unbelievable: a: "b", it\'s so: yes.', 'the list below'])
    expect(await warm.notes('find', text, '--max-results', '1')).toBe('');
  expect(await warm.ok('find', '--regex', 'whole minutes\\.$')).toContain('link "whole"');
  expect(await warm.ok('find', 'whole minutes', '--context', '1')).toContain('Brew for');
  for (const text of ['minutes. It is', 'Green Black', 'below Green', 'whole /landed', 'bel iev'])
    await warm.fails(3, 'not-found', 'find', text);
});

test('get style gives computed values, and refuses what is no property', async ({ warm }) => {
  await warm.open(`<style>:root{--Brand: #f00} p{color:var(--Brand);font-size:2em;border-top:1px solid}</style>
    <p>a</p><iframe srcdoc="<b hidden>b</b>"></iframe>`);
  expect(await warm.ok('get', 'style', 'p', 'color')).toBe('rgb(255, 0, 0)');
  expect(await warm.ok('get', 'style', 'b', 'display')).toBe('none');
  expect(await warm.ok('get', 'style', 'p', 'fontSize', '--Brand', '--now')).toBe('font-size: 32px\n--Brand: #f00');
  expect(await warm.ok('run', '-', { input: 'get style p --Brand' })).toContain('#f00');
  expect(await warm.ok('get', 'style', 'p', 'border')).toMatch(/top-width: 1px.*right-width: 0px/);
  expect(await warm.json('get', 'style', 'p')).toMatchObject({ display: 'block', 'font-size': '32px' });
  expect(await warm.fails(2, 'usage', 'get', 'style', 'p', 'color', 'colour')).toContain('Did you mean color?');
  expect(await warm.fails(3, 'not-found', 'get', 'style', 'p', '--brand')).toContain('--brand has no value');
});
