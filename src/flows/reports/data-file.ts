import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { EXIT_CODES, Failure, messageOf, type ErrorCode } from '../../system/errors';
import { isObject, parseJson, readTextFile } from '../../system/text-file';
import { countsOf, statusOf, type Suite } from '../results';
import { moveEvidence, type Mover } from './evidence-files';
import { ASSETS, DATA_FILE, DATA_VERSION } from './folder';

const MOST_BYTES = 256 * 1024 * 1024;
/** Only kinds of file that a browser runs no script from. */
const ADDRESS = new RegExp(`^${ASSETS}/\\d+-[a-z]+\\.(png|jpg|txt|zip)$`);

const count = z.int().min(0);
const time = z.number().min(0).max(1e11);
const address = z.string().regex(ADDRESS, `not the name of a file in ${ASSETS}`);
const file = z.object({ path: address, bytes: count }).optional();
const error = z.object({
  code: z.enum(Object.keys(EXIT_CODES) as ErrorCode[]),
  message: z.string(),
  expected: z.string().optional(),
  actual: z.string().optional(),
  images: z.object({ baseline: address.optional(), actual: address, diff: address.optional() }).optional(),
});
const place = { file: z.string(), line: count };
const attempt = z.object({
  durationMs: time,
  steps: z.array(
    z.object({
      ...place,
      command: z.string(),
      ok: z.boolean(),
      durationMs: time,
      notes: z.array(z.string()),
      via: z
        .array(z.object({ ...place, command: z.string() }))
        .max(1000)
        .optional(),
      picture: address.optional(),
    }),
  ),
  failure: error.optional(),
  failures: z.array(
    z.object({
      error,
      soft: z.boolean(),
      at: z.array(z.object({ ...place, source: z.string(), mark: z.tuple([count, count]).optional() })).max(1000),
      scene: z
        .object({ troubles: z.array(z.string()), printed: z.array(z.string()), screenshot: address.optional() })
        .optional(),
    }),
  ),
  evidence: z.object({ screenshot: file, snapshot: file, console: file, requests: file, trace: file }),
});
const flow = z
  .object({
    file: z.string(),
    name: z.string(),
    tags: z.array(z.string()),
    status: z.enum(['passed', 'failed', 'flaky', 'skipped']),
    skipReason: z.string().optional(),
    row: count.optional(),
    repeat: count.optional(),
    durationMs: time,
    attempts: z.array(attempt),
  })
  .refine(({ status, attempts }) => status === statusOf(attempts), 'its status does not fit its attempts');
const stored = z.object({
  durationMs: time,
  shard: z
    .object({ index: count.min(1), count: count.min(1), plan: z.string().optional(), edition: z.string().optional() })
    .refine((shard) => shard.index <= shard.count, 'its number is above the count')
    .optional(),
  error: error.omit({ images: true }).optional(),
  hooks: z.array(flow),
  flows: z.array(flow),
});

/** A link could lead out of the folder, and a pipe would never end. */
function fileInside(folder: string, name: string, bytes?: number): string {
  const path = join(realpathSync(folder), name);
  if (!existsSync(path)) throw new Error(`${name} is missing.`);
  const stats = statSync(path);
  if (realpathSync(path) !== path || !stats.isFile()) throw new Error(`${name} is a link, or not a regular file.`);
  if (bytes !== undefined && stats.size !== bytes) throw new Error(`${name} has ${stats.size} bytes, not ${bytes}.`);
  return path;
}

async function readData(folder: string): Promise<Record<string, unknown>> {
  const data = parseJson(readTextFile(fileInside(folder, DATA_FILE), MOST_BYTES), DATA_FILE);
  if (!isObject(data) || typeof data.version !== 'number') throw new Error(`${DATA_FILE} has no version.`);
  return data;
}

/** Reads a folder that `--report` wrote, perhaps on another machine. Nothing in it is trusted. */
export async function readReport(folder: string): Promise<Suite> {
  if (!existsSync(folder)) throw new Failure('usage', `There is no folder ${folder}.`);
  if (!existsSync(join(folder, DATA_FILE)))
    throw new Failure(
      'usage',
      `${folder} has no ${DATA_FILE}. Name each folder that \`browsecli test --report DIR\` wrote.`,
    );
  const damaged = (why: unknown): never => {
    const next = 'Copy the whole folder again, or run that shard again.';
    throw new Failure('usage', `The report in ${folder} is damaged: ${messageOf(why)} ${next}`);
  };
  const data = await readData(folder).catch(damaged);
  if (data.version !== DATA_VERSION) {
    const formats = `has format ${Number(data.version)}, and this browsecli reads format ${DATA_VERSION}`;
    throw new Failure('usage', `The report in ${folder} ${formats}. Merge with the version that ran the shards.`);
  }
  const { data: suite, error: fault } = stored.safeParse(data);
  if (!suite) return damaged(`${DATA_FILE}, at ${fault.issues[0]!.path.join('.')}: ${fault.issues[0]!.message}.`);
  const locate: Mover = async (name, _, bytes) => fileInside(folder, name, bytes);
  return moveEvidence({ ...suite, ...countsOf(suite.flows) }, locate).catch(damaged);
}
