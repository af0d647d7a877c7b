import type { Frame, JSHandle } from 'playwright-core';
import type * as bundle from '../injected/entry';
import { innerFrameOf, ownWorldOf, type World } from '../playwright/own-world';
import { PAGE_CODE_SOURCE } from './sources';

const inPagesWorld = new WeakMap<Frame, JSHandle<typeof bundle>>();

export function hasOwnWorld(frame: Frame): boolean {
  return innerFrameOf(frame) !== undefined;
}

/** The page code in the frame's present document. */
export async function worldOf(frame: Frame): Promise<World> {
  const inner = innerFrameOf(frame);
  if (inner) return ownWorldOf(inner, PAGE_CODE_SOURCE);
  // The API reaches only the page's own world. A handle adds no global to it.
  const known = inPagesWorld.get(frame);
  const isAlive = await known?.evaluate(() => true).catch(() => false);
  const code = isAlive ? known! : await frame.evaluateHandle<typeof bundle>(PAGE_CODE_SOURCE);
  inPagesWorld.set(frame, code);
  return {
    send: (request) => code.evaluate(({ receive }, text) => receive(text), request),
    idOf: (element) => code.evaluate(({ idOf }, node) => idOf(node as Element), element),
  };
}
