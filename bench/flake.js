// Runs the TodoMVC and Swagger UI scripts and the React suite 30 times each (or RUNS times), with every core kept busy.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { keepCoresBusy } from '../scripts/busy-cores.js';

const root = fileURLToPath(new URL('..', import.meta.url));
await keepCoresBusy();
const args = ['run', '-s', 'test:e2e', '--', 'apps.spec', `--repeat-each=${process.env.RUNS ?? 30}`, '--reporter=dot'];
process.exit(spawnSync('npm', [...args, ...process.argv.slice(2)], { cwd: root, stdio: 'inherit' }).status ?? 1);
