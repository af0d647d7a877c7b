import { Kept } from '../../injected/wire';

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
