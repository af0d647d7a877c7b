// How time grows with the page, the tabs, the sessions, depth, frames, a reply, the length of a flow and the size of a suite.
import assert from 'node:assert';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cli,
  median,
  megabytes,
  printMachine,
  printTable,
  processesWith,
  serve,
  timeInBash,
  WITH_FUNCTION,
  work,
} from './common.js';

const ROUNDS = 9;
const pageOf = (rows) =>
  `<title>Rows</title><h1>Table</h1><input><button>Go</button><table>${Array.from({ length: rows }, (_, row) => `<tr><td>Row ${row}<td><a href="#${row}">Open</a>`).join('')}</table>`;
const listsOf = (depth) => `${'<ul><li>level'.repeat(depth)}<button>Last</button>`;
const framesOf = (count) => '<iframe srcdoc="<button>Last</button>"></iframe>'.repeat(count);
const site = await serve({
  '/small': pageOf(100),
  '/large': pageOf(1000),
  ...Object.fromEntries([20, 200].map((depth) => [`/depth/${depth}`, listsOf(depth)])),
  ...Object.fromEntries([3, 30, 300].map((count) => [`/frames/${count}`, framesOf(count)])),
});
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

/** Each round has a new document, as the first look into a frame costs the most. */
async function timeOn(path, command, expected) {
  const round = [`browsecli navigate ${site}${path}`, `browsecli ${command} 2>/dev/null`];
  const results = await timeInBash(Array(3).fill(round).flat(), { prelude: WITH_FUNCTION });
  const timed = results.filter((_, at) => at % 2 === 1);
  for (const { output } of timed) assert(expected(output), `${command} on ${path} gave a wrong answer.`);
  return median(timed.map(({ ms }) => ms));
}

async function sizes() {
  const buttons = (count) => (output) => output.split('button "Last"').length - 1 === count;
  const evaluated = (source, expected) => timeOn('/small', `eval '${source}'`, expected);
  const cases = [
    ['`snapshot`, nested lists', 20, (size) => timeOn(`/depth/${size}`, 'snapshot --max-chars 0', buttons(1))],
    ['`snapshot`, frames', 3, (size) => timeOn(`/frames/${size}`, 'snapshot', buttons(size))],
    ['`snapshot`, frames past its limit', 30, (size) => timeOn(`/frames/${size}`, 'snapshot', buttons(30))],
    ['`eval`, MB of text', 5, (size) => evaluated(`"x".repeat(${size}e6)`, (output) => output.length > size * 1e6)],
    [
      '`eval`, objects',
      20_000,
      (size) =>
        evaluated(
          `Array.from({ length: ${size} }, (_, at) => ({ at }))`,
          (output) => JSON.parse(output).length === size,
        ),
    ],
  ];
  const rows = [];
  for (const [name, size, time] of cases) {
    const [small, large] = [await time(size), await time(size * 10)];
    rows.push([name, size, small, large, large / small]);
  }
  await cli('stop');
  printTable('Depth, frames and replies, medians of 3', ['', 'size', 'ms at 1×', 'ms at 10×', 'ratio'], rows);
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

const PROCESSES = {
  runner: /browsecli(\.c?js)?\0test\0/,
  daemon: /daemon\.js/,
  server: /@playwright[/\\]mcp/,
  browser: /chrom|headless_shell/,
};

/** Pss, as the browser's processes share much of their memory. */
function memoryByProcess() {
  const sums = Object.fromEntries(Object.keys(PROCESSES).map((name) => [name, 0]));
  for (const { pid, command } of processesWith(work)) {
    const name = Object.keys(PROCESSES).find((each) => PROCESSES[each].test(command));
    try {
      if (name) sums[name] += megabytes(pid, 'Pss');
    } catch {
      // It has just ended.
    }
  }
  return sums;
}

async function suiteOf(count, more) {
  const folder = `suite-${count}`;
  mkdirSync(join(work, folder), { recursive: true });
  for (let at = 0; at < count; at++) {
    const flow = `navigate /small\nfill input text${at}\nclick button\nexpect value input text${at}\n`;
    writeFileSync(join(work, folder, `${at}.flow`), flow);
  }
  const samples = [];
  const sampling = setInterval(() => samples.push(memoryByProcess()), 500);
  const { stdout } = await cli('test', folder, '--base-url', site, '--workers', '1', '--json', ...more);
  clearInterval(sampling);
  const { result } = JSON.parse(stdout);
  assert.equal(result.passed, count);
  const running = samples.filter((sample) => Object.values(sample).every(Boolean));
  assert(running.length > 0, 'A process of the suite was never seen.');
  const late = running.slice(-Math.ceil(running.length / 4));
  return [
    result.durationMs / count,
    median(result.flows.slice(-10).map(({ durationMs }) => durationMs)),
    ...Object.keys(PROCESSES).map((name) => median(late.map((sample) => sample[name]))),
  ];
}

/** `scale.js suites 5` compares 5 flows with 50. */
async function suites() {
  const few = Number(process.argv[3] ?? 20);
  assert(Number.isInteger(few) && few > 0, 'The size of the smaller suite is a whole number.');
  const many = few * 10;
  const rows = [];
  for (const more of [[], ['--report', 'report']]) {
    const name = `\`${['test', ...more.slice(0, 1)].join(' ')}\``;
    const [small, large] = [await suiteOf(few, more), await suiteOf(many, more)];
    const added = large.map((value, at) => (at < 2 ? '' : ((value - small[at]) / (many - few)).toFixed(2)));
    rows.push([`${name}, ${few} flows`, ...small], [`${name}, ${many} flows`, ...large], ['added by a flow', ...added]);
  }
  const heads = ['', 'ms a flow', 'ms, last 10', ...Object.keys(PROCESSES).map((name) => `${name}, MB`)];
  printTable('Suites, with one worker; memory in the last quarter of the run', heads, rows);
}

const parts = { pages, sizes, flows, suites };
assert((process.argv[2] ?? 'pages') in parts, `The parts are ${Object.keys(parts).join(', ')}.`);
await printMachine();
for (const [name, part] of Object.entries(parts)) if ((process.argv[2] ?? name) === name) await part();
