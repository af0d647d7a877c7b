import { readFileSync } from 'node:fs';
import JSZip from 'jszip';
import { expect, test } from './support/fixtures';

test("the shards' reports merge into one that explains each failure", async ({ warm, site }) => {
  const markup = '<img src=x onerror=alert(1)>';
  site.page(`<h1>Hello</h1><input type=password><script>fetch('/status/503?<b>'); fetch('/wait/0')</script>`, '/home');
  warm.write('suite/a.flow', `@tags checkout\nrun parts/login.flow`);
  warm.write(
    'suite/parts/login.flow',
    '@helper\nnavigate /home\nfill input hunter22\nexpect text h1 Welcome --timeout 0',
  );
  warm.write(
    'suite/b.flow',
    `@tags smoke\nnavigate /home\nexpect title '${markup}' --soft --timeout 0\nexpect text h1 Bye --soft --timeout 0`,
  );
  warm.write('suite/c.flow', '@tags smoke\nget url');
  warm.write('suite/d.flow', `@skip ${markup}\nget url`);
  const shard = (index) =>
    warm.run(
      'test',
      'suite',
      '--base-url',
      site.url,
      '--shard',
      `${index}/2`,
      '--report',
      `shard-${index}`,
      '--workers',
      '1',
    );
  const [first, second] = await Promise.all([shard(1), shard(2)]);
  const nested =
    /login.flow:4\n.*4 \| expect text h1 Welcome.*\n.*\| +\^+\n.*run from suite\/a.flow:2\n.*2 \| run parts.*\n.*expected: .*Welcome.*\n.*actual: .*Hello/;
  expect(first.stdout).toMatch(nested);
  expect(second.stdout).toMatch(/3 \| expect title[^]*4 \| expect text h1 Bye/);
  const alone = await warm.run('run', 'suite/a.flow', '--base-url', site.url);
  expect(alone.stderr).toMatch(nested);
  expect(alone.stderr).toMatch(/Before it, in the browser:\n.*login.flow:\d: 503 GET/);

  expect(await warm.fails(2, 'usage', 'merge-reports', 'shard-1', '--report', 'all')).toContain('Shard 2/2 is missing');
  const merged = await warm.run('merge-reports', 'shard-2', 'shard-1', '--report', 'all', '--junit', 'all.xml');
  expect(merged).toMatchObject({ code: 1, stdout: expect.stringContaining('1 passed, 2 failed, 1 skipped') });

  const [, zip] = /\[\[ATTACHMENT\|(all\/browsecli-evidence\/\d+-trace.zip)]]/.exec(warm.read('all.xml'));
  const trace = await JSZip.loadAsync(readFileSync(warm.path(zip)), { checkCRC32: true });
  const lines = (await trace.file('trace.trace').async('string')).trim().split('\n');
  const calls = lines.map((line) => JSON.parse(line)).filter(({ type }) => ['before', 'log', 'after'].includes(type));
  expect(calls.filter(({ method }) => method === 'tracingGroup').map(({ title }) => title)).toEqual([
    'suite/parts/login.flow:2: navigate /home',
    'suite/parts/login.flow:3: fill input [secret:PASSWORD]',
    'suite/parts/login.flow:4: expect text h1 Welcome --timeout 0',
  ]);
  for (const text of [
    JSON.stringify(calls),
    warm.read('all.xml'),
    warm.read('all/index.html'),
    warm.read('all/browsecli-report.json'),
  ])
    expect(text).not.toContain('hunter22');

  await warm.ok('run', '-', {
    input: `navigate ./all/index.html
      expect text '.requests >> nth=0' '503 GET'
      expect text '.requests >> nth=0' /wait/ --not
      expect text '.flow.skipped .why' '${markup}'
      expect count '.thumbnail img' 6
      expect count 'figure img' 5
      expect js '[...document.querySelectorAll("figure img")].every((image) => image.naturalWidth > 0)'
      select select smoke
      expect text #shown '2 of 4 shown'
      check '[value=failed]'
      reload
      expect text '.flow:visible .name' suite/b.flow
      fill '[type=search]' welcome
      expect text #shown 'No test matches.'
      select select 'All tags'
      expect text '.flow:visible .name' suite/a.flow`,
  });
});
