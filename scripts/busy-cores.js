import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';

/** Keeps every core busy until this process ends. */
export async function keepCoresBusy() {
  const spinners = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
  await Promise.all(spinners.map((spinner) => once(spinner, 'online')));
  for (const spinner of spinners) spinner.unref();
}
