// Places in a flow, as `debug` needs them: by their line, and after the files were edited.
import { resolve } from 'node:path';
import { Failure } from '../system/errors';
import type { Frame, Spot } from './cursor';
import { followLine } from './follow-line';
import type { Block, Step } from './step';

/** A line as `--from` and `--until` give it. */
export interface LineName {
  /** An absolute path. */
  file: string;
  line: number;
}

/** A line, with the spots of the `run` lines that lead to it and then its own. */
export interface Way {
  step: Step;
  spots: Spot[];
}

export const placeOf = ({ file, line }: Step): string => `${file}:${line}`;

/** In the order in which the lines run. */
export function waysIn(block: Block, before: Spot[] = []): Way[] {
  return (['steps', 'cleanup'] as const).flatMap((part) =>
    block[part].flatMap((step, at) => {
      const spots = [...before, { part, at }];
      return [{ step, spots }, ...(step.runs ? waysIn(step.runs.block!, spots) : [])];
    }),
  );
}

/** One for each time that the file is run. A line with no command stands for the next one that has. */
export function waysTo(body: Block, { file, line }: LineName): Way[] {
  const inFile = waysIn(body).filter(({ step }) => resolve(step.file) === file);
  if (inFile.length === 0) throw new Failure('usage', `${file} is not the flow, nor one that it runs.`);
  const first = inFile.find(({ step }) => step.line >= line)?.step;
  if (!first) throw new Failure('usage', `${inFile[0]!.step.file} has no command at line ${line} or below it.`);
  return inFile.filter(({ step }) => step.line === first.line);
}

/** Whether `one` is reached before `other`. */
export function isBefore(one: Spot[], other: Spot[]): boolean {
  for (const [depth, { part, at }] of one.entries()) {
    const spot = other[depth];
    if (!spot) return false;
    if (part !== spot.part) return part === 'steps';
    if (at !== spot.at) return at < spot.at;
  }
  return one.length < other.length;
}

const FINALLY = 'finally';
const linesOf = ({ steps, cleanup }: Block): (Step | undefined)[] => [...steps, undefined, ...cleanup];
const sourcesOf = (block: Block): string[] => linesOf(block).map((step) => step?.source ?? FINALLY);

/** Before the first line after `finally` and after the last, the place is where a new step would be appended. */
function indexOf({ block, part, at }: Frame, isLast: boolean): number {
  if (part === 'steps') return at;
  return block.steps.length + (isLast && (at === 0 || at === block.cleanup.length) ? 0 : 1 + at);
}

export interface Followed {
  /** Absent if the edits leave it open. */
  spots?: Spot[];
  /** The spots of the `run` lines, as far as they were found again. */
  callers: Spot[];
  /** The lines above the place that are new or changed. */
  passedOver: Step[];
}

/** Finds the place of `frames` again in `body`, which was read after edits. */
export function followEdits(frames: Frame[], body: Block): Followed {
  const followed: Followed = { callers: [], passedOver: [] };
  let block = body;
  for (const [depth, frame] of frames.entries()) {
    const isLast = depth === frames.length - 1;
    const [old, was, lines] = [sourcesOf(frame.block), indexOf(frame, isLast), linesOf(block)];
    let at = followLine(old, was, sourcesOf(block));
    if (at !== undefined && !isLast) at = findCaller(frame.block[frame.part][frame.at]!, old.slice(was + 1), lines, at);
    if (at === undefined) break;
    const known = new Set(waysIn(frame.block).map(({ step }) => `${step.file}\n${step.source}`));
    const above = waysIn({ steps: lines.slice(0, at).filter((step) => step !== undefined), cleanup: [] });
    followed.passedOver.push(
      ...above.map(({ step }) => step).filter(({ file, source }) => !known.has(`${file}\n${source}`)),
    );
    const count = block.steps.length;
    const spot: Spot = at <= count ? { part: 'steps', at } : { part: 'cleanup', at: at - count - 1 };
    if (isLast) return { ...followed, spots: [...followed.callers, spot] };
    followed.callers.push(spot);
    block = lines[at]!.runs!.block!;
  }
  return followed;
}

const calledBy = (step?: Step): string | undefined => step?.runs && waysIn(step.runs.block!)[0]!.step.file;

/** The `run` line that has begun, from `start` on. What was put in above it comes too late. `later` is what followed it. */
function findCaller(caller: Step, later: string[], lines: (Step | undefined)[], start: number): number | undefined {
  const file = calledBy(caller);
  const calls = lines.flatMap((step, at) => (at >= start && calledBy(step) === file ? at : []));
  // Each line that followed it accounts for one twin, from the end.
  for (const source of later) {
    const twin = calls.findLastIndex((at) => lines[at]!.source === source);
    if (twin >= 0) calls.splice(twin, 1);
  }
  const same = calls.filter((at) => lines[at]!.source === caller.source);
  const found = same.length > 0 ? same : calls;
  const skipped = lines.slice(start, found[0]);
  return found.length === 1 && !skipped.some((step) => later.includes(step?.source ?? FINALLY)) ? found[0] : undefined;
}
