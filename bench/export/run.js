// Exports each real-app script, and runs the result under Playwright Test. It must pass, and it must fail once the app
// gives another value than the one that is checked. Usage: npm run apps:export -- [APP…]
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { APPS, inClone } from './apps.js';

const program = inClone('dist/browsecli.cjs');
const named = process.argv.slice(2);
const names = named.length > 0 ? named : Object.keys(APPS).filter((name) => !APPS[name].keepsData);
if (!names.every((name) => Object.hasOwn(APPS, name))) {
  console.error(`Name any of ${Object.keys(APPS).join(', ')}.`);
  process.exit(2);
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());
const folder = mkdtempSync(join(tmpdir(), 'export-apps-'));

function run(command, args, env = {}) {
  const options = { cwd: folder, env: { ...process.env, ...env }, signal: interruption.signal, maxBuffer: 1 << 28 };
  return new Promise((resolve) =>
    execFile(command, args, options, (error, stdout, stderr) => resolve({ error, stdout, stderr })),
  );
}

async function withApp(app, work) {
  const { url, stop } = await app.start();
  return work(url).finally(stop);
}

/** Runs the script in a session of its own, and gives the exported test with the URL that it was made on. */
async function exportOf({ shell, flows }, url) {
  const paths = (flows ?? [shell]).map((each) => inClone(`e2e/apps/${each}`));
  writeFileSync(join(folder, 'all.flow'), paths.map((path) => `run '${path}'\n`).join(''));
  const steps = shell ? '. "$0" "$1"' : 'browsecli run "$0" --base-url "$1"';
  const job = `set -e; eval "$("$2" shell-init bash)"; ${steps} >&2; browsecli export --format playwright`;
  const first = paths.length > 1 ? 'all.flow' : paths[0];
  const { error, stdout, stderr } = await run(program, [
    'exec',
    '--headless',
    '--',
    'bash',
    '-c',
    job,
    first,
    url,
    program,
  ]);
  if (error) throw new Error(`The script itself failed:\n${stderr}`);
  return { text: stdout, url, notes: stderr.split('\n').filter((line) => line.startsWith('note: Left out')) };
}

// Playwright's routes miss the later hops of a redirect, so the answers are changed on the tab's own CDP session.
const changing = ({ from, to }) => `
test.beforeEach(async ({ page, context }) => {
  const changed = (bytes) => Buffer.from(bytes.toString('latin1').replaceAll(${JSON.stringify(from)}, ${JSON.stringify(to)}), 'latin1');
  const cdp = await context.newCDPSession(page);
  const rewrite = async ({ requestId, responseStatusCode: responseCode, responseHeaders }) => {
    const { body, base64Encoded } = await cdp.send('Fetch.getResponseBody', { requestId });
    const old = Buffer.from(body, base64Encoded ? 'base64' : 'utf8');
    if (old.equals(changed(old))) return cdp.send('Fetch.continueRequest', { requestId });
    await cdp.send('Fetch.fulfillRequest', { requestId, responseCode, responseHeaders, body: changed(old).toString('base64') });
  };
  // A redirect has no body.
  cdp.on('Fetch.requestPaused', (paused) =>
    rewrite(paused).catch(() => cdp.send('Fetch.continueRequest', { requestId: paused.requestId })).catch(() => {}));
  const patterns = ['Document', 'Script', 'XHR', 'Fetch'].map((resourceType) => ({ resourceType, requestStage: 'Response' }));
  await cdp.send('Fetch.enable', { patterns });
  await context.routeWebSocket(/./, (socket) =>
    socket.connectToServer().onMessage((message) =>
      socket.send(typeof message === 'string' ? changed(Buffer.from(message)).toString() : changed(message))));
});`;

/** Gives the error of each trial, which is empty if it passed. */
async function underPlaywright(trials, url, env) {
  const files = trials.map(({ exported, change }, at) => {
    const text = exported.text
      .replaceAll(exported.url, url)
      .replaceAll(new URL(exported.url).origin, new URL(url).origin);
    writeFileSync(join(folder, `${at}.spec.ts`), text + (change ? changing(change) : ''));
    return `${at}.spec.ts`;
  });
  const cli = inClone('node_modules/@playwright/test/cli.js');
  const { stdout } = await run(process.execPath, [cli, 'test', '--workers=1', '--reporter=json'], env);
  for (const file of files) rmSync(join(folder, file));
  const { suites, errors } = JSON.parse(stdout);
  return files.map((file) => {
    const result = suites.find(({ title }) => title === file)?.specs[0].tests[0].results[0];
    if (!result) throw new Error(`${file} did not run: ${errors[0]?.message}`);
    return result.status === 'passed' ? '' : stripVTControlCharacters(result.error?.message ?? result.status);
  });
}

async function tryApp(name) {
  const app = APPS[name];
  const shared = app.keepsData ? undefined : await app.start();
  const onApp = (work) => (shared ? work(shared.url) : withApp(app, work));
  try {
    const trials = [];
    for (const script of app.scripts) {
      const title = basename(script.shell ?? script.flows.at(-1));
      const exported = await onApp((url) => exportOf(script, url));
      for (const note of exported.notes) console.log(`${name}, ${title}: ${note}`);
      trials.push(...[undefined, ...script.changes].map((change) => ({ title, exported, change })));
    }
    for (const batch of shared ? [trials] : trials.map((trial) => [trial])) {
      const errors = await onApp((url) => underPlaywright(batch, url, app.env));
      batch.forEach(({ title, change }, at) => {
        const ok = change ? errors[at].includes(change.shows) : errors[at] === '';
        const what = change ? `fails on ${JSON.stringify(change.shows)}` : 'passes';
        console.log(
          `${name}, ${title}: ${ok ? what : `WRONG, expected that it ${what}\n${errors[at] || 'It passed.'}`}`,
        );
        if (!ok) process.exitCode = 1;
      });
    }
  } finally {
    await shared?.stop();
  }
}

try {
  symlinkSync(inClone('node_modules'), join(folder, 'node_modules'));
  const executablePath = (await run(program, ['install', '-q'])).stdout.trim();
  const config = { timeout: 120_000, use: { launchOptions: { executablePath } } };
  writeFileSync(join(folder, 'playwright.config.js'), `module.exports = ${JSON.stringify(config)}`);
  for (const name of names) await tryApp(name);
} catch (error) {
  if (!interruption.signal.aborted) console.error(error.message);
  process.exitCode = interruption.signal.aborted ? 130 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
