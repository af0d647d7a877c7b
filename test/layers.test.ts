import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

/** A folder may import those in earlier rows, and its neighbours in its own. Types may come from anywhere. */
const LAYERS = [
  ['protocol', 'system'],
  ['artifacts', 'client', 'companion', 'upstream'],
  ['commands'],
  ['config', 'flows', 'shell'],
  ['daemon'],
  ['browser', 'servers'],
  ['cli'],
  ['bin'],
];

const layerOf = (path) => LAYERS.findIndex((row) => row.includes(path.split('/')[0]));
const imports = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => name.replaceAll('\\', '/'))
  .flatMap((file) =>
    [
      ...readFileSync(`src/${file}`, 'utf8').matchAll(
        /(?:^(?:import|export) (?!type )[^;]*?from |import\()'([^']+)'/gm,
      ),
    ].map(([, name]) => ({
      file,
      name: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
      local: name.startsWith('.'),
    })),
  );

test('imports run one way', () => {
  const local = imports.filter((each) => each.local);
  expect(local.length).toBeGreaterThan(300);
  expect(local.filter(({ file, name }) => layerOf(name) < 0 || layerOf(name) > layerOf(file))).toEqual([]);
});

test('the client knows the daemon, and the daemon the companion, only as a program', () => {
  const crossing = ({ file, name }) =>
    (/^cli\//.test(file) && /^(daemon|browser|servers)\//.test(name)) ||
    (name.startsWith('companion/') && !/^(companion|bin)\//.test(file));
  expect(imports.filter(crossing)).toEqual([]);
});

test('only upstream/ knows the MCP SDK, and nothing imports Playwright', () => {
  expect(
    imports.filter(
      ({ file, name }) =>
        (name.startsWith('@modelcontextprotocol') && !file.startsWith('upstream/')) || /^@?playwright/.test(name),
    ),
  ).toEqual([]);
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
