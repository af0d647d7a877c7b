import { expect, test } from './support/fixtures';

test('a page that is worked through in a thread reads and searches like a small one', async ({ box, site }) => {
  const note = 'word '.repeat(120).trim();
  const rows = Array.from({ length: 2000 }, (_, at) => `<tr><td>a_${at}|<td>${note} <b>n${at}</b> end`).join('');
  await box.ok('start', '--secrets', box.write('.env', 'KEY=hunter22\n'));
  await box.ok('navigate', site.page(`<h1>Key hunt<i>er22</i></h1><table><tr><th>Id<th>Note${rows}</table>`));
  const { markdown } = await box.json('read', '--max-chars', '0');
  const lines = markdown.split('\n');
  expect([lines.length, lines[0], lines.at(-1)]).toEqual([
    2004,
    '# Key [secret:KEY]',
    `| a_1999\\| | ${note} **n1999** end |`,
  ]);
  expect(await box.ok('find', 'n1999 end')).toContain('n1999');
  await box.fails(3, 'timeout', 'find', '--regex', String.raw`/(\w+ ?)+\1!/i`);
  await box.ok('ping');
});

test('a large image is compared in a thread', async ({ warm, site }) => {
  await warm.ok('navigate', site.page('<body style="margin:0;height:2500px">'));
  const check = ['expect', 'screenshot', warm.path('tall.png'), '--full-page'];
  await warm.ok(...check, '--update');
  await warm.ok('eval', `document.body.innerHTML = '<div style="width:10px;height:10px;background:red"></div>'`);
  expect(await warm.fails(1, 'check-failed', ...check, '--timeout', '0')).toContain('100 pixels differ');
});
