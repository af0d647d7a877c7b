import { createHash } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { licences } from './licences.js';
import { pageBundles } from './page-bundles.js';

const root = fileURLToPath(new URL('..', import.meta.url));

function hashOfSources() {
  const hash = createHash('sha256');
  for (const name of readdirSync(join(root, 'src'), { recursive: true }).sort()) {
    const path = join(root, 'src', name);
    if (statSync(path).isFile()) hash.update(name).update(readFileSync(path));
  }
  return hash.digest('hex').slice(0, 10);
}

// Loads sharp with `require`: its ES module does not parse on Node 20.9, and warns on stderr on 20.10.
const requireSharp = {
  name: 'require-sharp',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^sharp$/ }, ({ path, kind }) =>
      kind === 'require-call' ? { path, external: true } : { path, namespace: 'required' },
    );
    onLoad({ filter: /^sharp$/, namespace: 'required' }, () => ({ contents: "export default require('sharp');" }));
  },
};

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  plugins: [requireSharp],
  metafile: true,
  loader: { '.sh': 'text', '.css': 'text', '.md': 'text' },
  logLevel: 'warning',
};

const forPages = await pageBundles();
const constants = { BUILD_HASH: JSON.stringify(hashOfSources()), ...forPages.define };

const commonJs = (more) => ({
  ...common,
  format: 'cjs',
  // What goes through the compile cache has no `import()`.
  supported: { 'dynamic-import': false },
  define: { ...constants, ...more },
  banner: {
    js: `${more ? '#!/usr/bin/env node\n' : ''}'use strict'; const PACKAGE_ROOT = require('node:path').dirname(__dirname);`,
  },
});

const modules = {
  ...common,
  format: 'esm',
  define: constants,
  banner: {
    js: `import { createRequire as makeRequire } from 'node:module'; import { fileURLToPath as toPath } from 'node:url';
const require = makeRequire(import.meta.url), PACKAGE_ROOT = toPath(new URL('..', import.meta.url));`,
  },
};

/** Loads a source module into this process, for scripts that need the commands as data. */
export async function importSource(path) {
  const outfile = join(root, 'dist', `.source-${process.pid}-${path.replace(/\W/g, '-')}.mjs`);
  await build({ ...modules, entryPoints: [path], outfile });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}

const COMMON_JS = '{ "type": "commonjs" }\n';

function writeCommand(folder, script) {
  mkdirSync(join(root, folder));
  // Node takes a file with no extension for what the nearest package.json says.
  writeFileSync(join(root, folder, 'package.json'), COMMON_JS);
  writeFileSync(join(root, folder, 'browsecli'), script, { mode: 0o755 });
}

async function buildAll() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const { fastCommands } = await importSource('src/browser/features/index.ts');
  const bundles = await Promise.all([
    build({
      ...commonJs({ FAST_COMMANDS: JSON.stringify(fastCommands) }),
      entryPoints: ['src/bin/browsecli.ts'],
      outfile: 'dist/browsecli.cjs',
    }),
    ...['companion', 'app-keeper', 'program-keeper', 'server-preload', 'job-thread', 'cli', 'daemon', 'debugger'].map(
      (name) => build({ ...commonJs(), entryPoints: [`src/bin/${name}.ts`], outfile: `dist/${name}.cjs` }),
    ),
    build({ ...commonJs(), entryPoints: ['src/bin/daemon-loader.ts'], outfile: 'dist/daemon.js' }),
  ]);
  const axe = 'node_modules/axe-core/axe.min.js';
  copyFileSync(join(root, axe), join(root, 'dist/axe.min.js'));
  const vitals = 'node_modules/web-vitals/dist/web-vitals.iife.js';
  copyFileSync(join(root, vitals), join(root, 'dist/web-vitals.js'));
  const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync(
    join(root, 'dist/THIRD-PARTY-LICENCES.txt'),
    licences(root, [axe, vitals, ...forPages.inputs, ...inputs]),
  );
  chmodSync(join(root, 'dist/browsecli.cjs'), 0o755);
  writeFileSync(join(root, 'dist/package.json'), COMMON_JS);
  writeCommand('dist/bin', "#!/usr/bin/env node\nrequire('../browsecli.cjs');\n");
  writeCommand('dist/launcher', (await importSource('src/cli/shell/init.ts')).launcherScript());
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAll();
