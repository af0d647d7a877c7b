// These functions are sent to our own world as text, so each must stand alone.

/** A document numbers its timers and its frame requests, so a gap shows that the page made one. */
export interface Marks {
  /** A frame request of ours, before which none is still waiting. */
  lastFrame?: number;
  /** Ends the watch, and says whether the page has reacted since it began. */
  stirred?: () => Promise<boolean>;
}

/** Watches for all that a frame could carry further: a changed document, a timer, a scroll, what CSS shows or animates. */
export function watchPage(field: Element): void {
  // On a large page the frame costs less than the watch.
  if (document.getElementsByTagName('*').length > 1000) return void delete (globalThis as Marks).stirred;
  const look = (): string => {
    const shown = [...document.querySelectorAll('*')].filter((each) => each.checkVisibility());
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
  (globalThis as Marks).stirred = async () => {
    if (!mutated) await new Promise((resolve) => setTimeout(resolve));
    observer.disconnect();
    return mutated || Number(setTimeout(() => {})) !== firstTimer + 2 || look() !== before;
  };
}

/** Whether the page has given the next frame nothing to do since `watchPage`. */
export async function isAtRest(): Promise<boolean> {
  const marks = globalThis as Marks;
  if ((await marks.stirred?.()) !== false) return false;
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  if (marks.lastFrame !== id - 1) return false;
  marks.lastFrame = id;
  return true;
}
