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
  /** Pending work, from the end of its action. The time of its requests comes on top. */
  pendingWork: 2000,
  /** A longer timer is a toast's or a clock's, and no late result. */
  timer: 1000,
  /** A loop that a page's load began, if its steps are no longer than `quickLoop`. */
  loopOfLoad: 500,
  quickLoop: 100,
  /** The timers that an action waits for before it judges its own outcome. */
  quickEffect: 250,
} as const;
