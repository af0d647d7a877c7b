// Records flows by working the live view with a mouse and keys in a second browser, then runs each 10 times, unedited.
// Usage: npm run bench:record -- [JOURNEY…]. Gitea is installed with micromamba, and runs only if named.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { startGitea } from '../scripts/apps/gitea.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const program = join(root, 'dist/browsecli.cjs');
const cwd = mkdtempSync(join(tmpdir(), 'record-'));
const env = { ...process.env, BROWSECLI_RUNTIME_DIR: join(cwd, 'run') };
const PASSWORD = 'Tr0ub4dor&3';
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
const WIDGETS = `<!doctype html><button onclick="window.open('/popup.html', '', 'width=900,height=600')">Connect</button>
  <button onclick="out.textContent = prompt('Name?')">Ask</button> <p data-testid="out" id="out">Nothing</p>
  <div contenteditable aria-label="Story" role="textbox" style="border: solid; min-height: 40px"></div>
  <p draggable="true">Card</p> <p ondragover="return false" ondrop="out.textContent = 'Dropped'">Bin</p>`;
const POPUP = `<!doctype html><body style="margin: 0"><button style="width: 100vw; height: 100vh"
  onclick="opener.out.textContent = 'Allowed'; window.close()">Allow</button>`;

const cli = async (...args) => (await promisify(execFile)(process.execPath, [program, ...args], { cwd, env })).stdout;
const firstLine = async ({ stdout }) => String((await once(stdout, 'data'))[0]).trim();

/** The session is only asked where things are, as a person would look. All input goes through the view. */
function personAt(view) {
  const at = async (target) => {
    const box = JSON.parse(await cli('get', 'box', target, '--json', '--timeout', '30s')).result;
    const picture = await view.locator('canvas').boundingBox();
    const scale = picture.width / Number(await view.locator('canvas').getAttribute('width'));
    return [picture.x + (box.x + box.width / 2) * scale, picture.y + (box.y + box.height / 2) * scale];
  };
  const rest = () => sleep(400);
  const click = (target, options) =>
    at(target)
      .then((point) => view.mouse.click(...point, options))
      .then(rest);
  return {
    view,
    click,
    hover: (target) =>
      at(target)
        .then((point) => view.mouse.move(...point))
        .then(rest),
    type: (text) => view.keyboard.type(text, { delay: 20 }),
    press: (key) => view.keyboard.press(key).then(rest),
    async check(target) {
      await view.keyboard.down('Alt');
      await click(target);
      await view.keyboard.up('Alt');
    },
    async drag(from, to) {
      const [start, end] = [await at(from), await at(to)];
      await view.mouse.move(...start);
      await view.mouse.down();
      for (let step = 1; step <= 8; step++)
        await view.mouse
          .move(...start.map((each, axis) => each + ((end[axis] - each) * step) / 8))
          .then(() => sleep(50));
      await view.mouse.up();
      await rest();
    },
  };
}

const journeys = {
  async shop({ click, type, press, check }) {
    await click('text=Sign in');
    await click('#email');
    await type('ada@example.con');
    await press('Backspace');
    await type('m');
    await press('Tab');
    await type(PASSWORD);
    await press('Enter');
    await check('h1');
    await check('tbody tr:first-child td:nth-child(2)');
    await click('text=Export');
  },
  async todomvc({ click, hover, type, press, check }) {
    await click('#new-todo');
    for (const title of ['Buy milk', 'Walk the dog', 'Write a letter']) await type(title).then(() => press('Enter'));
    await click('#todo-list li:first-child .toggle');
    await check('#clear-completed');
    await click('text=Walk the dog', { clickCount: 2 });
    await press('ControlOrMeta+a');
    await type('Walk the cat');
    await press('Enter');
    await hover('text=Write a letter');
    await click('#todo-list li:last-child .destroy');
    await click('text=Active');
    await click('#clear-completed');
    await check('text=Walk the cat');
    await click('#new-todo');
    await type('Typed last');
    await cli('expect', 'value', '#new-todo', 'Typed last');
  },
  async widgets({ view, click, type, press, check, drag }) {
    await click('text=Connect');
    await sleep(1500);
    await view.locator('canvas').click();
    await sleep(1500);
    await check('#out');
    await click('text=Ask');
    await cli('dialog', 'accept', 'Ada');
    await check('#out');
    await click('[contenteditable]');
    await type('Once');
    await press('Enter');
    await type('upon');
    await drag('text=Card', 'text=Bin');
    await check('#out');
  },
  async gitea({ click, type, press, check }) {
    await click('a[href^="/user/login"]');
    await click('#user_name');
    await type('ada');
    await press('Tab');
    await click('#password');
    await type(PASSWORD);
    await press('Enter');
    await click('.repo-owner-name-list a[href$="/ada/notes"]');
    await click('a.item[href="/ada/notes/issues"]');
    await click('.issue-list-new');
    await click('#issue_title');
    await type('The list is short');
    await click('textarea[name=content]');
    await type('It has **two** items.');
    await click('.issue-sidebar-combo:has([name=label_ids]) .dropdown');
    await click('.issue-sidebar-combo .menu .item:has-text("Something is not working")');
    await click('#issue_title');
    await click("getByRole('button', { name: 'Create Issue' })");
    await check('.comment .render-content strong');
    await check('.issue-content-right .labels-list .label');
    await click('#issue-title-edit-show');
    await click('#issue-title-editor input');
    await press('ControlOrMeta+a');
    await type('The list is long');
    await click('#issue-title-editor .primary.button');
    await check('.timeline-item.event b:has-text("The list is long")');
  },
};

/** Gitea with one user, who has one repository. */
async function seededGitea() {
  const app = await startGitea();
  const post = async (path, body, headers) =>
    assert.ok((await fetch(app.url + path, { method: 'POST', body, headers })).ok, `Gitea refused ${path}`);
  const user = { user_name: 'ada', email: 'ada@example.com', password: PASSWORD, retype: PASSWORD };
  await post('/user/sign_up', new URLSearchParams(user));
  await post('/api/v1/user/repos', JSON.stringify({ name: 'notes', auto_init: true, issue_labels: 'Default' }), {
    authorization: `Basic ${btoa(`ada:${PASSWORD}`)}`,
    'content-type': 'application/json',
  });
  return app;
}

const named = process.argv.slice(2);
const gitea = named.includes('gitea') ? await seededGitea() : undefined;

const files = createServer(async ({ url }, response) => {
  const { pathname } = new URL(url, 'http://localhost');
  const own = { '/widgets.html': WIDGETS, '/popup.html': POPUP }[pathname];
  const body = own ?? (await readFile(join(root, 'node_modules/todomvc', pathname)).catch(() => undefined));
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(pathname)] ?? 'text/plain' }).end(body);
}).listen(0, '127.0.0.1');
const shop = spawn(process.execPath, [join(root, 'examples/shop/server.js'), '0']);
const shopUrl = await firstLine(shop);
const filesUrl = `http://127.0.0.1:${files.address().port}`;
const urls = {
  shop: shopUrl,
  todomvc: `${filesUrl}/examples/backbone/index.html`,
  widgets: `${filesUrl}/widgets.html`,
  ...(gitea && { gitea: gitea.url }),
};
const browser = await chromium.launch({ executablePath: (await cli('install', '--headless-shell', '-q')).trim() });

async function prove(name) {
  const [flow, base] = [`${name}.flow`, ['--base-url', urls[name]]];
  const recording = spawn(process.execPath, [program, 'record', flow, ...base], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(recording, 'close');
  const view = await browser.newPage();
  try {
    await view.goto(await Promise.race([firstLine(recording), ended.then(() => assert.fail('record has ended'))]));
    await sleep(1000);
    await journeys[name](personAt(view));
    await sleep(150);
  } finally {
    recording.kill('SIGINT');
    await ended;
    await view.close();
    console.log(readFileSync(join(cwd, flow), 'utf8'));
  }
  assert.equal(recording.exitCode, 0);
  assert.ok(!readFileSync(join(cwd, flow), 'utf8').includes(PASSWORD.slice(0, 4)), 'the flow holds the password');
  await assert.rejects(cli('status'), 'the session is still there');
  console.log(await cli('test', flow, ...base, '--repeat', '10', '--var', `PASSWORD=${PASSWORD}`));
}

try {
  for (const name of named.length > 0 ? named : Object.keys(urls))
    await prove(name).catch((error) => {
      console.error(`${name} failed: ${error.message}${error.stdout ?? ''}`);
      process.exitCode = 1;
    });
} finally {
  await browser.close();
  await cli('stop', '--all');
  await gitea?.stop();
  shop.kill();
  files.close();
  rmSync(cwd, { recursive: true, force: true });
}
