// These functions are sent to the page as text, so each must stand alone.

/** Kept in our own world. A document numbers its timers and its frame requests, so a gap shows that the page made one. */
interface Marks {
  /** A frame request of ours, before which none is still waiting. */
  lastFrame?: number;
  /** Ends the watch, and says whether the page has reacted since it began. */
  stirred?: () => Promise<boolean>;
}

export type Turn = 'task' | 'frame' | 'frame if stirred';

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

/** Passes a task or a frame. After `watchPage`, a frame that the page has given nothing to do can be left out. */
export async function turnInPage(turn: Turn): Promise<void> {
  // Outside our own world the globals are the page's.
  const marks = ('browsecliWorld' in globalThis ? globalThis : {}) as Marks;
  const resting = turn === 'frame if stirred' && (await marks.stirred?.()) === false;
  return new Promise((resolve) => {
    // A hidden page gets no frames.
    if (turn === 'task' || document.hidden) return void setTimeout(resolve);
    // Two tasks follow a frame: intersection observers are told in one that is queued after our first.
    const id = requestAnimationFrame(() => ((marks.lastFrame = id), setTimeout(() => setTimeout(resolve))));
    if (!resting || marks.lastFrame !== id - 1) return;
    cancelAnimationFrame((marks.lastFrame = id));
    resolve();
  });
}
