import type Axe from 'axe-core';
import { isWithin } from '../../injected/dom';
import type { WithClock } from '../../playwright/clock-builtins';

export interface Violation {
  rule: string;
  impact: string;
  help: string;
  elements: string[];
}

export interface Rules {
  tags: string[];
  ignore: string[];
}

export type Findings = Violation[] | { unknownTag: string } | { unknownRule: string };
export function liesInAny(element: Element, others: Element[]): boolean {
  return others.some((each) => isWithin(element, each));
}

/** `library` is axe's source, which is too large to be a part of the bundle. */
export async function audit(
  library: string,
  root: Element | undefined,
  asked: Rules & { exclude: Element[]; inChildFrame: boolean },
): Promise<Findings> {
  // axe puts itself on `window`. Where that is the page's, it gets its own value back, and its clock may be paused.
  const theirs = Object.getOwnPropertyDescriptor(window, 'axe');
  const { setTimeout, clearTimeout } = (globalThis as WithClock).__pwClock?.builtins ?? globalThis;
  new Function('setTimeout', 'clearTimeout', 'define', 'module', library)(setTimeout, clearTimeout);
  try {
    return await runAxe(Reflect.get(window, 'axe') as typeof Axe, root, asked);
  } finally {
    Reflect.deleteProperty(window, 'axe');
    if (theirs) Object.defineProperty(window, 'axe', theirs);
  }
}

/** Gives a tag or a rule that axe does not know, since that would mean nothing. */
async function runAxe(
  axe: typeof Axe,
  root: Element | undefined,
  { tags, ignore: ignored, exclude, inChildFrame }: Parameters<typeof audit>[2],
): Promise<Findings> {
  const unknownTag = tags.find((tag) => axe.getRules([tag]).length === 0);
  if (unknownTag !== undefined) return { unknownTag };
  const unknownRule = ignored.find((rule) => !axe.getRules().some(({ ruleId }) => ruleId === rule));
  if (unknownRule !== undefined) return { unknownRule };
  // A frame is a part of a page, and the rules for whole pages do not apply to it.
  const include = [root ?? (inChildFrame ? document.body : document.documentElement)];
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
}
