import { randomUUID } from 'node:crypto';
import type { ClockState } from '../injected/page-script/timers';

/** Our scripts in a page talk through events of this name, which the page cannot guess. */
export const QUESTION = randomUUID();

export const PAGE_CODE_SOURCE = `(${PAGE_CODE})('${QUESTION}')`;

/** The init script, which keeps account of the work that a page has open. */
export const PAGE_SCRIPT_SOURCE = `void (${PAGE_SCRIPT})('${QUESTION}')`;

/** A script that tells the page script what Playwright's clock does now. */
export function clockNews(state: ClockState): string {
  return `void visualViewport?.dispatchEvent(new CustomEvent('${QUESTION}-clock', { detail: '${state}' }))`;
}
