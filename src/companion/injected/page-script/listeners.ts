import type { Tracker } from './tracker';

export interface Listening {
  /** Who would hear of an action on an element: the element itself, only something above it, or nothing. */
  heardBy: 'element' | 'above' | 'nothing';
  /** Whether anything would hear of a key that is pressed while it has the focus. */
  keys: boolean;
}

/** Notes which objects have listeners for input. Gives a way to ask, for the path from an element to its window. */
export function watchListeners(tracker: Tracker): (path: EventTarget[]) => Listening {
  const TYPES =
    `click dblclick auxclick contextmenu mousedown mouseup pointerdown pointerup touchstart touchend mouseover
    mouseenter input beforeinput change keydown keyup keypress submit dragstart drop`.split(/\s+/);
  const wanted = new Set<unknown>(TYPES);
  const KEY_TYPES = TYPES.filter((type) => type.startsWith('key'));
  const ofKeys = new Set<unknown>(KEY_TYPES);
  const [heard, keysHeard] = [new WeakSet<object>(), new WeakSet<object>()];
  tracker.wrap<object | undefined>(EventTarget.prototype, 'addEventListener', (proceed, args, source) => {
    if (wanted.has(args[0])) heard.add(source ?? window);
    if (ofKeys.has(args[0])) keysHeard.add(source ?? window);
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
  return (path) => ({
    heardBy: heardBy(path),
    keys: path.some((source) => keysHeard.has(source) || hasHandler(source, KEY_TYPES)),
  });
}
