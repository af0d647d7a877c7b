import { Failure } from '../../system/errors';
import { countsOf, type FlowResult, type Suite } from '../results';

const MOST_NAMED = 10;

export interface Part {
  folder: string;
  suite: Suite;
}

const shardOf = ({ suite }: Part): NonNullable<Suite['shard']> => suite.shard ?? { index: 1, count: 1 };
const label = (part: Part): string => `shard ${shardOf(part).index}/${shardOf(part).count}`;

function checkWholeRun(parts: Part[]): void {
  const first = parts[0]!;
  const { count, plan, edition } = shardOf(first);
  const folders = new Map<number, string>();
  for (const part of parts) {
    const shard = shardOf(part);
    const foreign = (why: string): Failure =>
      new Failure('usage', `${first.folder} and ${part.folder} are not of one run: ${why}`);
    if (shard.count !== count)
      throw foreign(`they hold ${label(first)} and ${label(part)}. Give every shard the same N in --shard I/N.`);
    if (shard.plan !== plan)
      throw foreign(
        'they were split from different tests. Give every shard the same flows, filters and working folder.',
      );
    if (shard.edition !== edition)
      throw foreign(
        shard.edition && edition
          ? 'the flows, their parts, their data or the settings differ between them. Run every shard again, on one version of the files and with the same browser options.'
          : 'different versions of browsecli ran them. Run every shard with the same one.',
      );
    if (folders.has(shard.index))
      throw new Failure(
        'usage',
        `${folders.get(shard.index)} and ${part.folder} both hold ${label(part)}. Name each shard once.`,
      );
    folders.set(shard.index, part.folder);
  }
  const lacking = count - folders.size;
  if (lacking === 0) return;
  const named: string[] = [];
  for (let index = 1; named.length < Math.min(lacking, MOST_NAMED); index++)
    if (!folders.has(index)) named.push(`${index}/${count}`);
  const list = named.join(', ') + (lacking > MOST_NAMED ? ` and ${lacking - MOST_NAMED} more` : '');
  throw new Failure(
    'usage',
    `${lacking > 1 ? `Shards ${list} are` : `Shard ${list} is`} missing. Name every shard's folder, also of those that passed.`,
  );
}

/** The run as one suite. It took as long as its slowest shard. */
export function mergeShards(given: Part[]): Suite {
  checkWholeRun(given);
  const parts = given.toSorted((a, b) => shardOf(a).index - shardOf(b).index);
  // Tests were dealt out in turn, and this gathers them in the same order.
  const flows = parts
    .flatMap(({ suite }) => suite.flows.map((flow, turn) => ({ flow, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ flow }) => flow);
  const hooks = parts.flatMap((part): FlowResult[] =>
    (part.suite.hooks ?? []).map((hook) => ({
      ...hook,
      name: parts.length > 1 ? `${hook.name} (${label(part)})` : hook.name,
    })),
  );
  const broken = parts.filter(({ suite }) => suite.error);
  // A shard that could not run weighs more than one in which a check failed.
  const worst = broken.find(({ suite }) => suite.error!.code !== 'check-failed') ?? broken[0];
  const error = worst && {
    code: worst.suite.error!.code,
    message: broken.map((part) => `In ${label(part)}: ${part.suite.error!.message}`).join('\n'),
  };
  const durationMs = Math.max(...parts.map(({ suite }) => suite.durationMs));
  return { flows, hooks, error, durationMs, ...countsOf(flows) };
}
