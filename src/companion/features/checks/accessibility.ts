import { readFile } from 'node:fs/promises';
import type { Frame } from 'playwright-core';
import { didNot, happened, type Verdict } from '../../../protocol/verdict';
import { packagePath } from '../../../system/build';
import { Failure } from '../../../system/errors';
import { callIn, Held, holdersOf } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { findToUse, recordLocator } from '../../targets/find';
import { survey } from '../../targets/survey';
import { refuseBlankTab } from './blank-tab';
import type { Findings, Rules, Violation } from './accessibility.page';

async function findExclusions(task: Task, targets: string[]): Promise<{ target: string; element: Held }[]> {
  const found = [];
  for (const target of targets) {
    const { matches } = await survey(task, target);
    if (matches[0]) await recordLocator(task, target, matches[0]);
    for (const { locator } of matches)
      for (const handle of await locator.elementHandles()) found.push({ target, element: await Held.of(handle) });
  }
  return found;
}

function violationsOf(found: Findings): Violation[] {
  if ('unknownTag' in found)
    throw new Failure('usage', `axe has no rules with the tag ${found.unknownTag}. Try wcag2a or wcag2aa.`);
  if ('unknownRule' in found) {
    throw new Failure(
      'usage',
      `axe has no rule ${JSON.stringify(found.unknownRule)}. --ignore takes the name that begins a violation's line, such as color-contrast.`,
    );
  }
  return found;
}

async function framesWithin(task: Task, part: Held): Promise<Frame[]> {
  const inside = [];
  for (const frame of task.tab.loadedFrames())
    for await (const holder of holdersOf(frame))
      if (holder.frame === part.frame && (await holder.call('liesInAny', [part]))) inside.push(frame);
  return inside;
}

function lineOf({ rule, impact, help, elements }: Violation): string {
  const more = elements.length > 3 ? ` and ${elements.length - 3} more` : '';
  return `${rule} (${impact}): ${help}: ${elements.slice(0, 3).join(', ')}${more}`;
}

export async function accessibility(
  task: Task,
  args: Rules & { target?: string; exclude: string[]; not?: boolean },
): Promise<Verdict> {
  await refuseBlankTab(task);
  const library = await readFile(packagePath('dist', 'axe.min.js'), 'utf8');
  let exclusions: { target: string; element: Held }[] = [];
  const excludedIn = (frame: Frame): Held[] =>
    exclusions.flatMap(({ element }) => (element.frame === frame ? element : []));
  const run = async (frame: Frame, root?: Held): Promise<Violation[]> => {
    // Frames are audited one by one, so axe does not know that one lies in an excluded element.
    for await (const holder of exclusions.length > 0 ? holdersOf(frame) : [])
      if (await holder.call('liesInAny', excludedIn(holder.frame))) return [];
    const asked = {
      tags: args.tags,
      ignore: args.ignore,
      exclude: excludedIn(frame),
      inChildFrame: !root && frame.parentFrame() !== null,
    };
    return violationsOf(await callIn(frame, 'audit', library, root, asked));
  };
  const runAll = async (): Promise<Violation[]> => {
    const part = args.target === undefined ? undefined : (await findToUse(task, args.target)).element;
    exclusions = await findExclusions(task, args.exclude);
    const frames = part ? await framesWithin(task, part) : task.tab.loadedFrames();
    const audits = [...(part ? [run(part.frame, part)] : []), ...frames.map((frame) => run(frame))];
    return (await task.limit(Promise.all(audits))).flat();
  };
  const violations = await task.retry(runAll, (found) => (found.length === 0) !== Boolean(args.not));
  for (const target of args.exclude)
    if (!exclusions.some((each) => each.target === target)) task.note(`--exclude ${target} matches nothing.`);
  if ((violations.length === 0) !== Boolean(args.not)) return happened();
  return didNot(new Failure('check-failed', violations.map(lineOf).join('\n') || 'no violations'));
}
