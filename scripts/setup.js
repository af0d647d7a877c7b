// Takes a fresh clone to a built CLI with a browser. With --test-tools, also gets what only the tests need.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { installDependencies, run } from './run.js';

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  installDependencies();
}
run(process.execPath, 'scripts/build.js');

const forTests = process.argv.includes('--test-tools');
run(process.execPath, 'dist/browsecli.cjs', 'install', '--quiet', ...(forTests ? ['--ffmpeg'] : []));

const lacks = (program) => spawnSync(program, ['--version']).error;
const PACKAGES = { zsh: 'zsh', fish: 'fish', ps: 'procps', 'chromium-headless-shell': 'chromium-headless-shell' };
const missing = forTests
  ? Object.keys(PACKAGES)
      .filter(lacks)
      .map((program) => PACKAGES[program])
  : [];
// Elsewhere, the tests of a missing shell are skipped.
if (missing.length > 0 && process.getuid?.() === 0 && !lacks('apt-get')) {
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  run('apt-get', 'update', '-qq');
  run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...missing);
}
