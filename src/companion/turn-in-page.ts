// These functions are sent to the page as text, so each must stand alone.

/** Kept in our own world. A document numbers its timers and its frame requests, so a gap shows that the page made one. */
interface Marks {
  /** A frame request of ours, before which none is still waiting. */
  lastFrame?: number;
  /** Ends the watch, and says whether the page has reacted since it began. */
  stirred?: () => Promise<boolean>;
}

/** Two tasks follow a frame: intersection observers are told in one that is queued after our first. */
export function turnInPage(frame: boolean): Promise<void> {
  return new Promise((resolve) => {
    // A hidden page gets no frames.
    if (frame && !document.hidden) requestAnimationFrame(() => setTimeout(() => setTimeout(resolve)));
    else setTimeout(resolve);
  });
}

/** Watches for all that a frame could carry further: a changed document, a timer, a scroll, what CSS shows or animates. */
export function watchPage(field: Element): void {
  // On a large page the frame costs less than the watch.
  if (document.getElementsByTagName('*').length > 1000) return void delete (globalThis as Marks).stirred;
  const look = (): string => {
    const shown = [...document.querySelectorAll('*')].filter((each) => each.checkVisibility());
    return JSON.stringify([field.getBoundingClientRect(), shown.length, document.getAnimations().length]);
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

/** Passes a frame. After `watchPage`, it is left out if the page has given it nothing to do. */
export async function frameInWorld(watched: boolean): Promise<void> {
  const marks = globalThis as Marks;
  const resting = watched && (await marks.stirred?.()) === false;
  return new Promise((resolve) => {
    if (document.hidden) return void setTimeout(resolve);
    const id = requestAnimationFrame(() => ((marks.lastFrame = id), setTimeout(() => setTimeout(resolve))));
    if (!resting || marks.lastFrame !== id - 1) return;
    cancelAnimationFrame((marks.lastFrame = id));
    resolve();
  });
}
