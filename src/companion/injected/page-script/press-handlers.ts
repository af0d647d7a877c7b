import type { Tracker } from './tracker';

/** What the handlers for a click, a press or a drag on one element seem to be for. */
export interface PressHandling {
  /** The element's place among all those of its document or shadow root, or -1 for what lies above them. */
  at: number;
  /** `itself` ignores the event, `items` asks which element was hit, and `unknown` passes the event on. */
  serves?: 'itself' | 'items' | 'unknown';
  /** What the handlers look for among the element's descendants. */
  selectors: string[];
}

type Reading = Omit<PressHandling, 'at'>;

/** Guesses from a handler's source. */
function readHandler(source: string): Reading {
  const onlyStops = /^[^{]{0,40}?(=>|\{)\s*\{?\s*(return )?\w+\.stop(Immediate)?Propagation\(\)[\s;}]*$/;
  if (onlyStops.test(source)) return { selectors: [] };
  const selectors: string[] = [];
  let guarded = false;
  const tests =
    /(!?)[\w$.?]{1,60}\.(closest|matches|is|contains|hasClass)\((["'`])([^\n$]{1,200}?)\3\)(\s*\)\s*\{?\s*return\s*[;}\n])?/g;
  for (const [, negated, method, , text = '', returns] of source.matchAll(tests)) {
    // A handler for clicks outside of something names what it does not serve.
    if (Boolean(negated) !== Boolean(returns)) guarded = true;
    else selectors.push(method === 'contains' || method === 'hasClass' ? `.${text}` : text);
  }
  for (const [, tag = ''] of source.matchAll(/(?:tag|node|local)Name(?:\.to\w+Case\(\))?\s*[!=]==?\s*["'](\w+)["']/g))
    selectors.push(tag);
  for (const [, id] of source.matchAll(/target\.id\s*[!=]==?\s*["']([\w-]+)["']/g)) selectors.push(`#${id}`);
  if (selectors.length === 0) {
    for (const [, key, attribute] of source.matchAll(/\btarget\.(?:dataset\.(\w+)|getAttribute\(["'](data-[\w-]+))/g))
      selectors.push(`[${attribute ?? `data-${key!.replace(/[A-Z]/g, '-$&').toLowerCase()}`}]`);
  }
  if (!guarded && /\b(target|srcElement|composedPath)\b/.test(source)) return { serves: 'items', selectors };
  const takesEvent = /\b(arguments|event)\b|native code/.test(source) || !/^[^(=]*\(\s*\)/.test(source);
  return { serves: takesEvent && !guarded ? 'unknown' : 'itself', selectors: takesEvent ? selectors : [] };
}

/** Keeps the handlers that the page adds. Gives a way to ask about all elements of a document or shadow root. */
export function watchPressHandlers(tracker: Tracker): (root: ParentNode) => PressHandling[] {
  type Added = { type: unknown; listener: unknown; signal?: AbortSignal };
  type Bag = Record<string, unknown>;
  type JQueryEvents = Record<string, { selector?: string; handler: unknown }[] | undefined>;
  const TYPES =
    'click dblclick contextmenu mousedown mouseup pointerdown pointerup touchstart touchend dragstart'.split(' ');
  const REACT_PROP = /^on(Click|DoubleClick|ContextMenu|(Mouse|Pointer)(Down|Up)|Touch(Start|End)|DragStart)$/;
  const LONGEST_SOURCE = 3000;
  const wanted = new Set<unknown>(TYPES);
  const sourceOf = Function.prototype.call.bind(Function.prototype.toString) as (handler: unknown) => string;
  const added = new WeakMap<object, Added[]>();
  const readings = new WeakMap<object, Reading>();

  const without = (source: object, [type, listener]: unknown[]): Added[] =>
    (added.get(source) ?? []).filter((each) => each.type !== type || each.listener !== listener);
  tracker.wrap<object | undefined>(EventTarget.prototype, 'addEventListener', (proceed, args, source = window) => {
    const [type, listener, options] = args as [unknown, unknown, AddEventListenerOptions?];
    // The newest are enough to tell what an element is, and a page that adds thousands is not slowed.
    if (wanted.has(type) && listener)
      added.set(source, [...without(source, args).slice(-100), { type, listener, signal: options?.signal }]);
    return proceed();
  });
  tracker.wrap<object | undefined>(EventTarget.prototype, 'removeEventListener', (proceed, args, source = window) => {
    if (wanted.has(args[0]) && added.has(source)) added.set(source, without(source, args));
    return proceed();
  });

  function reading(listener: unknown): Reading {
    const handler = typeof listener === 'function' ? listener : (listener as EventListenerObject).handleEvent;
    if (typeof handler !== 'function') return { serves: 'unknown', selectors: [] };
    if (!readings.has(handler)) readings.set(handler, readHandler(sourceOf(handler).slice(0, LONGEST_SOURCE)));
    return readings.get(handler)!;
  }

  /** Frameworks listen at their root, and keep each element's own handlers on the element. */
  function readingsOf(source: object): Reading[] {
    const own = source as Bag;
    const found: Reading[] = [];
    let listeners = (added.get(source) ?? []).filter(({ signal }) => !signal?.aborted).map((each) => each.listener);
    const jQuery = (window as { jQuery?: { _data?(source: object, key: string): JQueryEvents } }).jQuery;
    let jQueryEvents = listeners.length > 0 ? jQuery?._data?.(source, 'events') : undefined;
    let byReact = false;
    for (const key of source === window ? [] : Object.keys(source)) {
      if (/^(_reactListening|__reactContainer)/.test(key)) [listeners, byReact] = [[], true];
      else if (/^jQuery\d+$/.test(key)) jQueryEvents ??= (own[key] as { events?: JQueryEvents } | undefined)?.events;
      else if (/^(__|\$\$)(click|dblclick|mousedown|pointerdown)$/.test(key) && own[key]) found.push(reading(own[key]));
      else if (/^__react(Props|EventHandlers)/.test(key)) {
        byReact = true;
        for (const [name, value] of Object.entries(own[key] as Bag))
          if (value && REACT_PROP.test(name)) found.push(reading(value));
      }
    }
    if (jQueryEvents) {
      listeners = listeners.filter((each) => typeof each !== 'function' || !sourceOf(each).includes('.triggered'));
      for (const { selector, handler } of TYPES.flatMap((type) => jQueryEvents[type] ?? []))
        found.push(selector ? { selectors: [selector] } : reading(handler));
    }
    // React sets an empty `onclick`. Reading the property would compile an attribute, and report its syntax errors.
    for (const type of byReact ? [] : TYPES) {
      const inline = source instanceof Element ? source.getAttribute(`on${type}`) : null;
      if (inline !== null) found.push(readHandler(`() => { ${inline.slice(0, LONGEST_SOURCE)} }`));
      else if (own[`on${type}`]) found.push(reading(own[`on${type}`]));
    }
    return [...found, ...listeners.map(reading)];
  }

  function handling(sources: object[], at: number): PressHandling[] {
    try {
      const all = sources.flatMap(readingsOf);
      const serves = (['itself', 'items', 'unknown'] as const).find((kind) => all.some((each) => each.serves === kind));
      return all.length > 0 ? [{ at, serves, selectors: [...new Set(all.flatMap((each) => each.selectors))] }] : [];
    } catch {
      // A form's fields or a page's getters can stand in the place of any property.
      return [];
    }
  }

  return (root) => [
    ...handling(root === document ? [window, document] : [root], -1),
    ...[...root.querySelectorAll('*')].flatMap((element, at) => handling([element], at)),
  ];
}
