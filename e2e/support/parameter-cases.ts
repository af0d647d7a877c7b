export const PARAMETER_PAGE = `<script>
  const log = [];
  for (const type of ['mousemove', 'mousedown', 'mouseup']) addEventListener(type, (event) => log.push(event));
</script>`;

const holds = (expression: string): string => `expect js "(async () => ${expression})()"`;
const matches = (query: string): string => `matchMedia('(${query})').matches`;
const cookie = (name: string): string => `document.cookie.includes('${name}')`;

/**
 * Tool parameters that go to Playwright in one object, unnamed, so that only a browser shows their effect.
 * Each key has a tool and its parameters; each value has lines of one flow on PARAMETER_PAGE.
 */
export const HANDED_ON: Record<string, string[]> = {
  'resize width height': ['resize 640 480', holds('innerWidth === 640 && innerHeight === 480')],
  'mouse_move_xy x y': ['mouse-move-xy 11 12', holds('log.at(-1).x === 11 && log.at(-1).y === 12')],
  'mouse_down button': ['mouse-down --button middle', holds('log.at(-1).button === 1')],
  'mouse_up button': ['mouse-up --button middle', holds("log.at(-1).button === 1 && log.at(-1).type === 'mouseup'")],
  'mouse_click_xy x y button clickCount delay': [
    'mouse-click-xy 21 22 --button middle --click-count 2 --delay 60',
    holds("['x', 'y', 'button', 'detail'].map((key) => log.at(-1)[key]).join() === '21,22,1,2'"),
    holds('log.at(-1).timeStamp - log.at(-2).timeStamp >= 50'),
  ],
  'emulate_media colorScheme reducedMotion forcedColors contrast': [
    'emulate-media --color-scheme dark --reduced-motion reduce --forced-colors active --contrast more',
    holds(
      [
        'prefers-color-scheme: dark',
        'prefers-reduced-motion: reduce',
        'forced-colors: active',
        'prefers-contrast: more',
      ]
        .map(matches)
        .join(' && '),
    ),
  ],
  'cookie_set value httpOnly secure sameSite': [
    'cookie-set shown 007 --secure --same-site Strict',
    'cookie-set hidden 1 --http-only',
    holds(`${cookie('shown=007')} && !${cookie('hidden')} && (await cookieStore.get('shown')).secure`),
    holds("(await cookieStore.get('shown')).sameSite === 'strict'"),
  ],
  'cookie_delete name domain path': [
    'cookie-delete shown --domain other.test',
    'cookie-delete shown --path /other',
    'cookie-delete hidden',
    holds(cookie('shown')),
  ],
  'route status body contentType headers removeHeaders': [
    "route '**/mock' --status 201 --body made --content-type text/x-odd",
    holds(
      "fetch('/mock').then(async (r) => [r.status, await r.text(), r.headers.get('content-type')].join() === '201,made,text/x-odd')",
    ),
    "route '**/headers' --headers 'X-Added: 1' --remove-headers X-Gone",
    holds(
      "fetch('/headers', { headers: { 'X-Gone': 1 } }).then((r) => r.json()).then((all) => all['x-added'] && !all['x-gone'])",
    ),
  ],
};
