// Calls the functions of `injected/functions.ts` by name, with their types.
import type { ElementHandle, Frame } from 'playwright-core';
import { ignore } from '../../system/errors';
import type * as functions from '../injected/functions';
import type { Kept, PageRequest } from '../injected/wire';
import type { Manner, World } from '../playwright/own-world';
import { QUESTION } from './sources';
import { worldOf } from './worlds';

type Functions = typeof functions;
export type PageFunction = keyof Functions;

/** A value of the page as it is known here, where a `Held` stands for an element or a kept object. */
type Outside<Value> = Value extends Element
  ? Held
  : Value extends Kept<infer Inner>
    ? Held<Inner>
    : Value extends object
      ? { [Key in keyof Value]: Outside<Value[Key]> }
      : Value;

type ArgsOf<Work> = Work extends (...args: infer Args) => unknown ? Extract<Outside<Args>, unknown[]> : never;
type ValueOf<Work> = Work extends (...args: never[]) => infer Value ? Outside<Awaited<Value>> : never;
export type ResultOf<Name extends PageFunction> = ValueOf<Functions[Name]>;
/** The arguments after the element, for a function that takes one first. */
export type ArgsAfterElement<Name extends PageFunction> = Functions[Name] extends (
  element: never,
  ...args: infer Args
) => unknown
  ? Extract<Outside<Args>, unknown[]>
  : never;

/** A call of a page function that still lacks its element. */
export interface Reading<Value> {
  name?: PageFunction;
  args: unknown[];
  /** Never set. It only carries the type of the result. */
  gives?: Value;
}

export interface PageReply<Value> {
  value: Value;
  count?: number;
  element?: Held;
}

/** Throws what the page code threw, and also if the document has gone. */
export async function exchange<Value>(
  frame: Frame,
  world: World,
  request: PageRequest,
  manner?: Manner,
): Promise<PageReply<Value>> {
  const text = await world.send(JSON.stringify(request), manner);
  const revive = (_: string, part: { heldId?: string } | null): unknown =>
    part?.heldId === undefined ? part : new Held(frame, world, part.heldId);
  // Reviving is slow, and the largest results have elements at their start at most.
  const reply = JSON.parse(text, text.includes('{"heldId":') ? revive : undefined) as PageReply<Value>;
  if ('thrown' in reply) throw new Error(String(reply.thrown));
  return reply;
}

export async function callIn<Name extends PageFunction>(
  frame: Frame,
  name: Name,
  ...args: ArgsOf<Functions[Name]>
): Promise<ResultOf<Name>> {
  return (await exchange<ResultOf<Name>>(frame, await worldOf(frame), { name, args })).value;
}

/** An element or a kept object of one document. It does not keep an element alive. */
export class Held<Value = Element> {
  constructor(
    readonly frame: Frame,
    private readonly world: World,
    private readonly id: string,
    private readonly manner?: Manner,
  ) {}

  /** Lets go of the handle. */
  static async of(handle: ElementHandle): Promise<Held> {
    try {
      const frame = (await handle.ownerFrame())!;
      const world = await worldOf(frame);
      return new Held(frame, world, await world.idOf(handle));
    } finally {
      handle.dispose().catch(ignore);
    }
  }

  /** Calls a page function with this element as its first argument. */
  call<Name extends PageFunction>(name: Name, ...args: ArgsAfterElement<Name>): Promise<ResultOf<Name>> {
    return this.send(name, [this, ...args]);
  }

  read<Result>({ name, args }: Reading<Result>): Promise<Result> {
    return this.send(name!, [this, ...args]);
  }

  /** Calls a method of this kept object. */
  use<Method extends keyof Value>(method: Method, ...args: ArgsOf<Value[Method]>): Promise<ValueOf<Value[Method]>> {
    return this.send('useKept', [this, method, args]);
  }

  with(manner: Manner): Held<Value> {
    return new Held(this.frame, this.world, this.id, manner);
  }

  /** For a kept object. */
  release(): void {
    this.send('release', [this.id]).catch(ignore);
  }

  /** Runs `work` on the element as Playwright's API knows it. */
  async withHandle<Result>(work: (handle: ElementHandle) => Promise<Result>): Promise<Result> {
    const handle = await this.frame.evaluateHandle(fetchAcrossWorlds, [QUESTION, this.id] as const);
    try {
      const element = handle.asElement();
      if (!element) throw new Error('Element is not attached to the DOM');
      return await work(element);
    } finally {
      handle.dispose().catch(ignore);
    }
  }

  toJSON(): object {
    return { heldId: this.id };
  }

  private async send<Result>(name: PageFunction, args: unknown[]): Promise<Result> {
    return (await exchange<Result>(this.frame, this.world, { name, args }, this.manner)).value;
  }
}

/** Runs in the page's own world, where Playwright makes its handles. `injected/wire.ts` answers. */
function fetchAcrossWorlds([question, id]: readonly [string, string]): EventTarget | undefined {
  let found: EventTarget | undefined;
  const hear = (event: Event): void => void (found = event.composedPath()[0]);
  addEventListener(`${question}-shown`, hear, true);
  visualViewport?.dispatchEvent(new CustomEvent(`${question}-wanted`, { detail: id }));
  removeEventListener(`${question}-shown`, hear, true);
  return found;
}

/** The `<iframe>` elements around a frame, from the inside out. */
export async function* holdersOf(frame: Frame): AsyncGenerator<Held> {
  for (let inside = frame; inside.parentFrame(); inside = inside.parentFrame()!)
    yield Held.of(await inside.frameElement());
}
