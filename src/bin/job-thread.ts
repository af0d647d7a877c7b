import { parentPort, workerData } from 'node:worker_threads';
import { callJob, type Jobs } from '../browser/jobs/jobs';
import { toErrorData } from '../system/errors';

const { name, args } = workerData as { name: keyof Jobs; args: unknown[] };
callJob(name, args).then(
  (value) => parentPort!.postMessage({ value }),
  (error: unknown) => parentPort!.postMessage({ error: toErrorData(error) }),
);
