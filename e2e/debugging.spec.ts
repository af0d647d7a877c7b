import { needs, onFirefox } from './support/browser';
import { expect, test } from './support/fixtures';
import { Site } from './support/site';

const mapOf = (source, more = {}) => ({ version: 3, sources: [source], names: [], mappings: 'AAyCA', ...more });
const inline = (map) => `data:application/json;base64,${btoa(JSON.stringify(map))}`;
const script = (name, map, code = `throw new Error('${name}')`) => `${code}\n//# sourceMappingURL=${map}`;

test('stacks go through each kind of source map, and stay plain without a good one', async ({ warm, site }) => {
  const other = await new Site().start();
  const foreign = other.page(JSON.stringify(mapOf('foreign.ts')), '/map');
  site.page(JSON.stringify(mapOf('file.ts', { sourceRoot: 'src' })), '/file.map');
  site.page(JSON.stringify(mapOf('src/header.ts')), '/header.map');
  site.page('{"version', '/broken.map');
  site.page((_, response) => response.writeHead(302, { location: foreign }).end(), '/away.map');
  site.page((_, response) => response.end(JSON.stringify(mapOf('huge.ts', { pad: 'x'.repeat(34e6) }))), '/huge.map');
  const scripts = {
    file: script('file', 'file.map'),
    header: (_, response) => response.writeHead(200, { sourcemap: '/header.map' }).end("throw new Error('header')"),
    index: script(
      'index',
      inline({ version: 3, sections: [{ offset: { line: 0, column: 0 }, map: mapOf('src/index.ts') }] }),
    ),
    rejected: script('', inline(mapOf('src/rejected.ts')), "Promise.reject(new Error('rejected'))"),
    logged: script('', inline(mapOf('webpack://app/./src/logged.ts')), "console.error('Oh', new Error('logged'))"),
    ...Object.fromEntries(['missing', 'broken', 'away', 'huge'].map((name) => [name, script(name, `${name}.map`)])),
    foreign: script('foreign', foreign),
  };
  const tags = Object.entries(scripts).map(
    ([name, code]) => `<script src="${site.page(code, `/${name}.js`)}"></script>`,
  );
  await warm.run('expect', 'no-errors', '--clear');
  await warm.open(`${tags.join('\n')}<script>${script('inline', inline(mapOf('src/inline.ts')))}</script>`);
  expect(site.hits.join()).not.toContain('.map');
  const printed = await warm.ok('console');
  other.stop();
  // Firefox gives no stack with these.
  const stackless = ['rejected', 'logged'];
  for (const name of stackless) expect(printed).toContain(`Error: ${name}\n`);
  for (const name of ['file', 'header', 'index', 'inline', ...(onFirefox ? [] : stackless)])
    expect(printed).toContain(`Error: ${name}\n    at src/${name}.ts:42:1`);
  for (const name of ['missing', 'broken', 'away', 'huge', 'foreign'])
    expect(printed).toContain(`Error: ${name}\n    at ${site.url}/${name}.js:1:7`);
  expect(other.hits).toEqual([]);
  expect(await warm.ok('requests', '--static')).not.toContain('.map');
  expect((await warm.json('console', '--clear'))[0]).toMatchObject({
    text: 'Error: file',
    stack: ['src/file.ts:42:1'],
  });
  expect(await warm.ok('console')).toBe('');
  expect(await warm.fails(1, 'check-failed', 'expect', 'no-errors', '--clear')).toContain('at src/file.ts:42:1');
});

test('cut values are marked, a failed request shows its bodies, and --clear forgets', async ({ warm, site }) => {
  await warm.open(`<script>
    console.log({ a: { b: 1 }, c: [1] }, { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6 }, { a: 'Object' }); console.warn(Array(101).fill(0));
    fetch('/status/500', { method: 'POST', body: 'sent' }); fetch('/status/200')</script>`);
  // Firefox cuts only what is nested.
  expect(await warm.ok('console', '--level', 'warning', '--clear')).toContain(
    onFirefox ? `[${'0, '.repeat(100)}0]` : '0, …]',
  );
  expect(await warm.ok('console')).toBe(
    `[log] {a: {…}, c: Array(1) […]} {a: 1, b: 2, c: 3, d: 4, e: 5, ${onFirefox ? 'f: 6' : '…'}} {a: Object}`,
  );
  const [{ index }] = await warm.json('requests', '--status', '5xx', '--clear');
  expect(await warm.ok('network-request', String(index))).toMatch(/> sent\n[^]*< <h1>Status 500/);
  expect(await warm.ok('requests', '--clear')).toMatch(/^\d+ 200 GET .*\n\d+ 200 GET .*$/);
  expect(await warm.ok('requests', '--static')).toBe('');
  await warm.ok('expect', 'response', `${site.url}/status/500`, '--body', 'Status');
  await warm.run('expect', 'no-errors', '--clear');
});

test('vitals are null until they are measured', async ({ warm }) => {
  needs('layout-shift');
  await warm.open('');
  expect(await warm.json('vitals')).toEqual({ lcp: null, cls: null, inp: null, fcp: null, ttfb: expect.any(Number) });
  await warm.open(
    '<h1>Shop</h1><button onclick="for (const end = Date.now() + 150; Date.now() < end; );">Slow</button>',
  );
  await expect.poll(async () => (await warm.json('vitals')).lcp).toBeGreaterThan(0);
  await warm.ok('eval', "document.body.style.paddingTop = '300px'");
  await expect.poll(async () => (await warm.json('vitals')).cls).toBeGreaterThan(0);
  await warm.ok('click', 'button');
  await expect.poll(async () => (await warm.json('vitals')).inp).toBeGreaterThan(100);
});
