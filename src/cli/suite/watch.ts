import type { FlowSettings } from '../../flows/parse';
import { forLog, NOTHING, type Output } from '../../protocol/outcome';
import { Failure, messageOf } from '../../system/errors';
import { betweenFlows, checkStarts, planHooks, withHooks, type Hooks } from './hooks';
import type { Run } from './run';
import { ReadFiles } from './watch-files';
import { Keys } from './watch-keys';
import { lookUntil, Rounds, untilQuiet } from './watch-rounds';
import { startWorker } from './workers';

/** `test --watch`. `given` are the settings before any setup. */
export async function watchTests(first: Run, hooks: Hooks, given: FlowSettings): Promise<Output> {
  const { cli, args } = first;
  const clash = Object.entries({ json: cli.globals.json, list: args.list, shard: args.shard, shake: args.shake }).find(
    ([, value]) => value,
  );
  if (clash) throw new Failure('usage', `--watch does not go with --${clash[0]}.`);
  checkStarts(first, hooks, []);
  const keys = new Keys(cli.signal);
  const trouble = await withHooks({ ...first, keptSessions: [] }, { settings: given }, async (run) => {
    // A browser that cannot start is not mended by saving a flow.
    await startWorker(run, 0);
    for (;;) {
      const failure = await watchWithOneLogin(run, given, keys);
      if (keys.wish === 'quit') return failure;
    }
  })
    .catch((error: unknown) => error)
    .finally(keys.close);
  const failure: unknown = cli.signal.reason ?? trouble;
  if (failure) throw failure;
  return NOTHING;
}

/** Runs the setup, tests until the user quits or saves a hook, and runs the teardown. Gives what is failing. */
async function watchWithOneLogin(run: Run, given: FlowSettings, keys: Keys): Promise<unknown> {
  const { cli, args } = run;
  const read = new ReadFiles();
  let failing: string[] | undefined;
  let trouble: unknown;
  try {
    const hooks = await planHooks(args, { ...given, onRead: read.note }, cli.notes);
    const planned = { ...run, settings: hooks.settings, hasLostApp: undefined };
    checkStarts(planned, hooks, []);
    const rounds = async (ready: Run): Promise<void> =>
      void (failing = await new Rounds(ready, hooks, read, keys).watch());
    trouble = await betweenFlows(planned, hooks, rounds, cli.signal);
  } catch (error) {
    trouble = error;
  }
  cli.signal.throwIfAborted();
  if (trouble && keys.wish !== 'quit') await cli.emit(forLog(messageOf(trouble)));
  if (!failing) {
    cli.notes.push('Watching the setup and the teardown. Enter tries again, and q quits.');
    await cli.emit(undefined);
    await lookUntil(() => Boolean(keys.wish) || read.changes().length > 0, cli.signal);
    await untilQuiet(() => read.changes());
    if (keys.wish !== 'quit') keys.wish = undefined;
  }
  return trouble ?? (failing?.length ? new Failure('check-failed', `Still failing: ${failing.length}.`) : undefined);
}
