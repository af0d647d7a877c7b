// Tries the commands on widgets from npm, and asks each widget what became of it. The method is in docs/performance.md.
// Usage: [BROWSECLI=PATH] node bench/widgets/run.js [--serve] [PART_OF_A_NAME…]
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { build } from 'esbuild';
import { env, must, printTable, program, root, run, serve, work } from '../common.js';
import { trials } from './trials.js';

const { values, positionals } = parseArgs({ options: { serve: { type: 'boolean' } }, allowPositionals: true });
const names = Object.keys(trials).filter((name) => !positionals.length || positionals.some((it) => name.includes(it)));
if (names.length === 0) throw new Error(`No widget has such a name. There are: ${Object.keys(trials).join(', ')}`);

const folder = join(root, 'bench/widgets');
if (!existsSync(join(folder, 'node_modules'))) {
  const install = ['install', '--no-package-lock', '--ignore-scripts', '--no-audit', '--legacy-peer-deps'];
  await must(run('npm', install, { cwd: folder, env: process.env }));
}

const pageOf = (name) => name.split('/')[0];
const { outputFiles } = await build({
  entryPoints: [...new Set(names.map(pageOf))].map((page) => join(folder, 'pages', `${page}.jsx`)),
  bundle: true,
  jsx: 'automatic',
  define: { 'process.env.NODE_ENV': '"production"' },
  outdir: work,
  write: false,
  logLevel: 'error',
});
const files = Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));
const htmlOf = (page) => `<!doctype html><html lang=en><meta charset=utf-8><title>${page}</title>
  ${files[`/${page}.css`] ? `<link rel=stylesheet href=/${page}.css>` : ''}
  <h1>Order</h1><main style="width:420px;margin:40px"></main><p><button>Save</button><script src=/${page}.js></script>`;
const url = await serve({ ...files, ...Object.fromEntries(names.map((name) => [`/${name}`, htmlOf(pageOf(name))])) });

if (values.serve) {
  for (const name of names) console.log(`${url}/${name}`);
  await pause(2 ** 31 - 1);
}

const tried = process.env.BROWSECLI ? resolve(process.env.BROWSECLI) : program;
const [command, ...first] = /\.c?js$/.test(tried) ? [process.execPath, tried] : [tried];
const browsecli = (...args) => run(command, [...first, ...args]);
process.prependListener('exit', () => spawnSync(command, [...first, 'stop', '--all'], { env, cwd: work }));

const stateOfWidget = async () => JSON.parse((await must(browsecli('eval', 'truth()', '--json'))).stdout).result;

async function judge(name) {
  await must(browsecli('navigate', `${url}/${name}`));
  for (const [args, expected] of trials[name]) {
    const { code, stdout, stderr } = await browsecli(...args);
    const said = args.join(' ').replaceAll('\n', '\\n');
    if (code !== 0) return ['failed', `${said}: exit ${code}, ${stderr.trim().replaceAll('\n', ' ')}`];
    let found = args[0] === 'get' ? stdout : await stateOfWidget();
    // Many fields hand on their text only when they are left, as they are on the way to the Save button.
    if (args[0] === 'fill' && !isDeepStrictEqual(found, expected)) {
      await must(browsecli('click', 'h1'));
      found = await stateOfWidget();
    }
    if (!(expected instanceof RegExp ? expected.test(found) : isDeepStrictEqual(found, expected)))
      return ['wrong', `${said}: exit 0 with ${JSON.stringify(found)}`];
  }
  return ['right', ''];
}

const rows = [];
for (const name of names) rows.push([name, ...(await judge(name))]);
printTable('Widgets', ['widget', 'outcome', 'cause'], rows);
const [right, failed, wrong] = ['right', 'failed', 'wrong'].map((it) => rows.filter((row) => row[1] === it).length);
console.log(`\nOf ${rows.length} widgets, ${right} are right, ${failed} failed with a cause, and ${wrong} are wrong.`);
process.exit(wrong === 0 && right >= 0.9 * rows.length ? 0 : 1);
