/** Where Playwright's clock keeps the browser's own timers in the page's world. They go on while it is paused. */
export interface WithClock {
  __pwClock?: { builtins: typeof globalThis };
}

/** The same, for a script that is sent as text. */
export const UNPAUSED_GLOBALS = '(globalThis.__pwClock?.builtins ?? globalThis)';
