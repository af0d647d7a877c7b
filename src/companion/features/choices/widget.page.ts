// A combobox or a listbox that the page has built itself: which element it is, and what choice it shows.
import { chainOf, controlOf, drawnChildren, elementsIn, isWithin, queryAll } from '../../injected/dom';
import { concealment, opacityOf, showsText, takesRoom } from '../../injected/visibility';

const KINDS = ['[role~=combobox]', '[aria-haspopup=listbox]', '[role~=listbox]'];
const FIELDS = 'input:not([type=hidden], [aria-hidden=true]), textarea, select';
export const OPTIONS = '[role~=option], [role~=treeitem], [role~=menuitemradio], [role~=menuitemcheckbox]';
/** A frame is looked for this far above the input. */
const FRAME_LEVELS = 6;

/** The widget that a target stands for: itself, its label's, the only one inside it, or the one around it. */
export function widgetOf(target: Element): Element | undefined {
  const element = controlOf(target);
  if (element.matches('form, body, html') || (element.matches('select') && takesRoom(element))) return undefined;
  if (element.matches(KINDS.join()) && !element.matches('select')) return element;
  const inside = elementsIn(element).slice(1);
  for (const kind of KINDS) {
    const [first, ...others] = inside.filter((each) => each.matches(kind));
    if (!first) continue;
    const rivals = [...others, ...inside.filter((each) => each.matches(FIELDS))].filter(takesRoom);
    return rivals.every((each) => isWithin(each, first)) ? first : undefined;
  }
  return chainOf(element).find((each) => each !== element && each.matches(`${KINDS[0]}, ${KINDS[1]}`));
}

export const isListbox = (widget: Element): boolean => widget.matches('[role~=listbox]:not([aria-haspopup])');

export function isTextInput(element: Element | undefined): element is HTMLInputElement {
  return Boolean(element?.matches('textarea, input:not([type=button], [type=checkbox], [type=radio], [type=hidden])'));
}

/** The elements that an attribute such as `aria-controls` names. */
export function namedBy(element: Element, ...attributes: string[]): Element[] {
  const ids = attributes.flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []).filter(Boolean);
  const root = element.getRootNode() as Document;
  return ids.flatMap((id) => root.getElementById?.(id) ?? document.getElementById(id) ?? []);
}

export function optionsIn(lists: Element[]): Element[] {
  return lists.length === 0 ? [] : queryAll(OPTIONS).filter((each) => lists.some((list) => isWithin(each, list)));
}

export const isChosen = (option: Element): boolean => (option.ariaChecked ?? option.ariaSelected) === 'true';

export function takesSeveral(lists: Element[]): boolean {
  return lists.some((list) => list.ariaMultiSelectable === 'true' || list.querySelector('[aria-multiselectable=true]'));
}

/** What a person takes for the field. A bare input often sits in a frame, beside the text of what was chosen. */
export function frameOf(widget: Element): Element {
  if (!isTextInput(widget)) return widget;
  const isFramed = (element: Element): boolean => {
    const { borderBottomWidth, boxShadow } = getComputedStyle(element);
    return parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none';
  };
  let frame: Element = widget;
  for (const each of chainOf(widget).slice(0, FRAME_LEVELS)) {
    const holdsMore = (inner: Element): boolean =>
      inner !== widget && inner.matches(`${FIELDS}, h1, h2, h3, h4, p`) && !inner.matches('select') && takesRoom(inner);
    if (each.matches('form, main, body, dialog, td, li:has(li)') || elementsIn(each).some(holdsMore)) break;
    if (isFramed(each)) return each;
    // With no border to go by, the frame is what shows the input's own cursor.
    if (/text|pointer/.test(getComputedStyle(each).cursor)) frame = each;
  }
  return frame;
}

/** The texts in an element, one for each box. Arrows, ticks and what is kept from assistive tools are left out. */
export function piecesOf(top: Element, skips: (element: Element) => boolean = () => false): string[] {
  const textOf = (element: Element): string => {
    const style = getComputedStyle(element);
    const isLeftOut = (): boolean =>
      element.matches('[aria-hidden=true], svg, style, script, select') || skips(element);
    if (element !== top && (isLeftOut() || (top.checkVisibility() && concealment(element, style)))) return '';
    const isRead = showsText(style) || getComputedStyle(top).visibility !== 'visible';
    const text = drawnChildren(element, style)
      .map((node) => (node instanceof Element ? textOf(node) : node instanceof Text && isRead ? node.data : ''))
      .join('');
    return /^(inline|contents)$/.test(style.display) && element.localName !== 'br' ? text : `\0${text}\0`;
  };
  const pieces = textOf(top).split('\0').map(tidy).filter(Boolean);
  const worded = pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece));
  return worded.length > 0 || !top.matches(OPTIONS) ? worded : pieces;
}

export function tidy(text: string): string {
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export const labelOf = (option: Element): string => piecesOf(option).join(' ') || tidy(option.ariaLabel ?? '');

/** The text in the widget's own input, if a person can see it. */
export function typedIn(widget: Element): string {
  const input = elementsIn(widget).find((each) => isTextInput(each) && takesRoom(each) && each.ariaHidden !== 'true');
  return input && opacityOf(input) > 0 ? (input as HTMLInputElement).value : '';
}

/** What the widget draws as chosen, apart from the text in its input. */
export function drawnChoice(widget: Element): string[] {
  if (isListbox(widget)) return optionsIn([widget]).filter(isChosen).map(labelOf);
  const lists = namedBy(widget, 'aria-controls', 'aria-owns');
  // A summary such as "3 selected" says less than the list, where that is whole because nothing filters it.
  const listed = takesSeveral(lists) && !widget.matches(':read-write') ? optionsIn(lists).filter(isChosen) : [];
  if (listed.length > 0) return listed.map(labelOf);
  const captions = namedBy(widget, 'aria-describedby', ...(isTextInput(widget) ? ['aria-labelledby'] : []));
  const PLACEHOLDER =
    '[data-placeholder=""], [data-placeholder=true], [class*=placeholder i]:not(:has(*), [class*=":"])';
  const isPopup = (element: Element): boolean =>
    lists.includes(element) ||
    (/absolute|fixed/.test(getComputedStyle(element).position) &&
      Boolean(element.matches(KINDS[2]!) || element.querySelector(KINDS[2]!)));
  const skips = (element: Element): boolean =>
    element.matches(`label, legend, kbd, button, [aria-live], [role=status], [role=alert], ${PLACEHOLDER}`) ||
    (captions.includes(element) && !element.contains(widget)) ||
    isPopup(element);
  return widget.matches(PLACEHOLDER) ? [] : piecesOf(frameOf(widget), skips);
}

/** The value of a combobox or a listbox, with a line for each choice. Gives `undefined` for any other element. */
export function choiceShownBy(target: Element): string | undefined {
  const widget = controlOf(target).matches('select') ? undefined : widgetOf(target);
  // An input that is only a part of the widget, such as its search field, has a value of its own.
  if (!widget || widget.matches(':read-write:not(input)') || (isTextInput(target) && target !== widget))
    return undefined;
  const drawn = typedIn(widget) || drawnChoice(widget).join('\n');
  return drawn || (widget instanceof HTMLInputElement ? widget.value : '');
}
