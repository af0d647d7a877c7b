// How time grows with the page, the tabs, the sessions and the length of a flow.
import assert from 'node:assert';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, median, printMachine, printTable, serve, timeInBash, WITH_FUNCTION, work } from './common.js';

const ROUNDS = 9;
const pageOf = (rows) =>
  `<title>Rows</title><h1>Table</h1><input><button>Go</button><table>${Array.from({ length: rows }, (_, row) => `<tr><td>Row ${row}<td><a href="#${row}">Open</a>`).join('')}</table>`;
const site = await serve({ '/small': pageOf(100), '/large': pageOf(1000) });
const COMMANDS = [
  'navigate',
  'fill input text',
  'click button',
  'get text h1',
  'snapshot --max-chars 0',
  'screenshot shot.png',
];

async function column(path) {
  const lines = COMMANDS.map((command) => `browsecli ${command === 'navigate' ? `navigate ${site}${path}` : command}`);
  const results = (
    await timeInBash(
      Array(ROUNDS + 1)
        .fill(lines)
        .flat(),
      { prelude: WITH_FUNCTION },
    )
  ).slice(lines.length);
  assert.equal(results[3].output, 'Table\n');
  return lines.map((_, at) => median(results.filter((_, each) => each % lines.length === at).map(({ ms }) => ms)));
}

async function pages() {
  const columns = { '100 rows': await column('/small'), '1,000 rows': await column('/large') };
  for (let tab = 1; tab < 10; tab++) await cli('tabs', 'new', `${site}/small`);
  columns['10 tabs'] = await column('/small');
  await cli('restart');
  for (let session = 1; session < 10; session++) await cli('-s', `s${session}`, 'navigate', `${site}/small`);
  columns['10 sessions'] = await column('/small');
  await cli('stop', '--all');
  const rows = COMMANDS.map((command, at) => [
    command.split(' ')[0],
    ...Object.values(columns).map((times) => times[at]),
  ]);
  printTable('Through the shell function, in ms', ['', ...Object.keys(columns)], rows);
}

async function flows() {
  const rows = [];
  await cli('start');
  for (const lines of [1000, 10_000]) {
    writeFileSync(join(work, 'long.flow'), 'get url\n'.repeat(lines));
    rows.push([`\`run\`, ${lines} lines`, (await cli('run', 'long.flow')).ms]);
  }
  await cli('stop');
  mkdirSync(join(work, 'suite'));
  for (let count = 0; count < 30; count++) writeFileSync(join(work, `suite/${count}.flow`), 'get url\n');
  for (const more of [[], ['--report', 'report']]) {
    const { result } = JSON.parse((await cli('test', 'suite', '--workers', '1', '--json', ...more)).stdout);
    rows.push([
      `\`${['test', ...more.slice(0, 1)].join(' ')}\`, a flow of one line`,
      median(result.flows.map(({ durationMs }) => durationMs)),
    ]);
  }
  printTable('Flows', ['', 'ms'], rows);
}

await printMachine();
if (process.argv[2] !== 'flows') await pages();
await flows();
