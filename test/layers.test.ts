import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

/** A folder may import only those before it. */
const ORDER =
  'system protocol syntax sessions artifacts commands config companion daemon mcp browser flows cli bin'.split(' ');

const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts') && !name.endsWith('.d.ts'))
  .map((name) => name.replaceAll('\\', '/'));

function resolved(file, name) {
  const path = posix.join(posix.dirname(file), name);
  return [`${path}.ts`, `${path}/index.ts`].find((each) => files.includes(each)) ?? path;
}

const imports = files.flatMap((file) =>
  [
    ...readFileSync(`src/${file}`, 'utf8').matchAll(/(?:^(?:import|export) (type )?[^;(=]*?from |import\()'([^']+)'/gm),
  ].map(([, typeOnly, name]) => ({
    file,
    typeOnly,
    local: name.startsWith('.'),
    name: name.startsWith('.') ? resolved(file, name) : name,
  })),
);
const local = imports.filter((each) => each.local);

const ENTRY = /^companion\/injected\/(entry|functions)\.ts$/;
const isPageCode = (file) => file.startsWith('companion/injected/') || file.endsWith('.page.ts');

/** Gives the first ring in a list of [from, to], as the way round it. */
function ringIn(edges) {
  const cleared = new Set();
  const visit = (node, way) => {
    if (way.includes(node)) return [...way.slice(way.indexOf(node)), node];
    if (cleared.has(node)) return undefined;
    for (const [from, to] of edges) {
      const ring = from === node && to !== node && visit(to, [...way, node]);
      if (ring) return ring;
    }
    cleared.add(node);
  };
  return edges.map(([from]) => visit(from, [])).find(Boolean);
}

test('imports run one way between the top folders, types included', () => {
  const rank = (path) => ORDER.indexOf(path.split('/')[0]);
  expect(local.length).toBeGreaterThan(300);
  expect(local.filter(({ file, name }) => rank(name) < 0 || rank(name) > rank(file))).toEqual([]);
});

test('no files and no folders form a ring, types included', () => {
  expect(
    ringIn([
      ['a', 'b'],
      ['b', 'c'],
      ['c', 'b'],
    ]),
  ).toEqual(['b', 'c', 'b']);
  expect(ringIn(local.map(({ file, name }) => [file, name]))).toBeUndefined();
  // The page code is a program of its own, whose entry gathers the features.
  for (const inPage of [true, false]) {
    const own = local.filter(({ file, name }) => isPageCode(file) === inPage && isPageCode(name) === inPage);
    const folders = own
      .filter(({ file }) => !ENTRY.test(file))
      .map(({ file, name }) => [file, name].map(posix.dirname));
    expect(ringIn(folders)).toBeUndefined();
  }
});

test('page code and the code that calls it share only types, and plain data from protocol/ and syntax/', () => {
  const crossing = ({ file, name }) => isPageCode(file) !== isPageCode(name) && !/^(protocol|syntax)\//.test(name);
  expect(local.filter((each) => !each.typeOnly && crossing(each))).toEqual([]);
});

test('each process knows the next only as a program', () => {
  const crossing = ({ file, name }) =>
    (/^(cli|flows)\//.test(file) && /^(daemon\/|browser\/(launch\/|backend)|mcp\/server-backend)/.test(name)) ||
    (name.startsWith('companion/') && !/^(companion|bin)\//.test(file));
  expect(local.filter((each) => !each.typeOnly && crossing(each))).toEqual([]);
});

test('only mcp/ knows the MCP SDK, and nothing imports more of Playwright than its types', () => {
  const strays = ({ file, name, typeOnly }) =>
    (name.startsWith('@modelcontextprotocol') && !file.startsWith('mcp/')) || (/^@?playwright/.test(name) && !typeOnly);
  expect(imports.filter(strays)).toEqual([]);
});

test('the thin client holds no library', () => {
  const { metafile, outputFiles } = buildSync({
    entryPoints: ['src/bin/browsecli.ts'],
    bundle: true,
    platform: 'node',
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((path) => path.includes('node_modules'))).toEqual([]);
  expect(outputFiles[0].text.length).toBeLessThan(20_000);
});
