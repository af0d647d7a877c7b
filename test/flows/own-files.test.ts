import { mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ResultFiles } from '../../src/artifacts/result-files';
import { clearReports, saveReports } from '../../src/flows/reports/save';
import { countsOf } from '../../src/flows/results';
import { scratchFolder } from '../scratch';

const EMPTY = { flows: [], durationMs: 1, ...countsOf([]) };

/** A content of `-> PATH` is a link. */
function disk(contents) {
  const folder = scratchFolder();
  const at = (name) => name && join(folder, name);
  const add = (more) => {
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(at(name)), { recursive: true });
      if (text.startsWith('-> ')) symlinkSync(text.slice(3), at(name));
      else writeFileSync(at(name), text);
    }
  };
  const state = (path = folder) =>
    Object.fromEntries(
      readdirSync(path, { withFileTypes: true }).map((entry) => {
        const inner = join(path, entry.name);
        if (entry.isSymbolicLink()) return [entry.name, `-> ${readlinkSync(inner)}`];
        return [entry.name, entry.isDirectory() ? state(inner) : readFileSync(inner, 'utf8')];
      }),
    );
  add(contents);
  const files = new ResultFiles(at('kept'));
  const placed = ({ junit, report }) => ({ junit: at(junit), report: at(report) });
  return {
    add,
    state,
    clear: (wanted) => clearReports(files, placed(wanted)),
    save: (wanted) => saveReports(files, EMPTY, placed(wanted)),
  };
}

test.each([
  [{ 'site/index.html': '<!doctype html><title>browsecli report</title>' }, { report: 'site', junit: 'old.xml' }],
  [{ 'site/browsecli-report.json': '{"mine":1}' }, { report: 'site' }],
  [{ 'site/browsecli-evidence': 'a file' }, { report: 'site' }],
  [{ 'site/browsecli-evidence': '-> ../old' }, { report: 'site' }],
  [{ 'site/browsecli-evidence/1-trace.zip/a': 'a' }, { report: 'site' }],
  [{ 'site/index.html': '-> ../nowhere' }, { report: 'site' }],
  [{ file: 'a' }, { report: 'file/report', junit: 'new/junit.xml' }],
  [{ 'a.flow': '' }, { report: 'old', junit: 'a.flow' }],
  [{ 'users.csv': 'NAME' }, { report: 'new', junit: 'users.csv' }],
  [{ 'jest.xml': '<?xml version="1.0"?>\n<testsuites name="jest tests" >' }, { junit: 'jest.xml' }],
  [{ mine: 'a', 'link.xml': '-> mine' }, { junit: 'link.xml' }],
  [{ ring: '-> ring' }, { junit: 'ring' }],
  [{}, { junit: 'old/index.html' }],
  [{}, { junit: 'old' }],
  [{}, { report: 'new', junit: 'new' }],
  [{}, { report: 'new/a', junit: 'new' }],
  [{}, { report: 'new', junit: 'new/index.html' }],
  [{ alias: '-> old' }, { report: 'old', junit: 'alias/browsecli-evidence/a.xml' }],
])('with %j, the places %j are refused and nothing changes', async (contents, wanted) => {
  const { state, clear, save } = disk(contents);
  await save({ report: 'old', junit: 'old.xml' });
  const before = state();
  await expect(clear(wanted)).rejects.toMatchObject({ code: 'usage' });
  expect(state()).toEqual(before);
});

test("earlier reports are replaced, and the user's files and links beside them stay", async () => {
  const mine = { 'out/notes.txt': 'a', 'out/browsecli-evidence/1-login.png': 'b', 'link.xml': '-> out/junit.xml' };
  const { add, state, clear, save } = disk({ ...mine, 'out/junit.xml': '' });
  const wanted = { report: 'out', junit: 'link.xml' };
  for (let round = 0; round < 2; round++) {
    add({ 'out/browsecli-evidence/7-trace.zip': 'ours' });
    await clear(wanted);
    expect(Object.keys(state().out).sort()).toEqual(['browsecli-evidence', 'notes.txt']);
    expect((await save(wanted)).unsaved).toEqual([]);
    const { out, 'link.xml': link } = state();
    expect([link, out['notes.txt'], out['browsecli-evidence']]).toEqual([
      '-> out/junit.xml',
      'a',
      { '1-login.png': 'b' },
    ]);
    expect(out['junit.xml']).toContain('<testsuites');
  }
});

test('a file that appears during the run stays, and the report is kept elsewhere', async () => {
  const { add, state, clear, save } = disk({});
  const wanted = { report: 'dist', junit: 'a.xml' };
  await clear(wanted);
  add({ 'dist/index.html': 'built', 'a.xml': 'downloaded' });
  expect((await save(wanted)).unsaved).toEqual(Array(2).fill(expect.stringContaining('is kept as')));
  expect(state()).toMatchObject({ dist: { 'index.html': 'built' }, 'a.xml': 'downloaded' });
});
