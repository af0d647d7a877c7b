// Tries the Windows code under Wine, through npm's shim. The browser is Linux's, reached with --cdp-endpoint.
// Usage: npm run test:windows -- [the name of a trial]...
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { cli, printTable, root } from '../bench/common.js';
import { freePort } from './apps/service.js';
import { mainJob, trial } from './installs/common.js';
import { browsecli, expectNoWindowsProcess, installUnderWine, project, read, write } from './installs/wine.js';

const [debugPort, appPort] = [await freePort(), await freePort()];
const attached = ['--cdp-endpoint', `http://127.0.0.1:${debugPort}`];
const withApp = [...attached, '--app', `node shop/server.js ${appPort}`, '--base-url', `http://127.0.0.1:${appPort}`];

/** It does not leave when its stdin ends. */
const SERVER = `setInterval(() => {}, 1000);
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } },
    'tools/list': { tools: [{ name: 'whoami', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: process.platform + ' ' + process.pid }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] ?? {} }));
});`;

const signIn = (heading) => `navigate /\nclick 'text=Sign in'\nexpect text h1 '${heading}' --timeout 2s\n`;

const TRIALS = {
  'main-job': () => mainJob(browsecli, project, { startFlags: attached }),

  async server() {
    write('notes.cjs', SERVER);
    // As npx is, the command is a batch file, so the server is not the daemon's own child.
    write('notes.cmd', '@node notes.cjs\r\n');
    write('browsecli.yaml', 'servers: { notes: { command: ./notes.cmd } }');
    const { stdout } = await browsecli('notes', 'whoami');
    assert.match(stdout, /^win32 \d+$/);
    assert.equal((await browsecli('notes', 'whoami')).stdout, stdout);
    await browsecli('stop', '--all');
  },

  async suite() {
    write('flows/home.flow', "navigate /\nexpect text h1 'Tea shop'\n");
    write('flows/account/sign-in.flow', signIn('Your account'));
    const reports = ['--report', 'report', '--junit', 'junit.xml'];
    const { stdout } = await browsecli('test', 'flows', '--workers', '1', ...withApp, ...reports);
    assert.match(stdout, /^2 passed/m);
    for (const text of [stdout, read('junit.xml'), read('report/index.html')])
      assert(text.includes('flows/account/sign-in.flow'), `A test's name is not as on Linux:\n${text.slice(0, 2000)}`);
  },

  async spawn() {
    write('seed.cjs', 'console.log(process.argv[2]);');
    write('stuck.cmd', '@node -e "setInterval(() => {}, 1000)"\r\n');
    write('spawn.flow', 'spawn node seed.cjs \'a "b" & c\'\nspawn ./stuck.cmd --timeout 3s\n');
    await browsecli('start', ...attached);
    await assert.rejects(browsecli('run', 'spawn.flow'), /Exit 3: a "b" & c[^]*spawn\.flow:2/);
    await browsecli('stop');
  },

  async debug() {
    write('mend.flow', signIn('Wrong'));
    await assert.rejects(browsecli('debug', 'mend.flow', ...withApp), /Exit 1:[^]*mend\.flow:3/);
    assert.equal((await browsecli('get', 'text', 'h1')).stdout, 'Your account');
    write('mend.flow', signIn('Your account'));
    await browsecli('debug', '--continue');
    await browsecli('stop');
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TRIALS);
if (!names.every((name) => Object.hasOwn(TRIALS, name))) {
  console.error(`Name any of ${Object.keys(TRIALS).join(', ')}.`);
  process.exit(2);
}

await installUnderWine();
cpSync(join(root, 'examples/shop'), join(project, 'shop'), { recursive: true });
const browser = await chromium.launchPersistentContext('', {
  executablePath: (await cli('install')).stdout,
  args: [`--remote-debugging-port=${debugPort}`],
});
const results = [];
for (const name of names) {
  const body = async () => {
    try {
      await TRIALS[name]();
    } catch (error) {
      await expectNoWindowsProcess().catch((left) => console.error(left.message));
      throw error;
    }
    await expectNoWindowsProcess();
  };
  results.push([name, ...(await trial(name, body))]);
}
await browser.close();
printTable('Windows, under Wine', ['Trial', 'Outcome', 'Seconds'], results);
