// The short way for the commonest case: plain CSS that matches one element, which is ready now. Each function gives
// up without having acted in any other case, and Playwright's own way, which waits and explains, takes over.
import { isLocatorSyntax, refOf } from '../../syntax/target';
import { unlessAborted, within } from '../../system/time';
import { prepareClick, endClickGuard, enterField, isUsable, onlyMatch, readOnlyMatch } from '../in-page/direct';
import type { FieldBefore } from '../in-page/readers';
import { rawInput } from './on-element';
import type { Task } from '../state/task';
import type { IsolatedWorld } from '../state/isolated-world';

/** What Playwright reads as another engine, or differently from the browser. */
const NOT_PLAIN_CSS = /^\s*([\w:*-]+\s*=|["'/(]|\.\.)|>>|::|&|:(is|where|scope|host)/i;
const VERDICT_CAP_MS = 1000;

/** A trace or a video should show each action with its target, as only Playwright's own do. */
function worldFor({ session, tab }: Task, target: string): IsolatedWorld | undefined {
  const plain = !refOf(target) && !isLocatorSyntax(target) && !NOT_PLAIN_CSS.test(target);
  return plain &&
    !session.recordings.has('trace') &&
    !session.recordings.has('video') &&
    process.env.BROWSECLI_DIRECT_PATH !== '0'
    ? tab.world
    : undefined;
}

export async function readDirectly<Value, Argument>(
  task: Task,
  target: string,
  reader: (element: Element, argument: Argument) => Value,
  argument: Argument,
): Promise<{ value: Value } | undefined> {
  return worldFor(task, target)?.call(readOnlyMatch<Value, Argument>, onlyMatch, target, reader, argument);
}

/** Gives `undefined` if nothing was typed. */
export async function fillDirectly(task: Task, target: string, text: string): Promise<FieldBefore | undefined> {
  const world = text === '' ? undefined : worldFor(task, target);
  const field =
    world && (await unlessAborted(task.signal, world.call(enterField, onlyMatch, isUsable, target, text.length)));
  if (field?.password) task.findings.passwords.push(text);
  if (field) await rawInput(task, () => task.page.keyboard.insertText(text));
  return field;
}

/** Gives `undefined` if it did not try. Whether the click `landed` is found out while the page settles. */
export async function clickDirectly(task: Task, target: string): Promise<{ landed: Promise<boolean> } | undefined> {
  const { page } = task;
  const world = worldFor(task, target);
  const point = await world?.call(prepareClick, onlyMatch, isUsable, target);
  if (!world || !point) return undefined;
  let verdict;
  try {
    await rawInput(task, () => page.mouse.click(point.x, point.y));
  } finally {
    verdict = world.call(endClickGuard);
  }
  // A click that missed was swallowed, so a page that is leaving or has opened a dialog has had a real one.
  return {
    landed: task.stoppedByDialog
      ? Promise.resolve(true)
      : within(VERDICT_CAP_MS, verdict).then((missed) => missed !== true),
  };
}
