import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lookup } from 'mime-types';

export const root = fileURLToPath(new URL('..', import.meta.url));
/** The command as an install leaves it. `browsecli install` has made it the launcher, where that can run. */
export const program = join(root, 'dist/bin/browsecli');

/** All that a benchmark makes goes here. */
export const work = mkdtempSync(join(tmpdir(), 'bench-'));

// Node takes 50 ms longer to start with extra certificates, which would weigh on some contestants and not on others.
const { NODE_EXTRA_CA_CERTS, ...inherited } = process.env;
export const env = { ...inherited, CI: '1', TMPDIR: work, BROWSECLI_RUNTIME_DIR: join(work, 'run') };

process.on('exit', () => {
  spawnSync(program, ['stop', '--all'], { env, cwd: work });
  rmSync(work, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

export function run(command, args, options = {}) {
  const began = performance.now();
  return new Promise((resolve) => {
    const child = execFile(command, args, { env, cwd: work, maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      resolve({
        code: error ? (error.code ?? error.signal) : 0,
        stdout: stdout.trimEnd(),
        stderr,
        ms: performance.now() - began,
      }),
    );
    child.stdin.end(options.input);
  });
}

export async function must(running) {
  const result = await running;
  if (result.code !== 0) throw new Error(`Exit ${result.code}: ${result.stdout}\n${result.stderr}`);
  return result;
}

export const cli = (...args) => must(run(program, args));

export const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Runs command lines in one bash, which times each. */
export async function timeInBash(lines, { prelude = '', ...options } = {}) {
  const timed = lines.map((line, at) => `a=$EPOCHREALTIME; ${line} >${work}/out.${at}; echo $a $EPOCHREALTIME`);
  const script = join(work, 'timed.sh');
  writeFileSync(script, ['set -e; LC_NUMERIC=C', prelude, ...timed].join('\n'));
  const { stdout } = await must(run('bash', [script], options));
  return stdout.split('\n').map((line, at) => {
    const [from, to] = line.split(' ').map(Number);
    return { ms: (to - from) * 1000, output: readFileSync(join(work, `out.${at}`), 'utf8') };
  });
}

export const WITH_FUNCTION = `eval "$(${quote(program)} shell-init bash)"`;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function printTable(title, heads, rows) {
  const cell = (value) => (typeof value === 'number' ? value.toFixed(value < 10 && value % 1 ? 1 : 0) : (value ?? ''));
  console.log(`\n### ${title}\n`);
  for (const row of [heads, heads.map((_, at) => (at ? '--:' : '---')), ...rows])
    console.log(`| ${row.map(cell).join(' | ')} |`);
}

export async function printMachine() {
  const browser = await run((await cli('install')).stdout, ['--version']);
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}, ${browser.stdout}`);
}

/** Serves `pages` by path, and TodoMVC for all other paths. */
export async function serve(pages = {}) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    try {
      const body = pages[pathname] ?? readFileSync(join(root, 'node_modules/todomvc', pathname));
      response.writeHead(200, { 'content-type': lookup(pathname) || 'text/html' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

export function megabytes(pid, field = 'Rss') {
  return (
    Number(new RegExp(`^${field}: +(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024
  );
}

/** The living processes that have `text` in their environment or command line, and their descendants. Linux only. */
export function processesWith(text) {
  const all = readdirSync('/proc')
    .filter(Number)
    .flatMap((pid) => {
      try {
        const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'latin1');
        const [state, parent] = read('stat').split(') ').at(-1).split(' ');
        return state === 'Z'
          ? []
          : { pid, parent, command: read('cmdline'), marked: (read('environ') + read('cmdline')).includes(text) };
      } catch {
        return [];
      }
    });
  const found = new Set(all.filter(({ marked }) => marked));
  for (const { pid } of found) for (const each of all) if (each.parent === pid) found.add(each);
  return [...found];
}
