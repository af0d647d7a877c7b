// Proves `test --shake` on planted races: npm run shake -- [races|twins|others|shop]... [--seed N] [--replays N] [--only REGEX]
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { env, printMachine, printTable, program, root, run, work } from '../common.js';
import { files, outOfReach, races, sound } from './cases.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    replays: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
    workers: { type: 'string', default: '2' },
  },
});
const SHAKE = ['--shake', '--seed', options.seed];
const pages = new Map(Object.entries(files));
const lists = new Map();

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  if (pathname.startsWith('/echo/')) return sleep(Number(searchParams.get('ms')), pathname.slice('/echo/'.length));
  if (!pathname.startsWith('/api/')) return pages.get(pathname) ?? '';
  const body = await text(request).catch(() => '');
  const list = lists.get(pathname) ?? [];
  if (request.method === 'PUT') lists.set(pathname, [body]);
  if (request.method === 'POST' && !(searchParams.has('once') && list.includes(body)))
    lists.set(pathname, [...list, body]);
  return (lists.get(pathname) ?? []).join();
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server.address().port;
}

const site = createServer(async (request, response) => {
  response.setHeader('content-type', request.url.endsWith('.js') ? 'text/javascript' : 'text/html');
  response.end(await answer(request));
});
const baseUrl = `http://127.0.0.1:${await listen(site)}`;

async function test(args, where) {
  const { stdout, stderr, code } = await run(program, ['test', '--json', '--workers', options.workers, ...args], where);
  const flows = JSON.parse(stdout).result?.flows;
  if (!flows || code > 1) throw new Error(`Exit ${code}: ${stdout}\n${stderr}`);
  return flows;
}

/** Gives each case's name and results. The timeout is short, since each run that fails waits it out. */
async function testCases(all, args, { mended = false, routes = [] } = {}) {
  const cases = Object.fromEntries(Object.entries(all).filter(([name]) => new RegExp(options.only).test(name)));
  if (Object.keys(cases).length === 0) return [];
  const flows = Object.values(cases).map(({ page, flow }, at) => {
    const path = `/page-${pages.size}`;
    pages.set(path, page(mended));
    const lines = [...(routes[at] ?? []), `navigate ${path}?run=\${UNIQUE}`, ...flow];
    writeFileSync(join(work, `${at}.flow`), lines.join('\n'));
    return `${at}.flow`;
  });
  const results = await test([...flows, '--base-url', baseUrl, '--timeout', '2s', ...args]);
  return Object.keys(cases).map((name, at) => [name, ...results.filter(({ file }) => file === flows[at])]);
}

/** What is not as it should be makes the script fail. */
function judged(isRight, cell, flow) {
  if (isRight) return cell;
  process.exitCode = 1;
  if (flow) console.error(flow.attempts.at(-1).failure?.message ?? `${flow.name} passed.`);
  return `WRONG: ${cell}`;
}

function printPasses(title, results) {
  const row = ([name, flow]) => [name, judged(flow.status === 'passed', flow.status, flow), flow.durationMs / 1000];
  printTable(title, ['Test', 'Result', 'Seconds'], results.map(row));
}

const parts = {
  async races() {
    const found = await testCases(races, SHAKE);
    const routes = found.map(([, flow]) => flow.attempts.at(-1).shake?.routes ?? []);
    const row = ([name, flow], at) => {
      const { failure, shake } = flow.attempts.at(-1);
      const runs = judged(failure?.message.includes('It is a race'), String(shake?.runs), flow);
      return [name, runs, routes[at].map((line) => `\`${line}\``).join(' '), flow.durationMs / 1000];
    };
    printTable('Planted races', ['Race', 'Found in run', 'Lines', 'Seconds'], found.map(row));
    const replays = await testCases(races, ['--repeat', options.replays], { routes });
    const counts = replays.map(([name, ...flows]) => {
      const failed = flows.filter(({ status }) => status === 'failed').length;
      return [name, judged(failed === flows.length, `${failed}/${flows.length}`)];
    });
    printTable('With the printed lines', ['Race', 'Failed'], counts);
    printPasses('Mended twins, with the printed lines', await testCases(races, [], { routes, mended: true }));
  },
  async twins() {
    printPasses('Mended twins, shaken', await testCases(races, SHAKE, { mended: true }));
  },
  async others() {
    printPasses('Sound pages, shaken', await testCases(sound, SHAKE));
    const statuses = (await testCases(outOfReach, SHAKE)).map(([name, { status }]) => [name, status]);
    printTable('Races that are out of reach', ['Race', 'Result'], statuses);
  },
  async shop() {
    const probe = createServer();
    const SHOP_PORT = String(await listen(probe));
    await once(probe.close(), 'close');
    const flows = await test(SHAKE, { cwd: join(root, 'examples'), env: { ...env, SHOP_PORT } });
    printPasses(
      'The shop, shaken',
      flows.map((flow) => [flow.name, flow]),
    );
  },
};

await printMachine();
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]();
