// Finds the names and words of a document that are near to those of a target that matched nothing.
import { distanceFrom, RENUMBERED } from '../../syntax/nearness';
import { elementsIn } from '../injected/dom';
import { engine } from '../playwright/engine.page';

/** Where a name stands: `text`, `label`, `role`, `class`, `tag`, or any other attribute. */
export type Source = string;

export interface Sought {
  source: Source;
  value: string;
  /** Further sources, which count only where the name is all but the same. */
  others: Source[];
}

export interface NearName extends Omit<Sought, 'others'> {
  role?: string;
  distance: number;
}

/** A text is offered whole or not at all, since half of a secret would not be recognised as one. */
const LONGEST = 80;
const MOST = 8;
const NAMED = 'a, button, input, select, textarea, summary, option, img, h1, h2, h3, h4, h5, h6, [role], [aria-label]';
const UNREAD = 'script, style, template, noscript, title, textarea';

const tidy = (text: string | null | undefined): string => (text ?? '').replace(/\s+/g, ' ').trim();

/** What somebody has typed may be a secret that nobody has named. */
function textOf(element: Element): string {
  if (element.childElementCount > 4 || element.matches(UNREAD) || (element as HTMLElement).isContentEditable) return '';
  const text = element.textContent ?? '';
  return text.length > 10 * LONGEST || element.querySelector(`${UNREAD}, [contenteditable]`) ? '' : tidy(text);
}

function valuesOf(element: Element, source: Source): string[] {
  if (source === 'class') return [...element.classList];
  if (source === 'tag') return element.localName.includes('-') ? [element.localName] : [];
  if (source === 'text') {
    if (element.matches('input:is([type=submit], [type=button])')) return [element.getAttribute('value') ?? ''];
    const hasOwn = [...element.childNodes].some((child) => child instanceof Text && child.data.trim());
    return hasOwn ? [textOf(element)] : [];
  }
  if (source === 'label') return [element.localName === 'label' ? textOf(element) : tidy(element.ariaLabel)];
  if (source === 'value' && !element.matches('option, button, [type=radio], [type=checkbox], [type=submit]')) return [];
  if (source !== 'role') return [element.getAttribute(source) ?? ''];
  // The accessible name is slow to work out, so it is asked for only where one of these is near.
  if (!element.matches(NAMED) && element.localName !== 'label') return [];
  const labelledBy = element.ariaLabelledByElements?.map(textOf).join(' ') ?? '';
  const attributes = ['aria-label', 'alt', 'title', 'placeholder'].map((name) => tidy(element.getAttribute(name)));
  return [
    textOf(element),
    labelledBy,
    ...attributes,
    ...(element.localName === 'input' ? valuesOf(element, 'text') : []),
  ];
}

function roleAndName(element: Element): { role: string; value: string } | undefined {
  const control = element instanceof HTMLLabelElement ? element.control : element;
  // A name takes in the values of the fields inside it.
  if (!engine || !control || control.querySelector('input, textarea, [contenteditable]')) return undefined;
  const role = engine.utils.getAriaRole(control);
  return role ? { role, value: tidy(engine.utils.getElementAccessibleNameText(control, false)) } : undefined;
}

function nearTo(sought: Sought, elements: Element[], until: number): NearName[] {
  const measure = distanceFrom(sought.value);
  const known = new Map<string, number>();
  const distanceOf = (value: string): number => {
    if (value === '' || value.length > LONGEST) return Infinity;
    if (!known.has(value)) known.set(value, measure(value));
    return known.get(value)!;
  };
  const found = new Map<string, NearName>();
  for (const source of [sought.source, ...sought.others]) {
    const isOwn = source === sought.source;
    // A typo explains more than a name in the wrong place does.
    if ([...found.values()].some(({ distance }) => distance <= 1)) break;
    for (const [at, element] of elements.entries()) {
      if (at % 64 === 0 && performance.now() > until) break;
      for (const value of valuesOf(element, source)) {
        if (distanceOf(value) > (isOwn ? RENUMBERED : 1)) continue;
        const name = source === 'role' ? roleAndName(element) : { value };
        const distance = name ? distanceOf(name.value) : Infinity;
        if (name && distance <= (isOwn ? RENUMBERED : 1))
          found.set(JSON.stringify([source, name]), { source, ...name, distance: distance + (isOwn ? 0 : 0.5) });
      }
    }
  }
  const all = [...found.values()];
  const isSeries = all.filter(({ distance }) => distance === RENUMBERED).length > 1;
  const kept = all.filter(({ distance }) => !isSeries || distance < RENUMBERED);
  return kept.sort((a, b) => a.distance - b.distance).slice(0, MOST);
}

/** The nearest names for each that is sought, as far as they can be found within `ms`. */
export function nearNames(sought: Sought[], ms: number): NearName[][] {
  const until = performance.now() + ms;
  const elements = elementsIn(document);
  return sought.map((each, at) => {
    const now = performance.now();
    return nearTo(each, elements, now + (until - now) / (sought.length - at));
  });
}
