// What a browser cannot do. Commands and options are checked against this table, and docs/browsers.md lists it.
import { Failure } from '../system/errors';
import type { BrowserOptions } from './launch';

export type Engine = 'chromium' | 'firefox' | 'webkit';

/** Names the parameters that ask for an ability. A pattern narrows that to some values. */
type Asking = Record<string, true | RegExp>;

export interface Ability {
  /** Completes "Firefox cannot …". */
  to: string;
  lackedBy: Engine[];
  /** With `true`, any use of the command asks for it. */
  commands?: Record<string, true | Asking>;
  /** Options of `start`, `test` and `@options`. */
  options?: Asking;
  /** Keys under `browser.contextOptions` in the file of `--config`. */
  contextOptions?: Asking;
  instead?: string;
}

const ALL_BUT_CHROMIUM: Engine[] = ['firefox', 'webkit'];

export const ABILITIES = {
  'live-view': {
    to: 'show a live view or record a flow',
    lackedBy: ALL_BUT_CHROMIUM,
    commands: { show: true, record: true },
    instead: '`start --headed` shows a window, and a flow that was recorded in Chromium runs in any browser.',
  },
  touch: {
    to: 'emulate a phone or a touch screen',
    lackedBy: ['firefox'],
    commands: { tap: true },
    options: { mobile: true, device: /^(?!Desktop )/ },
    contextOptions: { isMobile: true, hasTouch: true },
    instead: '`--viewport-size` and `--user-agent` work.',
  },
  density: {
    to: 'emulate a screen of high density',
    lackedBy: ['firefox'],
    options: { device: /HiDPI|Desktop Safari/ },
    contextOptions: { deviceScaleFactor: /^(?!1$)/ },
  },
  'change-device': {
    to: 'change its device while it runs',
    lackedBy: ALL_BUT_CHROMIUM,
    commands: { emulate: { device: true } },
    instead: '`resize` works.',
  },
  throttle: {
    to: 'slow its network or processor',
    lackedBy: ALL_BUT_CHROMIUM,
    commands: { emulate: { network: true, cpu: true } },
    instead: '`route --delay` holds requests back.',
  },
  media: {
    to: 'emulate CSS media features',
    lackedBy: ['firefox'],
    commands: { 'emulate-media': true },
    contextOptions: { colorScheme: /^dark$/, reducedMotion: /^reduce$/, forcedColors: /^active$/, contrast: /^more$/ },
  },
  'page-policy': {
    to: "turn off a page's scripts or its content security policy",
    lackedBy: ['firefox'],
    contextOptions: { javaScriptEnabled: /^false$/, bypassCSP: true },
  },
  'origin-rules': {
    to: 'hold shared workers and service workers to rules on origins',
    lackedBy: ALL_BUT_CHROMIUM,
    options: { allowedOrigins: true, blockedOrigins: true },
    instead: '`route PATTERN --abort` blocks the requests of pages.',
  },
  permissions: {
    to: 'grant a permission that it does not have, such as clipboard-read',
    lackedBy: ['firefox'],
    options: { grantPermissions: /clipboard|sensor|accelerometer|gyroscope|magnetometer|sync|payment|fonts|sysex/ },
    instead: '`clipboard get` and `clipboard set` need none.',
  },
  attach: {
    to: 'be attached to while it runs',
    lackedBy: ALL_BUT_CHROMIUM,
    options: { cdpEndpoint: true, extension: true },
  },
  'insist-on-sandbox': {
    to: 'be made to insist on its sandbox',
    lackedBy: ['firefox'],
    options: { sandbox: true },
    instead: 'It uses its sandbox wherever that can run.',
  },
  'left-overflow': {
    to: 'capture a page that overflows to the left',
    lackedBy: ['firefox'],
    instead: 'A screenshot of the viewport works.',
  },
  'drag-across-frames': { to: 'drag a draggable element into another frame', lackedBy: ['firefox'] },
  'stop-scripts': { to: 'stop a script that never ends', lackedBy: ALL_BUT_CHROMIUM },
  'worker-requests': {
    to: 'see or hold the requests of shared workers and service workers',
    lackedBy: ['firefox'],
    instead:
      '`--block-service-workers` keeps a service worker from starting, and an `--init-script` with `delete window.SharedWorker` a shared one.',
  },
  'open-database': { to: 'replace a database that a page holds open', lackedBy: ALL_BUT_CHROMIUM },
  'layout-shift': { to: 'measure layout shifts', lackedBy: ALL_BUT_CHROMIUM },
  'frame-processes': { to: 'give a frame of another site its own process', lackedBy: ['firefox'] },
  webmcp: { to: 'offer the tools of a page through WebMCP', lackedBy: ALL_BUT_CHROMIUM },
  'keep-tab': { to: 'wipe a tab for the next flow of a suite', lackedBy: ALL_BUT_CHROMIUM },
} satisfies Record<string, Ability>;

export type AbilityName = keyof typeof ABILITIES;

const NAMES: Record<Engine, string> = { chromium: 'Chromium', firefox: 'Firefox', webkit: 'WebKit' };

export function engineOf({ browser }: BrowserOptions): Engine {
  return (/firefox|webkit/.exec(browser ?? '')?.[0] as Engine | undefined) ?? 'chromium';
}

function lackedBy(engine: Engine): Ability[] {
  return Object.values<Ability>(ABILITIES).filter((ability) => ability.lackedBy.includes(engine));
}

/** `asked` is what the user gave. */
export function refusal(engine: Engine, lacked: Ability | AbilityName, asked: string): Failure {
  const { to, instead }: Ability = typeof lacked === 'string' ? ABILITIES[lacked] : lacked;
  const advice = instead ?? 'Chromium can.';
  return new Failure('usage', `${NAMES[engine]} cannot ${to}, so ${asked} is refused. ${advice}`);
}

function firstAsking(asking: Asking = {}, given: Record<string, unknown>): string | undefined {
  return Object.keys(asking).find((name) => {
    const [when, value] = [asking[name]!, given[name]];
    return when === true ? value : [value ?? []].flat().some((each) => when.test(String(each)));
  });
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function can(engine: Engine, name: AbilityName): boolean {
  return !lackedBy(engine).includes(ABILITIES[name]);
}

/** For what only the page shows to be needed. */
export function requireAbility(engine: Engine, name: AbilityName, asked: string): void {
  if (!can(engine, name)) throw refusal(engine, name, asked);
}

export function refuseCommand(engine: Engine, command: string, args: Record<string, unknown> = {}): void {
  for (const ability of lackedBy(engine)) {
    const asking = ability.commands?.[command];
    if (asking === true) throw refusal(engine, ability, `\`${command}\``);
    const name = firstAsking(asking, args);
    if (name) throw refusal(engine, ability, `\`${command} ${flagOf(name)}\``);
  }
}

export function refuseOptions(engine: Engine, options: BrowserOptions, contextOptions = {}): void {
  for (const ability of lackedBy(engine)) {
    const option = firstAsking(ability.options, options);
    if (option) throw refusal(engine, ability, flagOf(option));
    const key = firstAsking(ability.contextOptions, contextOptions);
    if (key) throw refusal(engine, ability, `${key} in the file of --config`);
  }
}
