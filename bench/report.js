// How fast the HTML report of a large suite opens and filters.
import assert from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, median, printMachine, printTable, program, run, serve, work } from './common.js';

const [ROUNDS, STEPS] = [9, 15];

const site = await serve({ '/shop': '<h1>Shop</h1><img src=/missing.png>' });
const checks = Array(STEPS - 2).fill(`expect visible "getByRole('heading', { name: 'Shop' })"`);
for (const [name, heading] of Object.entries({ failing: 'Cart', passing: 'Shop' }))
  writeFileSync(
    join(work, `${name}.flow`),
    [`navigate ${site}/shop`, ...checks, `expect text h1 ${heading} --timeout 0`].join('\n'),
  );
assert.equal((await run(program, ['test', '--report', 'seed'])).code, 1);
const dataFile = join(work, 'seed/browsecli-report.json');
const seed = JSON.parse(readFileSync(dataFile, 'utf8'));

const TIMES = `(() => {
  const search = document.querySelector('[type=search]');
  const began = performance.now();
  search.value = 'cart';
  search.dispatchEvent(new Event('input', { bubbles: true }));
  document.body.offsetHeight;
  const searched = performance.now() - began;
  const [painted] = performance.getEntriesByName('first-contentful-paint');
  return [painted.startTime, performance.getEntriesByType('navigation')[0].loadEventEnd, searched];
})()`;

const rows = [];
for (const tests of [100, 1000]) {
  // The two real results, copied so that every tenth test has failed.
  const flows = Array.from({ length: tests }, (_, at) => ({ ...seed.flows[at % 10 ? 1 : 0], name: `test-${at}.flow` }));
  writeFileSync(dataFile, JSON.stringify({ ...seed, flows }));
  assert.equal((await run(program, ['merge-reports', 'seed', '--report', 'report'])).code, 1);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    await cli('navigate', 'about:blank');
    await cli('navigate', './report/index.html');
    await cli('expect', 'js', `performance.getEntriesByName('first-contentful-paint').length`);
    rounds.push(JSON.parse((await cli('eval', TIMES, '--json')).stdout).result);
    await cli('expect', 'text', '#shown', `${tests / 10} of ${tests} shown`);
  }
  rows.push([tests, ...[0, 1, 2].map((at) => median(rounds.map((times) => times[at])))]);
}
await printMachine();
printTable('The HTML report, in ms', ['Tests', 'first paint', 'loaded', 'first search'], rows);
