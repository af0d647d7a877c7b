// These functions are sent to the page as text, so each must stand alone.

import type { Finder, Judge } from './direct';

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
