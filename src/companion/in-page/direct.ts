// These functions are sent to the page as text, so each must stand alone. All give up rather than wait or explain.

import type { FieldBefore } from './readers';

export type Finder = (selector: string) => Element | undefined;
export type Judge = (element: Element) => boolean;

/** Playwright's CSS also looks into open shadow roots, so a document that has one is left to it. */
export function onlyMatch(selector: string): Element | undefined {
  let matches;
  try {
    matches = document.querySelectorAll(selector);
  } catch {
    return undefined;
  }
  if (matches.length !== 1) return undefined;
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) if ((walker.currentNode as Element).shadowRoot) return undefined;
  return matches[0];
}

export function isUsable(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  const control = element.closest('label')?.control;
  const barred = [element, control].some((each) => each?.closest(':disabled, [aria-disabled=true i], [inert]'));
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true }) && !barred;
}

export function readOnlyMatch<Value, Argument>(
  find: Finder,
  selector: string,
  reader: (element: Element, argument: Argument) => Value,
  argument: Argument,
): { value: Value } | undefined {
  const element = find(selector);
  return element && { value: reader(element, argument) };
}

/** Selects the text of a plain field that can take `length` characters, and gives it the focus. */
export function enterField(find: Finder, usable: Judge, selector: string, length: number): FieldBefore | undefined {
  const field = find(selector);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
  const plain = /^(text|textarea|search|url|tel|email|password)$/.test(field.type);
  if (
    !plain ||
    field.readOnly ||
    field.ariaReadOnly === 'true' ||
    !usable(field) ||
    (field.maxLength >= 0 && length > field.maxLength)
  )
    return undefined;
  field.select();
  field.focus();
  return document.activeElement === field
    ? {
        value: field.value,
        password: field.type === 'password' || /\b(current|new)-password\b/.test(field.autocomplete),
      }
    : undefined;
}

interface ClickGuard {
  /** Ends the guard, and says whether it had to stop the click. */
  missed?: () => boolean;
}

/**
 * Gives the point at which to click an element that is in view, keeps still over a frame, and is not covered.
 * Until `endAim`, a press that lands on anything else is swallowed before the page sees it.
 */
export async function prepareClick(
  find: Finder,
  usable: Judge,
  selector: string,
): Promise<{ x: number; y: number } | undefined> {
  const element = find(selector);
  if (!element || document.hidden || element.matches('iframe, frame, object, embed')) return undefined;
  const before = JSON.stringify(element.getBoundingClientRect());
  await new Promise(requestAnimationFrame);
  const box = element.getBoundingClientRect();
  const animated = document
    .getAnimations()
    .some(
      ({ effect, playState }) =>
        playState === 'running' && (effect as KeyframeEffect | null)?.target?.contains(element),
    );
  const inView =
    box.left >= 0 &&
    box.top >= 0 &&
    box.right <= innerWidth &&
    box.bottom <= innerHeight &&
    visualViewport?.scale === 1;
  if (JSON.stringify(box) !== before || animated || !inView || !usable(element)) return undefined;
  const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  if (!element.contains(document.elementFromPoint(point.x, point.y))) return undefined;
  const guard = new AbortController();
  let onTarget: boolean | undefined;
  const intercept = (event: Event): void => {
    if (!event.isTrusted || (onTarget ??= element.contains(event.target as Node))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
    addEventListener(type, intercept, { capture: true, signal: guard.signal });
  (globalThis as ClickGuard).missed?.();
  (globalThis as ClickGuard).missed = () => (guard.abort(), onTarget === false);
  return point;
}

export function endClickGuard(): boolean | undefined {
  return (globalThis as ClickGuard).missed?.();
}
