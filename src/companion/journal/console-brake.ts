// Playwright sends this function to the page's own world, so it must stand alone.
import type { WithClock } from '../playwright/clock-builtins';

/** Drops what is logged beyond `mostASecond`, and takes itself away after a calm second. Errors are never dropped. */
export function brakeConsole(mostASecond: number): void {
  const mark = Symbol.for('browsecli.brake');
  if (mark in console.log) return;
  const { performance } = (globalThis as WithClock).__pwClock?.builtins ?? globalThis;
  const names = ['log', 'info', 'debug', 'warn', 'trace', 'dir', 'table'] as const;
  let [since, count] = [performance.now(), 0];
  const undos = names.map((name) => {
    const original = console[name] as (...args: unknown[]) => void;
    const braked = (...args: unknown[]): void => {
      const seconds = (performance.now() - since) / 1000;
      if (seconds >= 1) {
        if (count / seconds <= mostASecond) for (const undo of undos) undo();
        [since, count] = [performance.now(), 0];
      }
      if (++count <= mostASecond) original.apply(console, args);
    };
    console[name] = Object.assign(braked, { [mark]: true });
    return (): void => {
      if (console[name] === braked) console[name] = original;
    };
  });
}
