import type { Locator, Page } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { oneLine } from '../../../protocol/outcome';
import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { controlLines, type ControlLine, type ControlNode } from '../../../syntax/control-lines';
import { interactiveNodes } from '../../../syntax/snapshot-lines';
import { withoutFrames } from '../../../syntax/stack';
import { ignore } from '../../../system/errors';
import { within } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import { hasOwnWorld } from '../../page-calls/worlds';
import type { Task } from '../../session/task';
import { findOne } from '../../targets/find';
import { takeSnapshot, treeOf, type Shape } from '../../targets/refs';
import { drawsMoreWhenScrolled } from '../get/whole-text';

/** All that a person could operate. Levels exist only in a tree, so with `depth` it gives the controls that one shows. */
export async function controlsOf(task: Task, root: Page | Locator, shape: Shape = {}): Promise<ControlLine[]> {
  const { page, refs } = task.tab;
  if (shape.depth || !hasOwnWorld(page.mainFrame())) {
    task.note('These are only the controls that a role or a pointer cursor gives away in the tree.');
    return interactiveNodes(await treeOf(task, root, shape));
  }
  const options = { mode: 'ai' as const, boxes: shape.boxes, ...task.limits('other') };
  const nodes = await takeSnapshot(task, 'controls', () => root.ariaSnapshotJSON(options));
  const lines = controlLines(nodes as unknown as ControlNode[]);
  if (root === page) refs.ofControls.clear();
  for (const { ref } of lines) refs.ofControls.add(ref);
  // The last tree may be of a page that is gone.
  refs.addTree('', false);
  return lines;
}

/** Nothing but boxes with no name and no text. */
function isBlank(text: string): boolean {
  return text.length < 1000 && text.split('\n').every((line) => /^(\s*- \w+( \[[^\]]*\])*:?)?$/.test(line));
}

/** An app that threw as it started leaves a page that looks merely empty. */
function noteUncaught({ session, tab }: Task): void {
  const errors = session.journal.messages.filter(
    ({ tabId, index, level }) => tabId === tab.id && index >= tab.document.firstMessage && level === 'error',
  );
  const cause = errors.find(({ type }) => type === 'uncaught') ?? errors[0];
  if (!cause) return;
  const what = cause.type === 'uncaught' ? `threw ${cause.text}` : `logged the error ${cause.text} (${cause.url})`;
  session.note(
    oneLine(`There is nothing to list, and the page ${withoutFrames(what)}. \`browsecli console\` has more.`),
  );
}

export async function snapshot(
  task: Task,
  args: Shape & { target?: string; interactive?: boolean },
): Promise<Verdict<{ text: string; tabId: number }>> {
  const root = args.target === undefined ? task.page : (await findOne(task, args.target)).locator;
  const text = args.interactive
    ? (await controlsOf(task, root, args)).map(({ line }) => line).join('\n')
    : await treeOf(task, root, args);
  const { overlay } = task.tab.refs;
  if (overlay) task.note(`${overlay} lies over the whole page, so what it shows comes first.`);
  if (args.target === undefined && isBlank(text)) noteUncaught(task);
  return happened({ text, tabId: task.tab.id });
}

/** A search of a part would miss matches, and say that there are none. */
export async function treeToSearch(task: Task, { drawn }: { drawn?: boolean }): Promise<Verdict<string>> {
  const text = await treeOf(task, task.page);
  if (drawn) return happened(text);
  if (task.tab.refs.framesSkipped > 0)
    return cannotTell(`The page has more than the ${LIMITS.framesEntered} frames that are searched.`, 'drawn', text);
  const asked = task.tab.loadedFrames().map((frame) => {
    const answer = callIn(frame, 'undrawnInDocument');
    return frame.parentFrame() ? within(LIMITS.frameReadMs, answer.catch(ignore)) : answer;
  });
  const signs = (await task.limit(Promise.all(asked))).filter((each) => typeof each === 'object');
  let isPartial = signs.some(({ isCertain }) => isCertain);
  for (const list of signs.flatMap(({ roomy }) => roomy)) isPartial ||= await drawsMoreWhenScrolled(task, list);
  if (!isPartial) return happened(text);
  const why =
    'A list or an editor draws only the rows in view, so the others cannot be searched. `get text` reads all of a list.';
  return cannotTell(why, 'drawn', text);
}
