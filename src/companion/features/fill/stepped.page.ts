// Fields that take no text as a whole: a slider, a spin button, and a date or a time that is made of parts.
import { elementsIn, focusedElement, isDisabled, isWithin } from '../../injected/dom';
import { isDisplayed } from '../../injected/visibility';
import { coveredBecause } from '../../injected/field-cover';

export type SteppedKind = 'slider' | 'spinbutton' | 'parts';

export interface Part {
  /** What it shows, or what it tells a screen reader that its number stands for. */
  text: string;
  now?: number;
  min?: number;
  max?: number;
  unit?: 'year' | 'month' | 'day';
  takesTyping: boolean;
}

export interface SteppedState {
  parts: Part[];
  value: string;
}

const SLIDER = '[role=slider], input[type=range]';
const SPINNER = '[role=spinbutton], input[type=number]';

/** What is shown between each part and the next. */
function jointsOf(box: Element, parts: Element[]): string[] {
  const joints = parts.slice(1).map(() => '');
  const walker = document.createTreeWalker(box.shadowRoot ?? box, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  let at = -1;
  for (let node; (node = walker.nextNode());) {
    if (node === parts[at + 1]) at++;
    else if (
      node instanceof Text &&
      at in joints &&
      !parts[at]!.contains(node) &&
      isDisplayed(node.parentElement ?? box)
    )
      joints[at] += node.data;
  }
  return joints;
}

function widgetAt(target: Element): { kind: SteppedKind; parts: HTMLElement[] } | undefined {
  if (target.matches('input, textarea, select, form, body, html')) return undefined;
  if (target.matches('[role=slider]')) return { kind: 'slider', parts: [target as HTMLElement] };
  if (target.matches(SPINNER)) return { kind: 'spinbutton', parts: [target as HTMLElement] };
  const inside = elementsIn(target) as HTMLElement[];
  const [sliders, spinners] = [SLIDER, SPINNER].map((kind) =>
    inside.filter((each) => each.matches(kind) && isDisplayed(each)),
  ) as [HTMLElement[], HTMLElement[]];
  if (sliders.length > 0) return { kind: 'slider', parts: sliders };
  if (spinners.length === 1 && !spinners[0]!.matches('input')) return { kind: 'spinbutton', parts: spinners };
  // Words between them make them separate fields.
  const joined = spinners.length > 1 && jointsOf(target, spinners).every((joint) => !/\p{L}{3}/u.test(joint));
  return joined ? { kind: 'parts', parts: spinners } : undefined;
}

const unmarked = (text: string): string => text.replace(/\p{Cf}/gu, '').replace(/\s+/g, ' ');
const shownIn = (part: Element): string =>
  unmarked(part instanceof HTMLInputElement ? part.value : part.textContent).trim();

function describePart(part: HTMLElement, kind: SteppedKind): Part {
  const number = (aria: string | null, native: 'value' | 'min' | 'max'): number | undefined => {
    const given = (part instanceof HTMLInputElement && part[native]) || aria;
    return given && Number.isFinite(Number(given)) ? Number(given) : undefined;
  };
  const max = number(part.ariaValueMax, 'max');
  const names = [part.dataset.type, part.getAttribute('name'), part.ariaLabel].join(' ').toLowerCase();
  const named = /\b(year|month|day)\b/.exec(names)?.[1] as Part['unit'];
  const byRange = max === 12 ? 'month' : max! >= 28 && max! <= 31 ? 'day' : max! > 999 ? 'year' : undefined;
  return {
    text: kind === 'slider' ? (part.ariaValueText ?? '') : shownIn(part),
    now: number(part.ariaValueNow, 'value'),
    min: number(part.ariaValueMin, 'min'),
    max,
    unit: named ?? (/hour|minute|second/.test(names) ? undefined : byRange),
    takesTyping: kind !== 'slider' && (part.isContentEditable || part instanceof HTMLInputElement),
  };
}

export const steppedKindOf = (target: Element): SteppedKind | undefined => widgetAt(target)?.kind;

export function steppedState(target: Element): SteppedState | undefined {
  const widget = widgetAt(target);
  if (!widget) return undefined;
  const parts = widget.parts.map((part) => describePart(part, widget.kind));
  if (widget.kind !== 'parts') return { parts, value: parts.map(({ now, text }) => now ?? text).join(',') };
  const joints = jointsOf(target, widget.parts);
  const shown = unmarked(parts.map(({ text }, at) => text + (joints[at] ?? '')).join(''));
  // Empty parts show their placeholders.
  return { parts, value: /\d/.test(shown) ? shown : '' };
}

export const steppedValue = (target: Element): string | undefined => steppedState(target)?.value;

/** Gives why a person could not use that part now, if so. */
export function focusPart(target: Element, at: number, force?: boolean): string | undefined {
  const part = widgetAt(target)?.parts[at];
  if (!part) return 'it has changed its form';
  if (!force) {
    if (isDisabled(part)) return 'it is disabled';
    if (part.ariaReadOnly === 'true' || part.matches('[readonly]')) return 'it is read-only';
    // The thumbs of one slider may lie on each other.
    const covered = coveredBecause(target.matches(SLIDER) ? (target.parentElement ?? target) : target);
    if (covered) return covered;
  }
  if (!isDisplayed(part)) return 'it is hidden';
  // A part keeps the digits that it has been given until it loses the focus.
  if (focusedElement() === part) part.blur();
  part.focus();
  if (part instanceof HTMLInputElement) part.select();
  const active = focusedElement();
  const isHeard = isWithin(active, part) || (active.isContentEditable && isWithin(part, active));
  return isHeard ? undefined : 'it does not take the focus, so keys cannot set it. `browsecli drag` may';
}
