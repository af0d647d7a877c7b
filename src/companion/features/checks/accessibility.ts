import { readFile } from 'node:fs/promises';
import type Axe from 'axe-core';
import type { ElementHandle, Frame, Locator } from 'playwright-core';
import { Failure, ignore } from '../../../system/errors';
import { packagePath } from '../../../system/build';
import { findToUse, recordLocator, survey } from '../../targets/find';
import type { Task } from '../../session/task';

export interface Violation {
  rule: string;
  impact: string;
  help: string;
  elements: string[];
}

interface Rules {
  tags: string[];
  ignore: string[];
}

type Findings = Violation[] | { unknownTag: string } | { unknownRule: string };
type Audit = (
  axe: typeof Axe,
  root: Element,
  asked: Rules & { exclude: Element[]; inChildFrame: boolean },
) => Promise<Findings>;

interface Exclusion {
  target: string;
  element: ElementHandle;
  frame: Frame | null;
}

/** Runs in the page. Gives a tag or a rule that axe does not know, since that would mean nothing. */
const audit: Audit = async (axe, root, { tags, ignore: ignored, exclude, inChildFrame }) => {
  const unknownTag = tags.find((tag) => axe.getRules([tag]).length === 0);
  if (unknownTag !== undefined) return { unknownTag };
  const unknownRule = ignored.find((rule) => !axe.getRules().some(({ ruleId }) => ruleId === rule));
  if (unknownRule !== undefined) return { unknownRule };
  // A frame is a part of a page, and the rules for whole pages do not apply to it.
  const include = [root === document.documentElement && inChildFrame ? document.body : root];
  const off = inChildFrame ? [...ignored, 'region'] : ignored;
  const { violations } = await axe.run(
    { include, exclude },
    {
      iframes: false,
      resultTypes: ['violations'],
      ...(tags.length > 0 && { runOnly: tags }),
      rules: Object.fromEntries(off.map((rule) => [rule, { enabled: false }])),
    },
  );
  return violations.map(({ id, impact, help, nodes }) => ({
    rule: id,
    impact: impact ?? '',
    help,
    elements: nodes.map((node) => node.target.flat().join(' ')),
  }));
};

async function findExclusions(task: Task, targets: string[]): Promise<Exclusion[]> {
  const found: Exclusion[] = [];
  for (const target of targets) {
    const { matches } = await survey(task, target);
    if (matches[0]) await recordLocator(task, target, matches[0]);
    for (const { locator } of matches)
      for (const element of await locator.elementHandles())
        found.push({ target, element, frame: await element.ownerFrame() });
  }
  return found;
}

function elementsIn(frame: Frame | null, exclusions: Exclusion[]): ElementHandle[] {
  return exclusions.filter((each) => each.frame === frame).map(({ element }) => element);
}

/** Frames are audited one by one, so axe does not know that one lies in an excluded element. */
async function isExcluded(frame: Frame, exclusions: Exclusion[]): Promise<boolean> {
  const parent = frame.parentFrame();
  if (!parent || exclusions.length === 0) return false;
  if (await isExcluded(parent, exclusions)) return true;
  const holder = await frame.frameElement();
  const liesIn = (start: Node, excluded: Node[]): boolean => {
    let node: Node | undefined = start;
    while (node && !excluded.includes(node)) node = node.parentNode ?? (node as ShadowRoot).host;
    return Boolean(node);
  };
  return holder.evaluate(liesIn, elementsIn(parent, exclusions)).finally(() => holder.dispose());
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

export async function accessibility(
  task: Task,
  args: Rules & { target?: string; exclude: string[]; not?: boolean },
): Promise<Violation[]> {
  const library = await readFile(packagePath('dist', 'axe.min.js'), 'utf8');
  // axe puts itself on `window`; the page gets its own value back. Its timers must run while the clock is paused.
  const source = `const theirs = Object.getOwnPropertyDescriptor(window, 'axe'); const define = undefined, module = undefined;
    const { setTimeout, clearTimeout } = window.__pwClock?.builtins ?? window;
    ${library}
    return (${audit})(window.axe, root, asked).finally(() => {
      delete window.axe;
      if (theirs) Object.defineProperty(window, 'axe', theirs);
    });`;
  const inPage = new Function('root', 'asked', source) as never;
  let exclusions: Exclusion[] = [];
  const run = async (root: Locator, frame: Frame | null, inChildFrame: boolean): Promise<Violation[]> => {
    if (frame && (await isExcluded(frame, exclusions))) return [];
    const asked = { tags: args.tags, ignore: args.ignore, exclude: elementsIn(frame, exclusions), inChildFrame };
    return violationsOf(await root.evaluate<Findings, unknown>(inPage, asked));
  };
  const runPart = async (root: Locator): Promise<Violation[]> => {
    const handle = await root.elementHandle();
    return run(root, await handle!.ownerFrame().finally(() => handle!.dispose()), false);
  };
  const runAll = async (): Promise<Violation[]> => {
    const part = args.target === undefined ? undefined : await findToUse(task, args.target);
    exclusions = await findExclusions(task, args.exclude);
    const audits = part
      ? [runPart(part)]
      : task.tab.loadedFrames().map((frame) => run(frame.locator(':root'), frame, frame.parentFrame() !== null));
    try {
      return (await task.limit(Promise.all(audits))).flat();
    } finally {
      for (const { element } of exclusions) element.dispose().catch(ignore);
    }
  };
  const violations = await task.retry(runAll, (found) => (found.length === 0) !== Boolean(args.not));
  for (const target of args.exclude)
    if (!exclusions.some((each) => each.target === target)) task.note(`--exclude ${target} matches nothing.`);
  return violations;
}
