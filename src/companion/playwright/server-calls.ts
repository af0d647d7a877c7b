// The MCP server holds the same objects as the companion, so what it does with them can be changed.
import type { Page } from 'playwright-core';

// The server would keep these without bound, or block its tools on them. The companion serves all that they feed.
const TAKEN_OVER = ['console', 'pageerror', 'request', 'response', 'requestfailed', 'download', 'filechooser'];

export function removeServerListeners(page: Page): void {
  for (const event of TAKEN_OVER) page.removeAllListeners(event);
}

/** Has `answer` stand in for the next call of a method, which is the server's. */
export function answerNextCall<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  answer: Owner[Name],
): void {
  owner[name] = ((...args: unknown[]) => {
    Reflect.deleteProperty(owner, name);
    return (answer as (...given: unknown[]) => unknown)(...args);
  }) as Owner[Name];
}
