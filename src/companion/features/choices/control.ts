import type { ElementHandle, Locator } from 'playwright-core';
import { ignore } from '../../../system/errors';
import { boxOf, identityOf, takesClickAt, type ControlState, type Helpers } from './choices.page';
import { elementAt, inertBecause, isWithin } from '../../injected/inert';
import type { Task } from '../../session/task';
import { matchesOf, reading, total, type Reader } from '../../targets/find';

const HELPERS: Helpers = { boxOf, elementAt, identityOf, inertBecause, isWithin, takesClickAt };
const HELPERS_SOURCE = Object.entries(HELPERS)
  .map(([name, helper]) => `${name}: ${helper}`)
  .join();

/** Makes one function of a reader and its helpers, so that it can be sent to the page. */
export function withHelpers<Value, Argument>(
  reader: (element: Element, argument: Argument, helpers: Helpers) => Value,
): Reader<Value, Argument> {
  const body = `return (${reader})(element, argument, {${HELPERS_SOURCE}})`;
  return new Function('element', 'argument', body) as Reader<Value, Argument>;
}

/** Follows a control through an action, even if the target stops matching it or the page draws it anew. */
export class Control<State extends ControlState, Argument> {
  element?: ElementHandle<Element>;
  private identity?: string;

  constructor(
    private readonly task: Task,
    readonly target: string,
    readonly locator: Locator,
    private readonly reader: Reader<State | undefined, Argument>,
  ) {}

  /** Takes hold of what the target matches now. */
  async readBefore(argument: Argument): Promise<State | undefined> {
    this.release();
    this.element = await this.locator.elementHandle(this.task.limits());
    const state = (await this.element.evaluate(this.reader as never, argument)) as State | undefined;
    this.identity = state?.identity;
    return state;
  }

  /** Gives nothing if the control has left the page. */
  async readAfter(argument: Argument): Promise<State | undefined> {
    const held = (await this.element!.evaluate(this.reader as never, argument).catch(ignore)) as State | undefined;
    return held?.connected ? held : readSuccessor(this.task, this.target, this.identity, this.reader, argument);
  }

  release(): void {
    this.element?.dispose().catch(ignore);
  }
}

/** Reads the control that the page has drawn in the place of the one with this identity. */
export async function readSuccessor<State extends ControlState, Argument>(
  task: Task,
  given: string,
  identity: string | undefined,
  reader: Reader<State | undefined, Argument>,
  argument: Argument,
): Promise<State | undefined> {
  // A ref dies with its element, but the locator that was noted for `export` does not.
  const target = new Map(task.findings.locators).get(given) ?? given;
  const matches = await matchesOf(task, target, reading(target, reader, argument));
  const successor = total(matches) === 1 ? matches[0]!.value : undefined;
  return successor?.identity === identity ? successor : undefined;
}

/** Inside a frame, an element cannot tell that the frame itself is inert. */
export async function frameInertBecause({ page }: Task, locator: Locator): Promise<string | undefined> {
  if (page.frames().length === 1) return undefined;
  const [element] = await locator.elementHandles();
  let frame = await element?.ownerFrame().finally(() => element.dispose().catch(ignore));
  for (; frame?.parentFrame(); frame = frame.parentFrame()) {
    const holder = (await frame.frameElement()) as ElementHandle<Element>;
    const why = await holder
      .evaluate(withHelpers(inertBecause), undefined)
      .finally(() => holder.dispose().catch(ignore));
    if (why) return why;
  }
  return undefined;
}
