import type { Frame, Locator } from 'playwright-core';
import { innerFrameOf, framesOfSelector, selectorOf } from '../playwright/own-world';
import { exchange, Held, type Reading } from './page-code';
import { worldOf } from './worlds';

/** What Playwright reads as another engine, or differently from the browser. */
const NOT_PLAIN_CSS =
  /^\s*([\w:*-]+\s*=|["'/(]|\.\.)|>>|::|&|:(is|where|scope|host|visible|text|has-text|nth-match|light|near|above|below|left-of|right-of)/i;

/** The tests turn the short cuts off, to show that they change no result. */
export const TAKES_SHORT_CUTS = process.env.BROWSECLI_DIRECT_PATH !== '0';

export interface Matches<Value> {
  count: number;
  /** These two are there if the count is 1. */
  element?: Held;
  value?: Value;
}

/** Counts a locator's matches and reads the only one, in one message. `frame` is the one that the locator is of. */
export async function onMatches<Value>(
  frame: Frame,
  locator: Locator,
  { name, args }: Reading<Value>,
): Promise<Matches<Value>> {
  const inner = innerFrameOf(frame);
  if (!inner) return throughHandles(locator, { name, args });
  const selector = selectorOf(locator);
  // Plain CSS is left to the browser, which spares a new document the engine's large script.
  if (TAKES_SHORT_CUTS && !NOT_PLAIN_CSS.test(selector)) {
    const { count, ...found } = await exchange<Value>(frame, await worldOf(frame), { name, args, css: selector });
    if (count === 1) return { count, ...found };
  }
  let all: Matches<Value> = { count: 0 };
  for (const { frame: reached, parsed } of await framesOfSelector(inner, selector)) {
    const last = [frame, ...frame.page().frames()].find((each) => innerFrameOf(each) === reached);
    if (!last) continue;
    const reply = await exchange<Value>(last, await worldOf(last), { name, args, parsed }, { withEngine: true });
    const count = all.count + reply.count!;
    if (reply.count) all = count === 1 ? { ...reply, count } : { count };
  }
  return all;
}

async function throughHandles<Value>(locator: Locator, { name, args }: Reading<Value>): Promise<Matches<Value>> {
  const count = await locator.count();
  const [handle] = count === 1 ? await locator.first().elementHandles() : [];
  if (!handle) return { count: count === 1 ? 0 : count };
  const element = await Held.of(handle);
  return { count, element, value: name && (await element.read<Value>({ name, args })) };
}
