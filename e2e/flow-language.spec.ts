import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from './support/fixtures';

const flow = (...lines) => lines.join('\n');

test('a value with quotes, backslashes or a line break stays a value in every kind of target', async ({ warm }) => {
  const name = 'O\'Brien "Bob" \\d (1+1) `$&` a/b';
  const [title, html] = [`${name} >> x\ny\\`, (text) => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')];
  await warm.open(`<button title="${html(title)}">${html(name)}</button><button>Other</button><input>`);
  const targets = [
    "getByText('${N}')",
    "getByRole('button', { name: /^${N}$/ })",
    'getByTitle(\\"${T}\\", { exact: true })',
    "[title='${T}']",
    'locator(\'[title=\\"${T}\\"]\')',
    'text=\\"${N}\\"',
    "'${N}'",
    'text=/^${N}$/',
    "button:has-text('${N}')",
    "button:text-matches('^${N}$')",
    'role=button[name=\\"${N}\\"]',
    "//button[.='${N}']",
    '${WHOLE}',
  ];
  const lines = targets.map((target) => `expect count "${target}" 1 --soft --timeout 1s`);
  warm.write('values.flow', flow('N = get text button:first-child', ...lines));
  await warm.ok('run', 'values.flow', '--var', `T=${title}`, '--var', "WHOLE=getByText('Other')");
});

test('a flow runs others, goes on after a soft check, and cleans up', async ({ warm }) => {
  await warm.open('<h1>Shop</h1><input type=password>');
  const folder = join(dirname(warm.write('outer.flow', '')), 'parts');
  mkdirSync(folder, { recursive: true });
  warm.write('parts/set.flow', flow('@helper', 'SEEN = echo ${WHO}-${NONE:-x}', 'run deeper.flow'));
  warm.write('parts/deeper.flow', 'echo deeper ${WHO}');
  warm.write(
    'parts/bad.flow',
    flow('fill input --from-env PW', 'echo ${PW}', 'click #gone --timeout 100ms', 'finally', 'echo inner'),
  );
  warm.write(
    'outer.flow',
    flow(
      'run parts/set.flow --var WHO=ada',
      'echo ${SEEN} ${WHO}',
      'expect text h1 Shoe --soft --timeout 100ms',
      'run parts/bad.flow --var PW=hunter22',
      'MADE = echo never',
      'finally',
      'echo delete ${MADE}',
      'echo outer',
      'eval nothing()',
    ),
  );
  const { code, stdout, stderr } = await warm.run('run', 'outer.flow', '--var', 'WHO=bob');
  expect(stdout.trim().split('\n')).toEqual(['deeper ada', 'ada-x bob', '[secret:PW]', 'inner', 'outer']);
  expect(code).toBe(3);
  expect(stderr).toMatch(/bad.flow:3: [^]*\| click #gone.*\n.*\| {7}\^{5}\n.*run from outer.flow:4/);
  expect(stderr).toMatch(/outer.flow:3: [^]*\| {16}\^{4}\n/);
  expect(stderr).toMatch(/outer.flow:9: [^]*\| {6}\^{9}/);
  expect(stderr).toContain('outer.flow:7: The line is left out');
  expect(stderr).not.toContain('hunter22');
});

test('what only a test or a flow can heed gets a note elsewhere', async ({ warm }) => {
  await warm.open('<h1>Shop</h1>');
  warm.write('notes.csv', 'WANT\nShop\nShoe\nShip');
  warm.write(
    'notes.flow',
    flow('@data notes.csv', '@options --locale de-DE', 'expect text h1 ${WANT} --timeout 300ms'),
  );
  const { code, stderr } = await warm.run('run', 'notes.flow');
  expect(code).toBe(1);
  expect(stderr).toMatch(/--locale\) are not applied[^]*each of the 3 rows[^]*row 2 of 3, at notes.csv:3/);
  expect((await warm.run('expect', 'visible', 'h1', '--soft')).stderr).toContain('no effect outside a flow');
});

test('test heeds the @ lines, and takes its evidence before finally', async ({ box, site }) => {
  site.page('<h1>Broken</h1>', '/broken');
  box.write('users.csv', '\ufeffNAME; AGE\r\n\r\nada; 36\r\n;\r\n"b;ob";7\r\n');
  box.write('visit.flow', flow('@helper', 'navigate /wait/0/${PATH_END}'));
  box.write('rows.flow', flow('@tags a b', '@data users.csv', 'run visit.flow --var PATH_END=${AGE}/${UNIQUE}'));
  box.write('skip.flow', flow("@skip it's broken", 'fill a ${NONE}'));
  box.write(
    'soft.flow',
    flow(
      '@options --locale de-DE',
      'navigate /broken',
      `expect js 'navigator.language === "de-DE"'`,
      'expect text h1 Fine --soft --timeout 100ms',
      'finally',
      'navigate /wait/0/clean/${UNIQUE}',
    ),
  );
  const { code, stdout } = await box.run('test', '--base-url', site.url, '--workers', '1', '--retries', '1', '--json');
  const { flows } = JSON.parse(stdout).result;
  expect(code).toBe(1);
  expect(flows).toMatchObject([
    { name: 'rows.flow [ada]', status: 'passed', tags: ['a', 'b'] },
    { name: 'rows.flow [b;ob]', status: 'passed' },
    { status: 'skipped', skipReason: "it's broken" },
    { status: 'failed' },
  ]);
  const [{ failures, evidence }] = flows[3].attempts;
  expect(failures).toMatchObject([{ soft: true, at: [{ file: 'soft.flow', line: 4, mark: [15, 19] }] }]);
  expect(readFileSync(evidence.snapshot.path, 'utf8')).toContain('Broken');
  const visits = site.hits.flatMap((path) => /^\/wait\/0\/(\w+)\/([a-z\d]{12})$/.exec(path)?.slice(1) ?? []);
  expect(visits.filter((_, at) => at % 2 === 0)).toEqual(['36', '7', 'clean', 'clean']);
  expect(new Set(visits).size).toBe(7);
});
