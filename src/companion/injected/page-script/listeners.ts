import type { Tracker } from './tracker';

export interface Listening {
  /** Who would hear of an action on an element: the element itself, only something above it, or nothing. */
  heardBy: 'element' | 'above' | 'nothing';
  /** Whether anything would hear of a key that is pressed while it has the focus. */
  keys: boolean;
  /** Whether the element itself listens for a click, or for a part of one. */
  clicks: boolean;
  /** What its nearest handlers act on. If they are for a click too, or there are none, it is a click. */
  actsOn: 'click' | 'press' | 'release';
  /** How far up its path the nearest handler for a double click is, or -1. */
  doubleClickAt: number;
}

const STAGES = {
  click: ['click'],
  release: ['mouseup', 'pointerup', 'touchend'],
  press: ['mousedown', 'pointerdown', 'touchstart', 'focus'],
};

/** Notes which objects have listeners for input. Gives a way to ask, for the path from an element to its window. */
export function watchListeners(tracker: Tracker): (path: EventTarget[]) => Listening {
  const TYPES =
    `click dblclick auxclick contextmenu mousedown mouseup pointerdown pointerup touchstart touchend mouseover
    mouseenter input beforeinput change keydown keyup keypress submit dragstart drop`.split(/\s+/);
  const wanted = new Set<unknown>(TYPES);
  const KEY_TYPES = TYPES.filter((type) => type.startsWith('key'));
  const ofKeys = new Set<unknown>(KEY_TYPES);
  const [heard, keysHeard] = [new WeakSet<object>(), new WeakSet<object>()];
  const staged = new Set<unknown>([...Object.values(STAGES).flat(), 'dblclick']);
  const stagesHeard = new WeakMap<object, Set<unknown>>();
  tracker.wrap<object | undefined>(EventTarget.prototype, 'addEventListener', (proceed, args, source) => {
    if (wanted.has(args[0])) heard.add(source ?? window);
    if (ofKeys.has(args[0])) keysHeard.add(source ?? window);
    if (staged.has(args[0]))
      stagesHeard.set(source ?? window, (stagesHeard.get(source ?? window) ?? new Set()).add(args[0]));
    return proceed();
  });
  const hasHandler = (source: EventTarget, types: string[]): boolean =>
    types.some((type) => (source as unknown as Record<string, unknown>)[`on${type}`]);
  const listens = (source: EventTarget): boolean => heard.has(source) || hasHandler(source, TYPES);
  const matches = (source: EventTarget, selector: string): boolean =>
    source instanceof Element && source.matches(selector);

  const heardBy = (path: EventTarget[]): Listening['heardBy'] => {
    const control =
      path.find((each) => matches(each, 'a, button, input, select, textarea, label, summary, [role]')) ?? path[0]!;
    const own = path.slice(0, path.indexOf(control) + 1);
    const { form } = control as HTMLButtonElement;
    const submits = form && matches(control, ':is(button:not([type=button]), input[type=submit])');
    // A link works with no script.
    if (own.some(listens) || (submits && listens(form)) || matches(control, 'a[href]:not([href="#"]), summary'))
      return 'element';
    return submits || matches(control, 'input:not([type=button]), select, textarea, label') || path.some(listens)
      ? 'above'
      : 'nothing';
  };

  /** Frameworks listen for everything at their root, and keep each element's own handlers on the element. */
  const typesOf = (source: EventTarget): unknown[] => {
    const own = source as unknown as Record<string, unknown>;
    const keys = source === window ? [] : Object.keys(source);
    const props = keys.find((key) => /^__react(Props|EventHandlers)/.test(key));
    const kept = Object.entries(props ? (own[props] as object) : {}).filter(([, handler]) => handler);
    return [
      ...(keys.some((key) => key.startsWith('_reactListening')) ? [] : (stagesHeard.get(source) ?? [])),
      // React sets an empty `onclick`.
      ...(props ? [] : [...staged].filter((type) => own[`on${String(type)}`])),
      ...kept.map(([name]) => /^on(\w+?)(Capture)?$/.exec(name)?.[1]!.toLowerCase()),
      ...keys.map((key) => /^(?:__|\$\$)(\w+)$/.exec(key)?.[1]),
    ];
  };
  const actsOn = (path: EventTarget[]): Listening['actsOn'] => {
    for (const source of path) {
      const types = typesOf(source);
      const stages = (['click', 'release', 'press'] as const).filter((each) =>
        STAGES[each].some((type) => types.includes(type)),
      );
      const submits = (source as HTMLButtonElement).form && matches(source, '[type=submit], button:not([type])');
      if (submits || matches(source, 'a[href]:not([href="#"]), summary, label, [type=checkbox], [type=radio]'))
        return 'click';
      // An option takes the mouse's release, and keeps its click for a finger.
      if (stages.includes('release') && matches(source, '[role=option], [role^=menuitem]')) return 'release';
      if (matches(source, 'select, :read-write, input[readonly]')) return 'press';
      if (stages[0]) return stages[0];
    }
    return 'click';
  };
  return (path) => ({
    actsOn: actsOn(path),
    heardBy: heardBy(path),
    doubleClickAt: path.findIndex((each) =>
      typesOf(each).some((type) => type === 'dblclick' || type === 'doubleclick'),
    ),
    clicks: typesOf(path[0]!).some((type) => /^(click|(mouse|pointer)(down|up))$/.test(String(type))),
    keys: path.some((source) => keysHeard.has(source) || hasHandler(source, KEY_TYPES)),
  });
}
