import { readFile } from 'node:fs/promises';
import type Axe from 'axe-core';
import type { Frame, Locator } from 'playwright-core';
import { Failure } from '../../system/errors';
import { packagePath } from '../../system/build';
import { findToUse } from '../targets/find';
import type { Task } from '../state/task';

export interface Violation {
  rule: string;
  impact: string;
  help: string;
  elements: string[];
}

type Audit = (axe: typeof Axe, root: Element, tags: string[], inChildFrame: boolean) => Promise<Violation[] | string>;

/** Runs in the page. Gives the name of a tag that axe does not know, since that would check nothing. */
const audit: Audit = async (axe, root, tags, inChildFrame) => {
  const unknown = tags.find((tag) => axe.getRules([tag]).length === 0);
  if (unknown !== undefined) return unknown;
  // A frame is a part of a page, and the rules for whole pages do not apply to it.
  const scope = root !== document.documentElement ? root : inChildFrame ? document.body : document;
  const { violations } = await axe.run(scope, {
    iframes: false,
    resultTypes: ['violations'],
    ...(tags.length > 0 && { runOnly: tags }),
    ...(inChildFrame && { rules: { region: { enabled: false } } }),
  });
  return violations.map(({ id, impact, help, nodes }) => ({
    rule: id,
    impact: impact ?? '',
    help,
    elements: nodes.map((node) => node.target.flat().join(' ')),
  }));
};

export async function accessibility(
  task: Task,
  args: { target?: string; tags: string[]; not?: boolean },
): Promise<Violation[]> {
  const library = await readFile(packagePath('dist', 'axe.min.js'), 'utf8');
  // axe puts itself on `window`; the page gets its own value back.
  const source = `const theirs = Object.getOwnPropertyDescriptor(window, 'axe'); const define = undefined, module = undefined;
    ${library}
    return (${audit})(window.axe, root, tags, inChildFrame).finally(() => {
      delete window.axe;
      if (theirs) Object.defineProperty(window, 'axe', theirs);
    });`;
  const inPage = new Function('root', '[tags, inChildFrame]', source) as never;
  const run = async (root: Locator, frame?: Frame): Promise<Violation[]> => {
    const found = await root.evaluate<Violation[] | string, unknown>(inPage, [
      args.tags,
      Boolean(frame?.parentFrame()),
    ]);
    if (typeof found === 'string')
      throw new Failure('usage', `axe has no rules with the tag ${found}. Try wcag2a or wcag2aa.`);
    return found;
  };
  const runAll = async (): Promise<Violation[]> => {
    if (args.target !== undefined) return task.limit(run(await findToUse(task, args.target)));
    return (
      await task.limit(Promise.all(task.tab.loadedFrames().map((frame) => run(frame.locator(':root'), frame))))
    ).flat();
  };
  return task.retry(runAll, (violations) => (violations.length === 0) !== Boolean(args.not));
}
