// The short way for the commonest case: a target that matches one element in the main frame, which is ready now. Each
// function gives up without having acted in any other case, and Playwright's own way, which waits and explains, takes over.
import { hasRepeatingPattern, isLocatorSyntax, leadingRef, refOf } from '../../syntax/target';
import { unlessAborted } from '../../system/time';
import { lastingSelector, onlyEngineMatch, onlyMatch, readOnlyMatch, type Finder } from './matches.page';
import type { Caller, IsolatedWorld } from '../page-calls/page-code';
import { engineSelectorOf } from '../playwright/own-world';
import type { Task } from '../session/task';
import { locatorIn } from './find';

/** What Playwright reads as another engine, or differently from the browser. */
const NOT_PLAIN_CSS =
  /^\s*([\w:*-]+\s*=|["'/(]|\.\.)|>>|::|&|:(is|where|scope|host|visible|text|has-text|nth-match|light|near|above|below|left-of|right-of)/i;

/** `find(selector)` gives the element, in a function that goes through `call`. */
export interface DirectTarget {
  world: IsolatedWorld;
  call: Caller;
  find: Finder;
  selector: string;
}

/** A recording should show each action with its target, as only Playwright's own do. A report's has the flow's lines. */
function openWorld({ session: { recordings }, tab }: Task): IsolatedWorld | undefined {
  const watched = recordings.has('video') || (recordings.has('trace') && !recordings.get('trace')!.forReport);
  return watched || process.env.BROWSECLI_DIRECT_PATH === '0' ? undefined : tab.world;
}

/** Plain CSS is left to the browser, which spares a new document the engine's large script. */
function directTarget(task: Task, target: string): DirectTarget | undefined {
  const world = openWorld(task);
  if (!world) return undefined;
  if (!refOf(target) && !isLocatorSyntax(target) && !NOT_PLAIN_CSS.test(target))
    return { world, call: world.call, find: onlyMatch, selector: target };
  // The long way checks the ref at the start of a chain, and names it for `export`.
  if (leadingRef(target)?.rest !== undefined) return undefined;
  // A pattern that may run away needs the watch that the long way keeps.
  if (hasRepeatingPattern(target)) return undefined;
  try {
    const selector = engineSelectorOf(task.page, locatorIn(task.page.mainFrame(), target));
    return selector === undefined ? undefined : { world, call: world.callWithEngine, find: onlyEngineMatch, selector };
  } catch {
    return undefined;
  }
}

/** For a target that `export` may have to name again. */
export async function directTargetToUse(task: Task, target: string): Promise<DirectTarget | undefined> {
  const direct = directTarget(task, target);
  if (!direct || !refOf(target) || new Map(task.findings.locators).has(target)) return direct;
  const lasting = await unlessAborted(task.signal, readFrom(direct, lastingSelector, undefined));
  if (!lasting) return undefined;
  task.findings.locators.push([target, task.page.locator(lasting.value).toString()]);
  return direct;
}

function readFrom<Value, Argument>(
  { call, find, selector }: DirectTarget,
  reader: (element: Element, argument: Argument) => Value,
  argument: Argument,
): Promise<{ value: Value } | undefined> {
  return call(readOnlyMatch<Value, Argument>, find, selector, reader, argument);
}

export async function readDirectly<Value, Argument>(
  task: Task,
  target: string,
  reader: (element: Element, argument: Argument) => Value,
  argument: Argument,
): Promise<{ value: Value } | undefined> {
  const direct = directTarget(task, target);
  return direct && readFrom(direct, reader, argument);
}
