/** How long each kind of activity may hold a command up, in ms. Other requests get the action's own timeout. */
export const CAPS = {
  /** A request that the page also polls, or a long poll that has outlasted a page load before. */
  polling: 500,
  /** A response of no stated length may be a stream. */
  openBody: 1500,
  /** A small `no-store` response that the page does not read never ends. */
  unreadBody: 300,
  /** Something that the renderer has announced, until Playwright reports it. */
  announcement: 1000,
  /** The answer of a busy page, and of one of its frames. */
  mainFrame: 2000,
  childFrame: 300,
} as const;
