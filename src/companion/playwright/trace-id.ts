import type { Page } from 'playwright-core';
import { playwrightMoved } from './moved';

/** The name by which a trace's frames tell which page they show. */
export function traceIdOf(page: Page): string {
  const { _guid: id } = page as unknown as { _guid?: unknown };
  if (typeof id !== 'string') throw playwrightMoved('trace-id');
  return id;
}
