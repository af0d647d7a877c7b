// Runs the scripts on TodoMVC and Swagger UI 30 times each, with every core kept busy.
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';

const root = fileURLToPath(new URL('..', import.meta.url));
const spinners = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
await Promise.all(spinners.map((spinner) => new Promise((online) => spinner.once('online', online))));
const args = ['run', '-s', 'test:e2e', '--', 'apps.spec', `--repeat-each=${process.env.RUNS ?? 30}`, '--reporter=dot'];
process.exit(spawnSync('npm', args, { cwd: root, stdio: 'inherit' }).status ?? 1);
