import { isDeepStrictEqual } from 'node:util';
import type { Spot } from '../../flows/cursor';
import type { FlowFailure } from '../../flows/flow-run';
import type { FlowRunner } from '../../flows/run';
import type { Step } from '../../flows/step';
import { followEdits, isBefore, placeOf, waysIn, waysTo, type LineName } from '../../flows/ways';
import { Failure } from '../../system/errors';
import { deferred } from '../../system/time';
import type { Test } from '../suite/run';

const MOST_NAMED = 5;

/** A flow whose runner waits for `debug` to say what runs next. */
export class HeldFlow {
  /** Resolving it gives the runner back to `test`'s own loop. */
  readonly released = deferred();
  /** Whether it has been stopped and has gone on, and so did not run as one piece. */
  wasContinued = false;
  private hasEnded = false;

  constructor(
    readonly runner: FlowRunner,
    readonly isSetup: boolean,
  ) {}

  /** Takes the edited flow, and gives notes. If it throws, nothing has changed. */
  takeEdits(
    { flow, variables }: Test,
    from: LineName | undefined,
    until: LineName | undefined,
    typed: string,
  ): string[] {
    const { runner } = this;
    const { spots: found, callers, passedOver } = followEdits(runner.cursor.frames, flow.body);
    const spots = from ? chooseWay(waysTo(flow.body, from), callers, from) : found;
    const stopped = runner.cursor.current();
    const choose = `\`${typed} --continue --from LINE\``;
    if (!spots) {
      const where = stopped ? `It had stopped at what was ${placeOf(stopped)}` : 'It had run to its end';
      throw new Failure('usage', `The edits leave it open where the flow goes on. ${where}. Say where with ${choose}.`);
    }
    if (this.hasEnded && !from && spots[0]!.at === flow.body.steps.length)
      throw new Failure(
        'usage',
        `${flow.name} has run to its end, and has no new last line. ${choose} runs lines again.`,
      );
    if (until && waysTo(flow.body, until).every((way) => isBefore(way.spots, spots)))
      throw new Failure('usage', `The flow is past line ${until.line} of --until already. ${choose} goes back.`);

    const notes: string[] = [];
    if (!from && passedOver.length > 0) {
      const places = [...new Set(passedOver.map(placeOf))];
      const named = places.slice(0, MOST_NAMED).join(', ') + (places.length > MOST_NAMED ? ' and more' : '');
      notes.push(`The edits at ${named} are above where the flow goes on, so they do not run. ${choose} goes back.`);
    }
    if (!isDeepStrictEqual(flow.options, runner.flow.options))
      notes.push(`The new @options hold only from the next \`${typed} FLOW\`.`);
    const row = this.isSetup ? {} : (variables ?? {});
    for (const [name, value] of Object.entries(row))
      if (value !== runner.settings.variables[name] && !(name in runner.variables)) runner.values.set(name, value);
    runner.settings = { ...runner.settings, variables: { ...runner.settings.variables, ...row } };
    runner.flow = flow;
    runner.cursor.moveTo(flow.body, spots);
    this.hasEnded = false;
    this.wasContinued = true;
    return notes;
  }

  /** Runs lines up to the first failure, to `until` or to the end, and gives the failures. A failed line stays the next. */
  async advance(until: LineName | undefined, signal: AbortSignal): Promise<FlowFailure[]> {
    const { runner } = this;
    const { cursor, failures } = runner;
    const ends = new Set(until ? waysTo(runner.flow.body, until).map(({ step }) => step) : []);
    for (let step; (step = await runner.nextLine());) {
      if (ends.has(step) || signal.aborted) return [];
      const unset = cursor.inCleanup ? undefined : runner.unsetIn(step);
      if (unset) throw this.neverAssigned(step, unset);
      const frame = cursor.frames.at(-1)!;
      const { at } = frame;
      await runner.runLine(step);
      if (failures.length === 0) continue;
      // An error of the app's may be an earlier line's doing, and then this line has happened.
      frame.at = at + Number(runner.steps.at(-1)!.ok);
      this.hasEnded = !(await runner.nextLine());
      return failures.splice(0);
    }
    this.hasEnded = true;
    await runner.finish();
    return failures.splice(0);
  }

  /** Leaves only the lines after `finally` to run. Gives whether there are any. */
  giveUp(): boolean {
    const { cursor } = this.runner;
    const owes = cursor.frames.some(({ block, part, at }) => block.cleanup.length > (part === 'cleanup' ? at : 0));
    this.runner.giveUp();
    return owes;
  }

  /** `test` leaves such a line out only after a failure. Here that would be a pass without it. */
  private neverAssigned(step: Step, name: string): Failure {
    const source = waysIn(this.runner.flow.body).find((way) => way.step.assigns === name)?.step;
    const where = source
      ? `, since ${placeOf(source)} has not run. Go on from there with --from ${placeOf(source)}`
      : '';
    return new Failure('usage', `${placeOf(step)}: ${name} has no value${where}.`);
  }
}

/** A file that is run more than once is meant in the run where the flow has stopped. */
function chooseWay(ways: ReturnType<typeof waysTo>, callers: Spot[], { file }: LineName): Spot[] {
  const isCurrent = (spots: Spot[]): boolean =>
    isDeepStrictEqual(spots.slice(0, -1), callers.slice(0, spots.length - 1));
  const way = ways.length === 1 ? ways[0] : ways.find(({ spots }) => isCurrent(spots));
  if (way) return way.spots;
  throw new Failure('usage', `${file} is run ${ways.length} times. Give --from the \`run\` line that you mean.`);
}
