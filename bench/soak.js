// Commands under random kills, then under none, then a page that polls. SEED, COMMANDS, KILLS and MINUTES change it.
// Linux only.
import assert from 'node:assert';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  cli,
  median,
  megabytes,
  printMachine,
  printTable,
  processesWith,
  program,
  run,
  serve,
  timeInBash,
  WITH_FUNCTION,
  work,
} from './common.js';

const { SEED = 1, COMMANDS = 5000, KILLS = 100, MINUTES = 8 } = process.env;
const SESSIONS = ['a', 'b', 'c', 'd'];
const HANG_MS = 90_000;

const site = await serve({
  '/data': '{}',
  '/counter': '<button onclick="document.querySelector(`p`).textContent++">Add</button><p>0</p>',
  '/polling': `<p>0</p><script>setInterval(() => fetch('/data?' + Math.random()).then((response) => response.text())
    .then(() => document.querySelector('p').textContent++), 20)</script>`,
  '/chatty': `<h1>Chatty</h1><input><button>Go</button><script>setInterval(() => console.log('tick', 'x'.repeat(200)), 20);
    setInterval(() => fetch('/data?' + Date.now()).then((response) => response.text()), 200)</script>`,
});

function generator(seed) {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

/** Keeps a count of its clicks. An exit 4 is right only after a kill, and every other answer must agree with the count. */
async function torment(session, random, tally) {
  const command = (...args) => run(program, ['-s', session, '--timeout', '30s', ...args], { timeout: HANG_MS });
  const [total, kills] = [COMMANDS / SESSIONS.length, KILLS / SESSIONS.length];
  const killAt = new Set(
    Array.from(
      { length: kills },
      (_, each) => Math.floor((each * total) / kills) + 2 + random(Math.floor(total / kills) - 6),
    ),
  );
  let [count, excuses, overdue] = [undefined, 0, 0];
  for (let at = 0; at < total; at++) {
    const choices = [
      ['click', 'button'],
      ['get', 'text', 'p'],
      ['expect', 'text', 'p', String(count), '--exact'],
      ['eval', 'document.querySelector("p").textContent'],
    ];
    const args = count === undefined ? ['navigate', `${site}/counter`] : choices[random(choices.length)];
    overdue += Number(killAt.has(at));
    let killed;
    if (overdue > 0 && count !== undefined && excuses === 0) {
      const pid = JSON.parse((await command('status', '--json')).stdout).result[
        ['pid', 'serverPid', 'browserPid'][random(3)]
      ];
      killed = new Promise((done) => setTimeout(() => done(process.kill(pid, 'SIGKILL')), random(250)));
      overdue--;
      tally.kills++;
      // The command in flight may fail, and so may a navigate that reaches the dying daemon.
      excuses = 2;
    }
    const { code, stdout, stderr, ms } = await command(...args);
    await killed;
    tally.commands++;
    tally.slowestMs = Math.max(tally.slowestMs, ms);
    const wrong =
      code === 4 ? excuses-- <= 0 : code !== 0 || (['get', 'eval'].includes(args[0]) && stdout !== String(count));
    if (wrong)
      console.error(
        `${session} #${at}: ${args.join(' ')}: exit ${code}, "${stdout}" at a count of ${count}. ${stderr}`,
      );
    if (wrong) tally[ms >= HANG_MS ? 'hangs' : 'wrong']++;
    if (code === 4) tally.exit4++;
    if (code === 0 && args[0] === 'navigate') excuses = 0;
    count = code !== 0 ? undefined : args[0] === 'navigate' ? 0 : count + Number(args[0] === 'click');
  }
}

async function withKills() {
  const tally = { commands: 0, kills: 0, exit4: 0, wrong: 0, hangs: 0, slowestMs: 0 };
  await Promise.all(SESSIONS.map((session, at) => torment(session, generator(Number(SEED) * 10 + at), tally)));
  await cli('stop', '--all');
  const left = {
    processes: processesWith(work).length,
    profiles: readdirSync(work).filter((name) => /^browsecli-(?!results)/.test(name)).length,
  };
  const heads = [
    'commands',
    'kills',
    'exit 4',
    'wrong answers',
    'hangs',
    'slowest, ms',
    'processes left',
    'profiles left',
  ];
  printTable(`With kills (seed ${SEED})`, heads, [[...Object.values(tally), ...Object.values(left)]]);
  assert.deepEqual([tally.wrong, tally.hangs, left.processes, left.profiles], [0, 0, 0, 0]);
}

async function withoutKills() {
  await cli('navigate', `${site}/chatty`);
  const { pid, serverPid } = JSON.parse((await cli('status', '--json')).stdout).result;
  const cycle = ['get text h1', 'fill input text', 'click button', 'snapshot', 'expect no-errors'].map(
    (command) => `browsecli ${command}`,
  );
  const rows = [];
  for (let part = 1; part <= 5; part++) {
    const results = await timeInBash(
      Array(COMMANDS / 5 / cycle.length)
        .fill(cycle)
        .flat(),
      { prelude: WITH_FUNCTION },
    );
    rows.push([(part * COMMANDS) / 5, median(results.map(({ ms }) => ms)), megabytes(pid), megabytes(serverPid)]);
  }
  // The page's polling would keep this process's server, and so the process, alive.
  await cli('stop');
  printTable('With no kills, on a page that logs and polls', ['commands', 'median ms', 'daemon MB', 'server MB'], rows);
  const [early, last] = [rows[1], rows.at(-1)];
  assert(last[1] < early[1] * 1.5 && last[2] < early[2] * 1.2, 'The time or the memory grew.');
}

/** Memory rises and falls with each collection, so a row has the peak of its period. */
async function polling() {
  const PERIODS = 8;
  await cli('navigate', `${site}/polling`);
  const { pid, serverPid } = JSON.parse((await cli('status', '--json')).stdout).result;
  const began = performance.now();
  const rows = [];
  for (let period = 1; period <= PERIODS; period++) {
    const minutes = (period * MINUTES) / PERIODS;
    let peaks = [0, 0];
    do {
      await sleep(1000);
      peaks = [pid, serverPid].map((each, at) => Math.max(peaks[at], megabytes(each)));
    } while (performance.now() - began < minutes * 60_000);
    rows.push([minutes, Number((await cli('get', 'text', 'p')).stdout), ...peaks]);
  }
  await cli('stop');
  printTable('On a page that makes 50 requests a second', ['minutes', 'requests', 'daemon MB', 'server MB'], rows);
  const peak = (from, column) => Math.max(...rows.slice(from, from + 2).map((row) => row[column]));
  const levels = Object.entries({ daemon: 2, server: 3 }).map(([name, column]) => {
    const level = peak(6, column) < peak(2, column) * 1.1;
    console.log(`\nThe memory of the ${name} ${level ? 'levels off' : 'grows'}.`);
    return level;
  });
  assert(levels.every(Boolean), 'The last quarter took over a tenth more memory than the second.');
}

await printMachine();
for (const [name, part] of Object.entries({ kills: withKills, level: withoutKills, polling }))
  if ((process.argv[2] ?? name) === name) await part();
