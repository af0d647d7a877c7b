import { Failure } from './errors';

const UNITS = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;

// Node's timers overflow past 2^31 ms, and some layers add a margin of their own.
const LONGEST_MS = 500 * UNITS.h;

export function parseDuration(text: string, what = 'The duration'): number {
  if (text === '0') return 0;
  const match = /^(\d+(?:\.\d+)?)(ms|s|m|h)$/.exec(text);
  if (!match) {
    throw new Failure('usage', `${what} needs a unit, as in 500ms, 5s, 2m or 1h; got ${JSON.stringify(text)}.`);
  }
  const ms = Math.round(Number(match[1]) * UNITS[match[2] as keyof typeof UNITS]);
  if (ms > LONGEST_MS) throw new Failure('usage', `${what} can be 500h at most; got ${text}.`);
  return ms;
}

export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, each]) => ms >= each && ms % each === 0) ?? ['ms', 1];
  return `${Math.round(ms / size)}${unit}`;
}
