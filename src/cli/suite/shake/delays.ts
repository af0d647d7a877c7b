// Which requests a round holds back and for how long, as a pure function of the seed and of the run without delays.
import { createHash } from 'node:crypto';
import { LIMITS } from '../../../protocol/limits';
import { quoteWord } from '../../../syntax/flow-words';
import { formatDuration } from '../../../system/duration';
import type { Sent, Target } from './targets';

/** Shares of the longest delay, for one pair of rounds after another. */
const SIZES = [0.5, 1, 0.3, 1, 0.7];
/** Where a step's room is short, fewer requests are held rather than all for less than this. */
const USEFUL_MS = 200;
const GRAIN_MS = 10;
/** The chance of a kind of request to get room before others. */
const WEIGHTS: Record<string, number> = { fetch: 8, xhr: 8, script: 3 };
/** What is asked this often may be taken for a poll, which an action waits for only briefly. */
const REPEATS_OF_A_POLL = 3;

/** Holds the first `times` requests of the target. */
export interface Delay {
  target: Target;
  times: number;
  ms: number;
}

/** For each step, how much delay its requests may get in all. */
export type Rooms = number[];

/** From 0 to 1, and the same for the same words. */
function draw(...words: (string | number)[]): number {
  return createHash('sha256').update(words.join()).digest().readUInt32BE() / 2 ** 32;
}

function heldBy({ target, times }: Delay): Sent[] {
  return target.requests.slice(0, times);
}

/** Shortens or drops the later ones, so that no step's room is overdrawn even if its requests follow each other. */
export function fitted(delays: Delay[], rooms: Rooms): Delay[] {
  const left = [...rooms];
  return delays.flatMap((delay) => {
    const steps = heldBy(delay).map(({ step }) => step);
    const shares = [...new Set(steps)].map((step) => left[step]! / steps.filter((each) => each === step).length);
    const longest = delay.target.requests.length >= REPEATS_OF_A_POLL ? LIMITS.pollingMs * 0.8 : Infinity;
    const ms = Math.floor(Math.min(delay.ms, longest, ...shares) / GRAIN_MS) * GRAIN_MS;
    if (ms <= 0) return [];
    for (const step of steps) left[step]! -= ms;
    return { ...delay, ms };
  });
}

/** Two equal requests change places only if a route takes the first and not the second. */
function timesFor({ requests }: Target, turn: number): number {
  const cuts = [...requests.keys()].filter((at) => at > 0 && requests[at]!.step === requests[at - 1]!.step);
  return turn % 2 === 0 && cuts.length > 0 ? cuts[(turn / 2) % cuts.length]! : requests.length;
}

/**
 * Rounds go in pairs, and the second holds what the first let pass. A step's targets are numbered in a drawn order,
 * and each pair splits them by another bit of that number. So among 32, five pairs make each one late for each other.
 */
function chosenIn(targets: Target[], seed: number, round: number): Target[] {
  const pair = Math.floor(round / 2);
  const stepOf = ({ requests }: Target): number => requests[0]!.step;
  return [...new Set(targets.map(stepOf))].flatMap((step) => {
    const ofStep = targets.filter((target) => stepOf(target) === step);
    const bits = Math.max(1, Math.ceil(Math.log2(ofStep.length)));
    const side = (round + Number(draw(seed, 'side', step, pair) < 0.5)) % 2;
    return ofStep
      .map((target, at) => ({ target, lot: draw(seed, 'order', step, Math.floor(pair / bits), at) }))
      .sort((one, other) => one.lot - other.lot)
      .flatMap(({ target }, number) => ((number >> (pair % bits)) % 2 === side ? target : []));
  });
}

/** `round` counts from 0. */
export function delaysFor(targets: Target[], rooms: Rooms, seed: number, round: number): Delay[] {
  const pair = Math.floor(round / 2);
  const drawn = chosenIn(targets, seed, round)
    .map((target, at) => {
      const delay = { target, times: timesFor(target, pair), ms: 0 };
      const turn = draw(seed, 'turn', round, at) ** (1 / (WEIGHTS[target.requests[0]!.type] ?? 1));
      return { delay, turn, size: SIZES[pair % SIZES.length]! * (0.7 + 0.3 * draw(seed, 'size', round, at)) };
    })
    .sort((one, other) => other.turn - one.turn);
  const [held, all] = [drawn.flatMap(({ delay }) => heldBy(delay)), targets.flatMap(({ requests }) => requests)];
  const wanted = drawn.map(({ delay, size }) => {
    const { step } = delay.target.requests[0]!;
    // To come last, it must outlast the step's slowest answer. That is rounded, so that a seed's delays seldom change.
    const slowest = Math.max(...all.map((each) => (each.step === step && each.durationMs) || 0));
    const share = rooms[step]! / held.filter((each) => each.step === step).length;
    const ms = size * LIMITS.shakeDelayMs + Math.floor(slowest / USEFUL_MS) * USEFUL_MS;
    return { ...delay, ms: Math.min(ms, Math.max(share, USEFUL_MS)) };
  });
  return fitted(wanted, rooms);
}

export function totalOf(delays: Delay[]): number {
  return delays.reduce((sum, { times, ms }) => sum + times * ms, 0);
}

export function routeLine({ target: { method, pattern }, times, ms }: Delay): string {
  return `route ${quoteWord(pattern)} --method ${quoteWord(method)} --times ${times} --delay ${formatDuration(ms)}`;
}
