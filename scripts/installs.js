// Installs browsecli with each package manager, outside the clone, and runs the main job. Git installs take the last commit.
// Usage: npm run test:installs -- [packed|git] [20|24] [a name in installs/managers.js]
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { must, printTable, quote, root, run, work } from '../bench/common.js';
import { installFromNpm, installNode } from './apps/install.js';
import { expectNothingLeft, mainJob, pack, site, trial, userEnv } from './installs/common.js';
import { MANAGERS } from './installs/managers.js';

const wanted = process.argv.slice(2);
const rows = ['packed', 'git']
  .flatMap((source) =>
    Object.entries(MANAGERS).flatMap(([name, manager]) =>
      manager[source] ? manager.nodes.map((node) => [source, name, String(node)]) : [],
    ),
  )
  .filter((row) => wanted.every((word) => row.includes(word)));
if (rows.length === 0) {
  console.error(`No install matches. Name a source (packed, git), a Node (20, 24) or one of ${Object.keys(MANAGERS)}.`);
  process.exit(2);
}

const file = await pack();
const repository = join(work, 'browsecli.git');
await must(run('git', ['init', '--quiet', '--bare', '--initial-branch=main', repository]));
await must(run('git', ['fetch', '--quiet', '--update-shallow', root, 'HEAD:main'], { cwd: repository }));
const documented = ['README.md', 'docs/install.md'].map((page) => readFileSync(join(root, page), 'utf8')).join();

/** Each install has stores of its own, so that none is spared the build by an earlier one. */
function environmentIn(home, manager, node) {
  const folders = [join(home, 'bin'), installFromNpm(...manager.from), installNode(node), userEnv.PATH];
  return {
    ...userEnv,
    PATH: folders.join(delimiter),
    npm_config_prefix: home,
    pnpm_config_registry: userEnv.npm_config_registry,
    PNPM_HOME: home,
    YARN_NPM_REGISTRY_SERVER: userEnv.npm_config_registry,
    YARN_GLOBAL_FOLDER: join(home, 'yarn'),
    YARN_ENABLE_TELEMETRY: '0',
    ...manager.env,
  };
}

async function tryInstall(home, source, manager, node, seen) {
  const cwd = join(home, 'my project');
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{ "name": "project", "private": true }');
  const env = environmentIn(home, manager, node);
  const inProject = ([program, ...args], more) => must(run(program, args, { cwd, env: { ...env, ...more } }));
  const browsecli = (...args) => inProject([...manager.command, ...args]);

  seen.version = (await inProject([manager.packed.split(' ')[0], '--version'])).stdout;
  assert(documented.includes(manager[source]), `The docs do not have this line: ${manager[source]}`);
  const places = { FILE: quote(file), URL: `file://${manager.fileHost ?? ''}${pathToFileURL(repository).pathname}` };
  await inProject(['sh', '-c', manager[source].replace(/FILE|URL/g, (slot) => places[slot])]);

  const whileRunning = async () => {
    const started = join(home, 'node-started');
    writeFileSync(join(home, 'tell.cjs'), `require('node:fs').writeFileSync(${JSON.stringify(started)}, '');`);
    await inProject([...manager.command, 'get', 'title'], { NODE_OPTIONS: `--require "${home}/tell.cjs"` });
    seen.launcher = existsSync(started) ? 'no' : 'yes';
    assert(manager.startsNode || seen.launcher === 'yes', 'The command started Node, so it is not the launcher.');
  };
  const startFlags = ['--headless', '--userDataDir', './profile'];
  // Scaling a picture down needs sharp, the one dependency with native code.
  await mainJob(browsecli, cwd, { startFlags, screenshotFlags: ['--max-size', '200'], whileRunning });
  const script = `eval "$("$@" shell-init bash)"; browsecli navigate ${site} && browsecli stop`;
  // This second session starts under a module hook, by a name that is good only in the project's folder.
  writeFileSync(join(cwd, 'hook.cjs'), "require('node:module').register('data:text/javascript,');");
  await inProject(['bash', '-c', script, 'bash', ...manager.command], { NODE_OPTIONS: '--require ./hook.cjs' });
}

const results = [];
for (const [source, name, node] of rows) {
  const [home, seen] = [join(work, `${source}-${name}-${node}`), {}];
  const outcome = await trial(`${source}, ${name}, Node ${node}`, () =>
    tryInstall(home, source, MANAGERS[name], node, seen).finally(() => expectNothingLeft(work)),
  );
  results.push([name, seen.version, node, source, seen.launcher, ...outcome]);
  rmSync(home, { recursive: true, force: true });
}
printTable('Installs', ['Manager', 'Version', 'Node', 'From', 'Launcher', 'Main job', 'Seconds'], results);
