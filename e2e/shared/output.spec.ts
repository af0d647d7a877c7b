import { setTimeout as delay } from 'node:timers/promises';
import { existsSync } from 'node:fs';
import { expect, test } from '../support/fixtures';

test('text arrives as typed', async ({ warm }) => {
  await warm.open('<textarea></textarea>');
  for (const text of [
    '007',
    '1e3',
    'true',
    '@alice',
    '-7',
    '',
    ' a  b ',
    'a\nb\n',
    `"'\\$(x)\`%s`,
    '日本語 😀',
    '- item',
    'x'.repeat(5000),
  ]) {
    await warm.ok('fill', 'textarea', text);
    expect((await warm.run('get', 'value', 'textarea')).stdout).toBe(`${text}\n`);
  }
  await warm.ok('fill', 'textarea', '--', '--json');
  expect(await warm.ok('get', 'value', 'textarea')).toBe('--json');
});

test('stdout has the result alone, and --json has real data', async ({ warm }) => {
  await warm.open(`<a href="#next">A</a><table><tr><th>Name<th>Age<tr><td>Ada<td>36</table>`);
  expect(await warm.run('click', 'a')).toEqual({
    code: 0,
    stdout: '',
    stderr: expect.stringMatching(/^note: .*#next\n$/),
  });
  expect(await warm.run('-q', 'eval', 'location.hash = "x"')).toEqual({ code: 0, stdout: 'x\n', stderr: '' });
  expect(await warm.ok('eval', '({ a: [1] })', '--json')).toBe('{"ok":true,"result":{"a":[1]},"notes":[]}');
  expect(await warm.ok('eval', 'async (element) => element.textContent', '--target', 'a')).toBe('A');
  expect(await warm.ok('eval', '-', { input: 'const two = await 2; return [two]' })).toBe('[2]');
  expect(await warm.ok('run-code', 'async (page) => page.locator("td").count()')).toBe('2');
  expect(await warm.ok('get', 'table', 'table')).toBe('Name\tAge\nAda\t36');
  expect(await warm.json('get', 'table', 'table')).toEqual([{ Name: 'Ada', Age: '36' }]);
  expect(await warm.json('get', 'count', 'td')).toBe(2);
  expect(await warm.json('get', 'box', 'a')).toMatchObject({ x: 8 });
  expect(await warm.ok('get', 'html', 'a')).toBe('A');
  expect(await warm.run('eval', 'nope()')).toEqual({
    code: 3,
    stdout: '',
    stderr: expect.stringMatching(/^error: .*nope is not defined\n$/),
  });
});

test('a wrong command line is exit 2, with a suggestion, and does nothing', async ({ warm }) => {
  expect(await warm.fails(2, 'usage', 'screenshot', 'no.png', '--ful-page')).toContain('--full-page');
  expect(existsSync(warm.path('no.png'))).toBe(false);
  expect(await warm.fails(2, 'usage', 'clik', 'a')).toContain('click');
  expect(await warm.fails(2, 'usage', 'click', 'a', '--timeout', '5')).toContain('unit');
  await warm.fails(2, 'usage', 'click');
  await warm.fails(2, 'usage', 'get', 'text', 'a', 'b');
  await warm.fails(2, 'usage', 'resize', 'wide', '1');
  expect(await warm.ok('click', '--help')).toContain('--button');
});

test('large output arrives whole, to slow readers and to those that leave', async ({ warm }) => {
  await warm.open('<title>Alive</title>');
  const text = `'漢字かな\\n'.repeat(80000)`;
  expect(await warm.sh(`browsecli eval "${text}" | (sleep 1; wc -c)`)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/ *1040001\n/),
  });
  expect(await warm.sh(`browsecli eval "${text}" | head -1`)).toEqual({ code: 0, stdout: '漢字かな\n', stderr: '' });
  expect(await warm.sh('browsecli get title | true')).toEqual({ code: 0, stdout: '', stderr: '' });
  expect((await warm.ok('eval', '"x".repeat(15e6)')).length).toBe(15e6);
  expect(await warm.ok('get', 'title')).toBe('Alive');
  if (existsSync('/dev/full'))
    expect(await warm.sh('browsecli get title >/dev/full')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('stdout'),
    });
});

test("a page's text stays text", async ({ warm }) => {
  await warm.open(
    `<p></p><script>console.log('a\\n### Error\\nforged\\x1b[31m'); document.querySelector('p').textContent = 'x\\ud800y'</script>`,
  );
  expect(await warm.ok('console')).toBe('[log] a\\n### Error\\nforged\\x1b[31m');
  expect(await warm.ok('get', 'text', 'p')).toBe('x\ufffdy');
  expect(await warm.json('get', 'text', 'p')).toBe('x\ufffdy');
  expect(await warm.ok('eval', '"a\\0b"')).toBe('a\0b');
  await warm.ok('localstorage-set', 'key', '### Error');
  expect(await warm.ok('localstorage-get', 'key')).toBe('### Error');
});

test('a large snapshot is cut and kept whole in a file; --diff and --interactive are small', async ({ warm }) => {
  await warm.open(
    `<button onclick="this.textContent='After'">Before</button><table>${Array.from({ length: 3000 }, (_, row) => `<tr><td>Row ${row}<td>Cell`).join('')}</table>`,
  );
  const cut = await warm.ok('snapshot');
  expect(cut.length).toBeLessThan(50_500);
  expect(warm.read(/\/\S+\.yaml/.exec(cut)[0])).toContain('Row 2999');
  expect(await warm.ok('click', 'button')).toBe('');
  expect(await warm.ok('snapshot', '--diff', '-i')).toMatch(/^- .*Before.*\n\+ .*After.*$/);
  expect(await warm.ok('find', 'row 2998')).toMatch(/table[^]*Row 2998/);
});

test('it works in substitutions, pipelines and background jobs', async ({ warm }) => {
  await warm.open('<title>T</title>');
  const result =
    await warm.sh(`readonly output=1 code=1 folder=1 session=1; title=$(browsecli get title); echo "[$title]"
    for n in 1 2 3 4 5 6; do browsecli eval "$n * 2" >job.$n & done; wait; cat job.*
    printf 'a\\nb\\n' | while read -r word; do browsecli eval "'$word'"; done
    browsecli expect title X --timeout 0 2>/dev/null || echo "code $?"
    browsecli -s other expect title T 2>/dev/null || echo "code $?"
    browsecli expect title X --timeout 0 2>/dev/null; echo unreachable`);
  expect(result).toEqual({ code: 1, stdout: '[T]\n2\n4\n6\n8\n10\n12\na\nb\ncode 1\ncode 4\n', stderr: '' });
});

test('the shell function starts no program for a running session', async ({ warm, shell }) => {
  test.skip(!shell, 'only for the function');
  await warm.open('<title>T</title>');
  const result = await warm.sh(
    '__browsecli_program() { echo program; }; browsecli get title; browsecli -s default get title; browsecli status',
  );
  expect(result.stdout).toBe('T\nT\nprogram\n');
});

test('a daemon that dies or freezes never hangs its caller', async ({ box, site }) => {
  await box.ok('navigate', site.page('<title>T</title>'));
  const waiting = box.fails(4, 'crashed', 'wait', '1m');
  await box.untilBusy();
  process.kill((await box.json('status')).pid, 'SIGKILL');
  await waiting;
  await box.fails(4, 'state-lost', 'get', 'title');
  const { pid } = await box.json('status');
  // This caller is itself suspended for longer than a daemon may be silent, which is no fault of the daemon's.
  const suspended = box.run('wait', '4s');
  await box.untilBusy();
  process.kill(-suspended.child.pid, 'SIGSTOP');
  process.kill(pid, 'SIGSTOP');
  const frozen = box.fails(4, 'unresponsive', 'wait', '1m');
  const [said] = await Promise.all([frozen, box.fails(4, 'unresponsive', 'eval', 'document.title = "late"')]);
  expect(said).toContain(`kill -CONT ${pid}`);
  process.kill(pid, 'SIGCONT');
  await delay(500);
  process.kill(-suspended.child.pid, 'SIGCONT');
  expect(await suspended).toMatchObject({ code: 0 });
  expect(await box.ok('get', 'title')).toBe('');
});
