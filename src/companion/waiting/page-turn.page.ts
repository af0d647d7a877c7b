import type { WithClock } from '../playwright/clock-builtins';

export type Turn = 'task' | 'frame';

/** A frame request of ours, before which none is still waiting. */
export const frames = { last: undefined as number | undefined };

/** Resolves when the page has run what is queued, and with `frame` also what waits for the next one. */
export function turnInPage(turn: Turn): Promise<void> {
  const { setTimeout, requestAnimationFrame } = (globalThis as WithClock).__pwClock?.builtins ?? globalThis;
  return new Promise((resolve) => {
    // A hidden page gets no frames.
    if (turn === 'task' || document.hidden) return void setTimeout(resolve);
    // Two tasks follow a frame: intersection observers are told in one that is queued after our first.
    const finish = (): void => void setTimeout(() => setTimeout(resolve));
    const id = requestAnimationFrame(() => {
      frames.last = id;
      // A CSS animation tells of its start only in its second frame.
      const starting = document.getAnimations().some((each) => each.pending && each instanceof CSSAnimation);
      if (starting) requestAnimationFrame(finish);
      else finish();
    });
  });
}
