// Operates random controls of an app, and looks for stale reads and refusals. See docs/performance.md.
import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { APPS } from './walk/apps.js';
import { emptyTally, walk } from './walk/steps.js';

const USAGE = `Usage: npm run walk -- APP|URL [--steps 200] [--seed 1] [--pause 2000] [--avoid REGEX] [--screenshots DIR]
APP is one of ${Object.keys(APPS).join(', ')}. A URL is walked in the running session.`;

const program = fileURLToPath(new URL('../dist/bin/browsecli', import.meta.url));
const env = { ...process.env };

function readArguments() {
  const text = (fallback) => ({ type: 'string', ...(fallback && { default: fallback }) });
  const options = { steps: text('200'), seed: text('1'), pause: text('2000'), avoid: text(), screenshots: text() };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [target] = positionals;
    const isApp = Object.hasOwn(APPS, target);
    if (positionals.length !== 1 || !(isApp || (/^https?:/.test(target) && URL.canParse(target))))
      throw new Error('Name one app or URL.');
    const [steps, seed, pauseMs] = ['steps', 'seed', 'pause'].map((name) => {
      if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} takes a whole number from 1.`);
      return Number(values[name]);
    });
    const app = isApp ? APPS[target] : undefined;
    const patterns = [values.avoid, app?.avoid?.source].filter(Boolean);
    const avoid = patterns.length > 0 ? new RegExp(patterns.join('|'), 'i') : undefined;
    return { target, app, screenshots: values.screenshots, steps, seed, pauseMs, avoid };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}

/** Gives the command's JSON. Trouble with the session itself is no finding, and ends the walk. */
const cli = (...args) =>
  new Promise((resolve, reject) =>
    execFile(program, [...args, '--json'], { env, maxBuffer: 1 << 28 }, (error, stdout) =>
      !stdout || error?.code === 4 ? reject(new Error(stdout || error.message)) : resolve(JSON.parse(stdout)),
    ),
  );

async function must(...args) {
  const { ok, result, error } = await cli(...args);
  if (!ok) throw new Error(`browsecli ${args.join(' ')} failed: ${error.message}`);
  return result;
}

/** Starts a session that can reach only the app and ends with this script. Gives the page to walk from. */
async function enter(url, prepare = []) {
  const folder = mkdtempSync(join(tmpdir(), 'walk-'));
  env.BROWSECLI_RUNTIME_DIR = join(folder, 'run');
  process.on('exit', () => {
    spawnSync(program, ['stop', '--all'], { env });
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  await must('start', '--headless', '--allowed-origins', new URL(url).origin, '--output-dir', folder);
  await must('navigate', url);
  for (const command of prepare) await must(...command, '--timeout', '2m');
  return prepare.length > 0 ? must('get', 'url') : url;
}

const { target, app, screenshots, ...settings } = readArguments();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));

async function report(kind, text, step) {
  console.log(`${String(step).padStart(4)} ${kind.padEnd(11)} ${text}`);
  if (!screenshots || kind === 'idle') return;
  await cli('screenshot', '--now', '--filename', resolve(process.env.INIT_CWD ?? '', screenshots, `${step}.png`));
}

const tally = emptyTally();

function printTally() {
  const { idleMs, ...counts } = tally;
  const idleShare = Number((idleMs / (tally.waitedMs || 1)).toFixed(2));
  console.log(JSON.stringify({ app: target, seed: settings.seed, ...counts, idleShare }));
}

let running;
try {
  running = await app?.start();
  const home = running ? await enter(running.url, app.prepare?.(running.url)) : target;
  // A walk that is cut short has a tally too.
  process.on('exit', printTally);
  await walk({ cli, report, tally, home, ...settings });
  if (tally.stale + tally.refused + tally.unread > 0) process.exitCode = 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 3;
} finally {
  await running?.stop();
}
