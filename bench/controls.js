// Compares `snapshot -i` with agent-browser's on real apps. It exits with 1 if a control is missed or takes more bytes.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { startGitea } from '../scripts/apps/gitea.js';
import { must, printMachine, printTable, root, run, serve } from './common.js';
import { agentBrowser, ours } from './contestants.js';

/** agent-browser lists these to give its controls a context. It marks one that can be operated. */
const STRUCTURE = /^(heading|cell|gridcell|columnheader|rowheader|row|listitem|navigation|region|main|article|Iframe)$/;
const SPEC = {
  openapi: '3.0.0',
  info: { title: 'Pet shop', version: '1' },
  paths: {
    '/pets': { get: { summary: 'List the pets', responses: { 200: { description: 'The pets' } } } },
    '/pets/{id}': {
      delete: {
        summary: 'Remove a pet',
        parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
        responses: { 200: { description: 'The pet' } },
      },
    },
  },
};

const say = async (who, ...step) => (await must(run('bash', ['-c', who.line(step)], { env: who.env }))).stdout;
const bytes = (controls) => controls.reduce((sum, { line }) => sum + Buffer.byteLength(line) + 1, 0);

function parse(listing) {
  return listing.split('\n').flatMap((line) => {
    const [, role, name = '""'] = /^\s*- (\w+)(?: ("(?:[^"\\]|\\.)*"))?/.exec(line) ?? [];
    const ref = /\bref=(\w+)/.exec(line)?.[1];
    return ref ? [{ line, role, name, ref }] : [];
  });
}

async function ourControls() {
  const controls = parse(await say(ours, 'snapshot', '-i', '--max-chars', '0'));
  const placed = parse(await say(ours, 'snapshot', '-i', '--boxes', '--max-chars', '0'));
  const boxes = new Map(placed.map(({ ref, line }) => [ref, /\[box=(.*?)\]/.exec(line)[1].split(',').map(Number)]));
  return controls.map((control) => ({ ...control, box: boxes.get(control.ref) }));
}

async function theirControls() {
  const all = parse(await say(agentBrowser, 'snapshot', '-i'));
  const controls = all.filter(
    ({ role, line }) => !STRUCTURE.test(role) || /\] (clickable|focusable|editable)/.test(line),
  );
  for (const control of controls) {
    const { data } = JSON.parse(await say(agentBrowser, 'get', 'box', `@${control.ref}`, '--json').catch(() => '{}'));
    control.box = data?.width ? [data.x, data.y, data.width, data.height] : undefined;
  }
  return { all, controls };
}

const same = (one, other) => one.every((value, at) => Math.abs(value - other[at]) <= 2);
const holds = ([x, y, width, height], [left, top, across, down]) =>
  left >= x - 2 && top >= y - 2 && left + across <= x + width + 2 && top + down <= y + height + 2;

/** Two lines are one control if their boxes agree. A wrapper, a label or an option is reached through another line. */
function compare(mine, theirs) {
  const [free, pairs, through, missed] = [new Set(mine), [], [], []];
  const pairUp = (rest, fits) =>
    rest.filter((control) => {
      const twin = [...free].find((each) => fits(each, control));
      if (twin) pairs.push([twin, control]);
      return !free.delete(twin);
    });
  const unplaced = pairUp(theirs, (each, { box }) => box && same(each.box, box));
  for (const control of pairUp(unplaced, (each, { role, name }) => each.role === role && each.name === name)) {
    const { box, role, name } = control;
    const reaches = (each) =>
      role === 'option'
        ? each.line.includes('[options=') && each.line.includes(name)
        : (role === 'LabelText' && each.name === name) ||
          (box && (holds(box, each.box) || (each.role === role && holds(each.box, box))));
    (mine.some(reaches) ? through : missed).push(control);
  }
  return { pairs, through, missed, extra: [...free] };
}

const rows = [];
/** `steps` gives the commands that lead to the view, for a user's name of the tool's own. */
async function measure(title, steps) {
  for (const [who, user] of [
    [ours, 'ada'],
    [agentBrowser, 'eva'],
  ]) {
    for (const step of steps(user)) {
      await say(who, ...step);
      if (who === agentBrowser) await say(who, 'wait', '1000');
    }
    await say(who, 'eval', 'scrollTo(0, 0)');
  }
  const [mine, { all, controls }] = [await ourControls(), await theirControls()];
  const { pairs, through, missed, extra } = compare(mine, controls);
  const [myBytes, theirBytes] = [0, 1].map((side) => bytes(pairs.map((pair) => pair[side])));
  rows.push([
    title,
    controls.length,
    pairs.length,
    through.length,
    missed.length,
    extra.length,
    myBytes,
    theirBytes,
    bytes(mine),
    bytes(all),
  ]);
  const lists = { missed, ...(process.argv.includes('--lines') && { same: pairs.flat(), through, extra }) };
  for (const [kind, list] of Object.entries(lists))
    for (const { line } of list) console.log(`${title}, ${kind}: ${line.trim()}`);
  if (missed.length > 0 || myBytes > theirBytes) process.exitCode = 1;
}

const swaggerFile = (name) => [`/${name}`, readFileSync(join(root, 'node_modules/swagger-ui-dist', name))];
const site = await serve({
  ...Object.fromEntries(['swagger-ui.css', 'swagger-ui-bundle.js'].map(swaggerFile)),
  '/spec.json': JSON.stringify(SPEC),
  '/swagger': `<!doctype html><meta charset=utf-8><link rel=stylesheet href=/swagger-ui.css><div id=app></div>
    <script src=/swagger-ui-bundle.js></script><script>SwaggerUIBundle({ url: '/spec.json', dom_id: '#app', validatorUrl: null })</script>`,
});

const APPS = {
  async todomvc() {
    const add = (title) => [
      ['fill', '#new-todo', title],
      ['press', 'Enter'],
    ];
    await measure('TodoMVC', () => [
      ['navigate', `${site}/examples/backbone/index.html`],
      ...add('Tea'),
      ...add('Milk'),
    ]);
  },
  async swagger() {
    await measure('Swagger UI', () => [
      ['navigate', `${site}/swagger`],
      ['click', '.opblock-delete .opblock-summary-control'],
      ['click', '.try-out__btn'],
    ]);
  },
  async orders() {
    const server = spawn(process.execPath, [join(root, 'e2e/apps/orders/server.js')], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    try {
      const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
      await measure('React app, grid', () => [
        ['navigate', url],
        ['fill', '[name=user]', 'ada'],
        ['fill', '[type=password]', 'lovelace'],
        ['press', 'Enter'],
      ]);
      await measure('React app, dialog', () => [['click', '.MuiButton-root:not([type=submit])']]);
    } finally {
      server.kill();
    }
  },
  async gitea() {
    const { url, stop } = await startGitea();
    try {
      await measure('Gitea, new repository', (user) => [
        ['navigate', `${url}/user/sign_up`],
        ['fill', '#user_name', user],
        ['fill', '#email', `${user}@example.com`],
        ['fill', '#password', 'correct-horse-7'],
        ['fill', '#retype', 'correct-horse-7'],
        ['press', 'Enter'],
        ['navigate', `${url}/repo/create`],
      ]);
      await measure('Gitea, repository', () => [
        ['check', '[name=auto_init]'],
        ['fill', '#repo_name', 'notes'],
        ['click', 'form[action$="/repo/create"] .primary.button'],
      ]);
      await measure('Gitea, new issue', (user) => [['navigate', `${url}/${user}/notes/issues/new`]]);
    } finally {
      await stop();
    }
  },
};

await printMachine();
await say(ours, 'resize', '1280', '720');
await say(agentBrowser, 'set', 'viewport', '1280', '720');
const asked = process.argv.slice(2).filter((word) => word !== '--lines');
for (const name of asked.length > 0 ? asked : Object.keys(APPS)) {
  if (!APPS[name]) throw new Error(`There is no app ${name}. There are ${Object.keys(APPS).join(', ')}.`);
  await APPS[name]();
}
printTable(
  'Controls in `snapshot -i`',
  [
    '',
    "agent-browser's",
    'same',
    'through another line',
    'missed',
    'only ours',
    'same, our bytes',
    'same, its bytes',
    'all, our bytes',
    'all, its bytes',
  ],
  rows,
);
