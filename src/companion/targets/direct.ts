// The short way for the commonest case: plain CSS that matches one element, which is ready now. Each function gives
// up without having acted in any other case, and Playwright's own way, which waits and explains, takes over.
import { isLocatorSyntax, refOf } from '../../syntax/target';
import { onlyMatch, readOnlyMatch } from '../in-page/direct';
import type { Task } from '../state/task';
import type { IsolatedWorld } from '../state/isolated-world';

/** What Playwright reads as another engine, or differently from the browser. */
const NOT_PLAIN_CSS = /^\s*([\w:*-]+\s*=|["'/(]|\.\.)|>>|::|&|:(is|where|scope|host)/i;

/** A trace or a video should show each action with its target, as only Playwright's own do. */
export function worldFor({ session, tab }: Task, target: string): IsolatedWorld | undefined {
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
