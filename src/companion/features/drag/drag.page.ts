import { chainOf } from '../../injected/dom';
import { Kept } from '../../injected/wire';

/** Whether a drag that begins on it is the browser's own drag and drop. */
export function isDraggable(element: Element): boolean {
  return chainOf(element).some((each) => (each as HTMLElement).draggable);
}

/** Keeps clicks from the page until the result is aborted. */
export function swallowClicks(): Kept<Pick<AbortController, 'abort'>> {
  const guard = new AbortController();
  const swallow = (event: Event): void => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('click', swallow, { capture: true, signal: guard.signal });
  return new Kept(guard);
}
