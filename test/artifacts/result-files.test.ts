import { mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { prune, ResultFiles } from '../../src/artifacts/result-files';
import { scratchFolder } from '../scratch';

test('pruning goes by age, then by size, and spares what was just made or named by the user', async () => {
  const folder = scratchFolder();
  const names = ['body-aB3dE0.bin', 'download-aB3dE1-a.csv', 'stdout-aB3dE2', 'trace-aB3dE3.zip', 'login.json'];
  for (const [at, hours] of [0, 1, 2, 100, 100].entries()) {
    const time = Date.now() / 1000 - hours * 3600;
    writeFileSync(join(folder, names[at]), '1234567890');
    utimesSync(join(folder, names[at]), time, time);
  }
  const left = async (bytes) => {
    await prune(folder, { ageMs: 72 * 3_600_000, bytes });
    return readdirSync(folder)
      .map((name) => names.indexOf(name))
      .sort();
  };
  expect([await left(1000), await left(25), await left(1)]).toEqual([
    [0, 1, 2, 4],
    [0, 1, 4],
    [0, 4],
  ]);
});

test('a numbered name passes over a file, a folder and a link, and no two writers get the same', async () => {
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  writeFileSync(at('a.json'), 'mine');
  mkdirSync(at('a (1).json'));
  symlinkSync('nowhere', at('a (2).json'));
  const write = (name, text) => new ResultFiles().write({ destination: at(name), numbered: true }, text);
  const texts = Array.from({ length: 20 }, (_, number) => `text ${number}`);
  const files = await Promise.all(texts.map((text) => write('a.json', text)));
  expect(files.map(({ path }) => readFileSync(path, 'utf8'))).toEqual(texts);
  expect([readFileSync(at('a.json'), 'utf8'), readlinkSync(at('a (2).json'))]).toEqual(['mine', 'nowhere']);
  expect(readdirSync(folder)).toHaveLength(23);
  for (const [name, second] of [
    ['b.tar.gz', 'b (1).tar.gz'],
    ['Makefile', 'Makefile (1)'],
    ['.env', '.env (1)'],
    ['v1.2.zip', 'v1.2 (1).zip'],
  ])
    expect([await write(name, ''), await write(name, '')].map(({ path }) => basename(path))).toEqual([name, second]);
});

test('a link that the user names stays a link, also if it leads nowhere yet', async () => {
  const folder = scratchFolder();
  symlinkSync('real', join(folder, 'link'));
  for (const text of ['first', 'second']) {
    await new ResultFiles().write({ destination: join(folder, 'link') }, text);
    expect([readlinkSync(join(folder, 'link')), readFileSync(join(folder, 'real'), 'utf8')]).toEqual(['real', text]);
  }
});
