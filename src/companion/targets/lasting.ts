// Makes the locators that find an element again in another session, or under Playwright.
import type { Frame, Locator } from 'playwright-core';
import { holdersOf, type Held } from '../page-calls/page-code';
import { hasOwnWorld } from '../page-calls/worlds';
import { isLocatorSyntax } from '../../syntax/target';

const ROOT = ".locator('html')";

/** The way into a frame, as the start of a locator. It is empty for the main frame. */
async function wayInto(frame: Frame): Promise<string> {
  if (!frame.parentFrame()) return '';
  if (!hasOwnWorld(frame)) {
    const way = (await frame.locator(':root').normalize()).toString().slice(0, -ROOT.length);
    return `${way.replaceAll('.contentFrame()', '.visible().contentFrame()')}.`;
  }
  let way = '';
  for await (const holder of holdersOf(frame)) {
    const selector = await holder.with({ withEngine: true }).call('frameSelector');
    way = `${holder.frame.locator(selector).toString()}.contentFrame().${way}`;
  }
  return way;
}

/** The user's own target, for Playwright, which looks only in the frame that it is told. */
export async function targetInFrame(frame: Frame, target: string): Promise<string> {
  const own = isLocatorSyntax(target) ? target.trim().replace(/^page\./, '') : `locator(${JSON.stringify(target)})`;
  return (await wayInto(frame)) + own;
}

/** With `checked`, the text that a check reads from the element, the locator is not made of what the element says. */
export async function lastingLocator(element: Held, locator: Locator, checked?: string): Promise<string> {
  const { frame } = element;
  if (!hasOwnWorld(frame) && checked === undefined) return (await locator.normalize()).toString();
  const inPage = element.with({ withEngine: true });
  const selector = await (checked === undefined
    ? inPage.call('lastingSelector')
    : inPage.call('mutedSelector', checked));
  return (await wayInto(frame)) + frame.locator(selector).toString();
}
