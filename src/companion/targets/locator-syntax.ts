import type { Frame, Locator } from 'playwright-core';
import { followLocator } from '../../syntax/locator';

export function buildLocator(frame: Frame, target: string): Locator {
  return followLocator(frame, target) as Locator;
}
