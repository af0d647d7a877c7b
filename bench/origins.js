// What credentials and origin rules cost a page load.
import assert from 'node:assert';
import { cli, median, printMachine, printTable, serve } from './common.js';

const ROUNDS = Number(process.env.ROUNDS ?? 9);
const SCRIPTS = [0, 20, 100];

const numbers = (count) => Array.from({ length: count }, (_, at) => at);
const page = (count) =>
  numbers(count)
    .map((at) => `<script src=/${at}.js></script>`)
    .join('');
const site = await serve(
  Object.fromEntries([
    ...SCRIPTS.map((count) => [`/${count}`, `<script>ran = 0</script>${page(count)}`]),
    ...numbers(SCRIPTS.at(-1)).map((at) => [`/${at}.js`, 'ran++']),
  ]),
);
const sessions = Object.entries({
  neither: [],
  '`--header`': ['--header', 'X-Key: value'],
  '`--http-credentials`': ['--http-credentials', 'ada:lovelace'],
  '`--allowed-origins`': ['--allowed-origins', site],
}).map(([label, options], at) => ({ label, options, name: `s${at}`, times: SCRIPTS.map(() => []) }));

for (const { name, options } of sessions) await cli('start', '--session', name, ...options);
for (let round = 0; round <= ROUNDS; round++)
  for (const [at, count] of SCRIPTS.entries())
    for (const { name, times } of sessions) {
      await cli('navigate', `${site}/${count}`, '--session', name);
      const read = "[ran, performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd]";
      const [ran, ms] = JSON.parse((await cli('eval', read, '--json', '--session', name)).stdout).result;
      assert.equal(ran, count);
      if (round > 0) times[at].push(ms);
    }
await printMachine();
printTable(
  'Until DOMContentLoaded, in ms',
  ['Session', ...SCRIPTS.map((count) => `${count + 1} request${count ? 's' : ''}`)],
  sessions.map(({ label, times }) => [label, ...times.map(median)]),
);
