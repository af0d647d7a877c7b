// The limits that a user can meet in the browser, each with its reason. `npm run generate` makes the tables of
// docs/limits.md from this file. A name ends in its unit, if it has one.
export const LIMITS = {
  // Waiting
  /** An action waits this long for a request that the page also polls, or for a known long poll. */
  pollingMs: 500,
  /** An action waits this long for a response of no stated length, which may be a stream. */
  openBodyMs: 1500,
  /** An action waits this long for a small `no-store` body, which never ends if the page does not read it. */
  unreadBodyMs: 300,
  /** A navigation or a tab that the renderer has announced gets this long to be reported by Playwright. */
  announcementMs: 1000,
  /** A busy page gets this long to say what work it has open. */
  mainFrameMs: 2000,
  /** A child frame gets this long for the same, so that a busy advert holds nothing up. */
  childFrameMs: 300,
  /** Pending work is waited for this long from the end of its action, plus the time of its requests. */
  pendingWorkMs: 2000,
  /** A longer timer is taken for a toast's or a clock's, and not for a late result. */
  timerMs: 1000,
  /** A quick loop that a page's load began is waited for this long, since it may be the first rendering. */
  loopOfLoadMs: 500,
  /** A loop is quick if its steps are no longer than this. */
  quickLoopMs: 100,
  /** `fill` waits for timers up to this before it judges the field. Longer ones are mostly debounces. */
  quickEffectMs: 250,
  /** A request that is answered within this time is merely slow, and no long poll. */
  shortestLongPollMs: 15_000,
  /** Several matches, or a count of requests, must stay this long to be final. */
  stableMs: 300,
  /** An action's report waits this long for a popup, as one that was blocked never comes. */
  popupMs: 2000,
  /** A full box of a code gets this long to pass the focus on. */
  nextBoxMs: 1000,
  /** A slider, a part of a date or an editor gets this long to show what a key did. */
  keyEffectMs: 300,
  /** A one-time code with less life left than this would expire on its way, so `totp` waits for the next. */
  codeLifeMs: 3000,
  /** A turn of the wheel gets this long to come to rest. */
  scrollingMs: 1000,
  /** `drag` holds the press for a timer of up to this, since some lists pick an item up only after a while. */
  dragHoldMs: 600,
  /** During a drag and after it, items that slide get this long to come to rest. */
  dragRestMs: 1000,
  /** `drag` aims this often at a target that moves away, as items of a list do when they make room. */
  dragAims: 5,
  /** A drop that shows no result gets this long for one. A change must last as long, on a page with a clock. */
  dragResultMs: 1200,
  /** An element that turns up at the last moment still gets this long to be acted on. */
  leastActionMs: 500,

  // Pages and frames
  /** A page that is silent for this long is taken to be in an endless loop. */
  stuckPageMs: 2000,
  /** A browser that is silent for this long is taken for frozen. */
  frozenBrowserMs: 3000,
  /** A frame gets this long for one look into it. Nothing is said to be absent from one that is silent. */
  frameLookMs: 1000,
  /** This many frames are searched at a time, as hundreds would hold the page long after the command. */
  framesAtOnce: 6,
  /** `snapshot` and `read` enter this many frames, since each needs a large script. A note counts the others. */
  framesEntered: 30,
  /** `snapshot --interactive` asks the browser whether a control is covered for this many in view, as each answer is slow. */
  coverTests: 500,
  /** `read` gives a frame this long, and then marks it as left out. */
  frameReadMs: 3000,
  /** `tabs` waits this long for the title of a busy tab. */
  tabTitleMs: 1000,
  /** A change of emulation waits this long for other tabs and frames. A stuck one catches up when it runs again. */
  backgroundTabMs: 1000,
  /** A new tab waits this long for the modules of `--init-page`. */
  initPageMs: 5000,
  /** The tab of a test that passed gets this long to be wiped for the next, which otherwise takes a new context. */
  wipeMs: 10_000,
  /** The live view takes a file of this size at most, since it keeps a copy until the session ends. */
  givenFileBytes: 1024 * 1024 * 1024,
  /** The live view sends input again for this long. Later, the page may no longer be the one that it was meant for. */
  resentInputMs: 15_000,

  // Results
  /** A longer result is exit 3, as passing it on would block the session until it is taken for frozen. */
  resultCharacters: 64_000_000,
  /** The same holds for the number of values in the result of `eval`. */
  resultValues: 2_000_000,
  /** An error lists this many of the matches of an ambiguous target. */
  matchesListed: 5,
  /** An error lists this many near matches of a target that matches nothing. */
  nearMatches: 3,
  /** The search for near matches ends after this long, with what it has found. */
  nearMatchesMs: 1500,
  /** A command prints this many notes, so that a page cannot flood stderr. */
  notes: 20,
  /** `request` follows this many redirects, as browsers do. */
  redirects: 20,

  // Screenshots
  /** An endless page is scrolled until it has grown this often. */
  pageGrowths: 8,
  /** It is also left when it has grown by this much. */
  pageGrowthPx: 10_000,
  /** This many screens are scrolled through to load what a page keeps until it is in view. */
  screensScrolled: 100,
  /** Images get this long to load, as one may never do so. */
  imagesMs: 5000,
  /** `--full-page` grows an app's main pane to this height, near the largest picture that a browser draws. */
  tallestPanePx: 16_000,
  /** An element that a pane cuts is put together from this many pictures, each of which costs a frame. */
  pieces: 60,
  /** `--annotate` labels this many controls. More could not be read. */
  labels: 500,

  // Races
  /** `test --shake` runs a test this often with delays, unless `--repeat` gives another number. */
  shakeRuns: 10,
  /** It holds a request up to this long, plus the time of its step's slowest answer. More would outlast toasts. */
  shakeDelayMs: 1000,
  /** The lines that it prints for a race have brought the failure back this many times in a row. */
  shakeProofs: 3,

  // Logs
  /** `console` and `requests` each keep this many entries, so that a page that polls does not make the session grow. */
  logEntries: 2000,
  /** A logged message is cut at this length. */
  messageCharacters: 10_000,
  /** A stack is cut at this many frames. */
  stackFrames: 50,
  /** `expect no-errors` keeps this many different errors, and fails if there were more. */
  problems: 1000,
  /** The checks on traffic remember this many different requests. */
  differentRequests: 10_000,
  /** An action's report keeps this many tabs, dialogs and downloads, which a page in a loop opens without end. */
  openedPerAction: 1000,
  /** A page that logs this many messages in a burst is flooding its console, which holds up every command. */
  floodMessages: 3000,
  /** A burst lasts this long. */
  floodMs: 3000,
  /** This many messages a second are kept during a flood, and all errors. */
  floodedMessagesASecond: 200,
  /** `requests` waits this long for a body, which may be a stream that never ends. */
  loggedBodyMs: 1000,
  /** This many failed requests, and as many of the page's errors, stand beside a flow's failure. */
  troublesBesideAFailure: 5,
  /** Source maps get this long to load. After that, stacks stay plain. */
  sourceMapsMs: 3000,
  /** One command loads this many scripts and maps. */
  sourceMapFiles: 100,
  /** A larger script or map is not read, as it would be held in memory whole. */
  sourceMapBytes: 32 * 1024 * 1024,
};
