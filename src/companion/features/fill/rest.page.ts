import { isRendered } from '../../injected/visibility';
import { frames } from '../../waiting/page-turn.page';

/** Ends the watch, and says whether the page has reacted since it began. */
let stirred: (() => Promise<boolean>) | undefined;

/** Watches for all that a frame could carry further: a changed document, a timer, a scroll, what CSS shows or animates. */
export function watchPage(field: Element): void {
  // On a large page the frame costs less than the watch.
  if (document.getElementsByTagName('*').length > 1000) return (stirred = undefined);
  const look = (): string => {
    const shown = [...document.querySelectorAll('*')].filter(isRendered);
    return JSON.stringify([
      location.href,
      field.getBoundingClientRect(),
      shown.length,
      document.getAnimations().length,
    ]);
  };
  const before = look();
  const firstTimer = Number(setTimeout(() => {}));
  let mutated = false;
  const observer = new MutationObserver(() => ((mutated = true), observer.disconnect()));
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  stirred = async () => {
    if (!mutated) await new Promise((resolve) => setTimeout(resolve));
    observer.disconnect();
    return mutated || Number(setTimeout(() => {})) !== firstTimer + 2 || look() !== before;
  };
}

/** Whether the page has given the next frame nothing to do since `watchPage`. */
export async function isAtRest(): Promise<boolean> {
  if ((await stirred?.()) !== false) return false;
  // A document numbers its timers and its frame requests, so a gap shows that the page made one.
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  if (frames.last !== id - 1) return false;
  frames.last = id;
  return true;
}
