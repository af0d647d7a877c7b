import { createHash } from 'node:crypto';
import { relative, sep } from 'node:path';
import { suggestion } from '../../commands/registry';
import { parseGrep, parseShard, parseTags, type TestOptions } from '../../config/test-options';
import type { Suite } from '../../flows/results';
import { Failure, messageOf } from '../../system/errors';
import { matchWithin } from '../../system/patterns';
import type { Test } from './run';

const GREP_LIMIT_MS = 3000;

/** Applies `--tag`, `--skip-tag` and `--grep`. */
export function filterTests(all: Test[], args: TestOptions, notes: string[]): Test[] {
  const [wanted, unwanted] = [parseTags(args.tag), parseTags(args.skipTag)];
  const known = [...new Set(all.flatMap(({ flow }) => flow.tags.map(bare)))].sort();
  for (const tag of new Set([...wanted, ...unwanted]))
    if (!known.includes(tag)) notes.push(`No test has the tag ${tag}.${suggestion(tag, known)}`);
  const hasOneOf = ({ flow }: Test, tags: string[]): boolean => flow.tags.some((tag) => tags.includes(bare(tag)));
  const tagged = all.filter((test) => (wanted.length === 0 || hasOneOf(test, wanted)) && !hasOneOf(test, unwanted));
  const left = args.grep === undefined ? tagged : matching(tagged, args.grep);
  if (left.length > 0) return left;
  const filters = [
    ...wanted.map((tag) => `--tag ${tag}`),
    ...unwanted.map((tag) => `--skip-tag ${tag}`),
    ...(args.grep === undefined ? [] : [`--grep ${args.grep}`]),
  ];
  throw new Failure(
    'usage',
    `No test of ${all.length} is left by ${filters.join(' ')}. \`browsecli test --list\` shows the names and tags.`,
  );
}

function bare(tag: string): string {
  return tag.replace(/^@/, '');
}

function matching(tests: Test[], grep: string): Test[] {
  const pattern = parseGrep(grep);
  try {
    return matchWithin(GREP_LIMIT_MS, [grep], () => tests.filter(({ result }) => pattern.test(result.name)));
  } catch (error) {
    throw new Failure('usage', messageOf(error));
  }
}

/** Deals the tests out in turn. Skipped ones are dealt last, so that they leave no shard with less to run. */
export function takeShard(all: Test[], given: string | undefined): { tests: Test[]; shard?: Suite['shard'] } {
  if (given === undefined) return { tests: all };
  const { index, count } = parseShard(given);
  const skipped = ({ flow }: Test): number => Number(flow.skip !== undefined);
  const dealt = all.toSorted((a, b) => skipped(a) - skipped(b));
  // Paths are taken from the first flow's folder, as each machine may have its checkout elsewhere.
  const names = dealt.map(({ flow, result }) => [
    relative(dealt[0]!.flow.folder, flow.name).replaceAll(sep, '/'),
    result.row,
  ]);
  const plan = createHash('sha256').update(JSON.stringify(names)).digest('hex').slice(0, 16);
  return { tests: dealt.filter((_, at) => at % count === index - 1), shard: { index, count, plan } };
}
