// The list of a combobox: where it is, what it offers, and where a person would click to open it.
import { chainOf, elementAt, elementsIn, focusedElement, isDisabled, isWithin, queryAll } from '../../injected/dom';
import { inertBecause } from '../../injected/modals';
import { isDisplayed, takesRoom } from '../../injected/visibility';
import type { Aim } from './box.page';
import { identityOf, type ControlState } from './control.page';
import {
  drawnChoice,
  frameOf,
  isChosen,
  isListbox,
  isTextInput,
  labelOf,
  namedBy,
  optionsIn,
  piecesOf,
  takesSeveral,
  tidy,
  typedIn,
  widgetOf,
} from './widget.page';

export interface OfferedOption {
  element: Element;
  label: string;
  value?: string;
  /** What else it goes by: its name for assistive tools, and its first line. */
  aliases: string[];
  place?: number;
  chosen: boolean;
  disabled: boolean;
  active: boolean;
}

export interface WidgetState extends ControlState {
  widget: Element;
  obstacle?: string;
  /** A listbox that is always open. */
  standing: boolean;
  open: boolean;
  several: boolean;
  focused: boolean;
  typed: string;
  drawn: string[];
  /** The input that filters the list. */
  search?: { element: Element; text: string };
  options: OfferedOption[];
  /** The options are stand-ins for assistive tools, which only the arrow keys reach. */
  keysOnly: boolean;
}

const PARTS = '[role~=listbox], input';

/** What was there before the widget was opened is not its own, unless the widget names it. */
let thereBefore = new WeakSet<Element>();

export function noteListsShown(widget: Element): void {
  const isOpen = widget.ariaExpanded === 'true';
  const mayBeOwn = (part: Element): boolean =>
    isOpen && chainOf(part).some((each) => /absolute|fixed/.test(getComputedStyle(each).position));
  thereBefore = new WeakSet(queryAll(PARTS).filter((each) => takesRoom(each) && !(mayBeOwn(each) && isListbox(each))));
}

function listsOf(widget: Element): Element[] {
  if (isListbox(widget)) return [widget];
  const owners = [widget, ...widget.querySelectorAll('input')];
  const named = owners.flatMap((each) => namedBy(each, 'aria-controls', 'aria-owns')).filter(isDisplayed);
  if (optionsIn(named).length > 0) return named;
  return [...named, ...queryAll('[role~=listbox]').filter((each) => takesRoom(each) && !thereBefore.has(each))];
}

function searchOf(widget: Element, lists: Element[]): HTMLInputElement | undefined {
  const focused = focusedElement();
  const inputs = [widget, ...lists].flatMap(elementsIn).concat(thereBefore.has(focused) ? [] : focused);
  return inputs.filter(isTextInput).find((each) => each.matches(':read-write') && isDisplayed(each));
}

export function readWidget(target: Element): WidgetState | undefined {
  const widget = widgetOf(target);
  if (!widget) return undefined;
  const [lists, frame, focused] = [listsOf(widget), frameOf(widget), focusedElement()];
  const options = optionsIn(lists).filter(isDisplayed);
  const search = isListbox(widget) ? undefined : searchOf(widget, lists);
  const active = [widget, focused].flatMap((each) => namedBy(each, 'aria-activedescendant'));
  const keysOnly = options.length > 0 && !options.some(takesRoom);
  const isLocked = isDisabled(widget) ? 'it is disabled' : widget.ariaReadOnly === 'true' && 'it is read-only';
  const open = isListbox(widget) || (widget.ariaExpanded ? widget.ariaExpanded === 'true' : options.length > 0);
  return {
    widget,
    connected: widget.isConnected,
    identity: identityOf(widget),
    // An open list may shut out the rest of the page, with its own button.
    obstacle: isLocked || (open && !isListbox(widget) ? undefined : inertBecause(widget)),
    standing: isListbox(widget),
    open,
    several: takesSeveral([widget, ...lists]),
    focused: [frame, ...lists].some((each) => isWithin(focused, each)),
    typed: typedIn(widget),
    drawn: drawnChoice(widget),
    search: search && { element: search, text: search.value },
    keysOnly,
    options: options.map((element) => {
      const [pieces, spoken] = [piecesOf(element), tidy(element.ariaLabel ?? '')];
      return {
        element,
        label: (keysOnly && spoken) || labelOf(element),
        value: element.getAttribute('data-value') ?? element.getAttribute('value') ?? undefined,
        aliases: [spoken, pieces[0] ?? '', pieces.join('')].filter(Boolean),
        place: element.ariaPosInSet ? Number(element.ariaPosInSet) - 1 : undefined,
        chosen: isChosen(element),
        disabled: isDisabled(element),
        active: active.includes(element),
      };
    }),
  };
}

/** Finds a point that opens the widget, clear of the buttons in it that remove a choice. */
export function aimAtWidget(widget: Element): Aim | { surface: Element; position?: undefined } {
  const frame = frameOf(widget);
  frame.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const isBare = (hit: Element): boolean => isWithin(widget, hit);
  const isHarmless = (hit: Element): boolean =>
    !chainOf(hit).some((each) => !isBare(each) && each.matches('a, button, svg, [role=button], [aria-hidden=true]'));
  const origin = frame.getBoundingClientRect();
  const points = [widget.getBoundingClientRect(), origin].flatMap(({ left, top, width, height }) =>
    [5, 6, 7, 4, 3, 8, 2, 1, 9].map((tenths) => ({ x: left + (width * tenths) / 10, y: top + height / 2 })),
  );
  for (const suits of [isBare, isHarmless])
    for (const { x, y } of points) {
      const hit = elementAt(x, y);
      if (hit && isWithin(hit, frame) && suits(hit))
        return { surface: frame, position: { x: x - origin.x - frame.clientLeft, y: y - origin.y - frame.clientTop } };
    }
  return { surface: frame };
}

/** Scrolls the list to its top, or on by one screen. Gives false if it did not move. */
export function scrollOptions(widget: Element, to: 'top' | 'next'): boolean {
  const scrolls = (each: Element): boolean =>
    each.scrollHeight > each.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(each).overflowY);
  const pane = chainOf(optionsIn(listsOf(widget))[0]).find((each) => !each.matches('body, html') && scrolls(each));
  if (!pane) return false;
  const before = pane.scrollTop;
  pane.scrollTo({ top: to === 'top' ? 0 : before + pane.clientHeight * 0.9, behavior: 'instant' });
  return pane.scrollTop !== before;
}
