// Sent to the page as text, so it must stand alone.

import type { Marks } from '../features/fill/rest.page';

export type Turn = 'task' | 'frame';

/** Where Playwright's clock keeps the browser's own functions, which go on while it is paused. */
export interface WithClock {
  __pwClock?: { builtins: typeof globalThis };
}

/**
 * Resolves when the page has run what is queued, and with `frame` also what waits for the next one, unless `isIdle`
 * says that nothing does.
 */
export function turnInPage(turn: Turn, isIdle?: () => boolean): Promise<void> {
  const { setTimeout, requestAnimationFrame } = (globalThis as WithClock).__pwClock?.builtins ?? globalThis;
  return new Promise((resolve) => {
    // A hidden page gets no frames.
    if (turn === 'task' || document.hidden) return void setTimeout(resolve);
    // Outside our own world the globals are the page's.
    const marks = ('browsecliWorld' in globalThis ? globalThis : {}) as Marks;
    // Two tasks follow a frame: intersection observers are told in one that is queued after our first.
    const finish = (): void => void setTimeout(() => setTimeout(resolve));
    const id = requestAnimationFrame(() => {
      marks.lastFrame = id;
      // A CSS animation tells of its start only in its second frame.
      const starting = document.getAnimations().some((each) => each.pending && each instanceof CSSAnimation);
      if (starting) requestAnimationFrame(finish);
      else finish();
    });
    if (isIdle)
      setTimeout(() => setTimeout(() => marks.lastFrame !== id && isIdle() && ((marks.lastFrame = id), resolve())));
  });
}
