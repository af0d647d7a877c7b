// What a chain of callbacks has asked for and written. This tells steps towards a result from a clock, a spinner or a poll.

/** The texts that one chain has put into one element. */
interface Writing {
  first: { text: string; at: number };
  last: { text: string; at: number };
  states: Set<string>;
  /** Whether its number last went up or down. */
  direction: number;
  /** It came back to an earlier state, as a spinner does, or its number went both ways, as a price does. */
  turned?: boolean;
}

export interface Trail {
  /** When it began, or its last response came. */
  since: number;
  writings?: Map<unknown, Writing>;
  /** How often each request was answered. */
  answered?: Map<string, number>;
  lastAnswered?: string;
  shapes?: Set<string>;
  /** Its latest request was one that it had made before: the same, or one like it after a pause. */
  repeats?: 'same' | 'paced';
  /** The last response, whose body it may be reading. */
  response?: { url: string; mayStayOpen: boolean; write: boolean };
}

const [MOST_ELEMENTS, MOST_STATES, STALLED_MS] = [30, 200, 2500];
const NUMBER = /\d+(?::\d\d)*(?:\.\d+)?/g;

/** `1:30` is 90. */
const numbersIn = (text: string): number[] =>
  (text.match(NUMBER) ?? []).map((each) => each.split(':').reduce((sum, part) => sum * 60 + Number(part), 0));

/** How each number has moved, if nothing else differs. */
function moves(from: string, to: string): number[] {
  if (from.replace(NUMBER, '#') !== to.replace(NUMBER, '#')) return [];
  const before = numbersIn(from);
  return numbersIn(to).map((number, at) => number - before[at]!);
}

/** `size` tells a word that was added again from one that replaced another. */
export function noteWriting(trail: Trail, element: unknown, text: string, size: number, at: number): void {
  const writings = (trail.writings ??= new Map<unknown, Writing>());
  const [known, state] = [writings.get(element), `${size} ${text}`];
  if (!known) {
    if (writings.size >= MOST_ELEMENTS) writings.delete(writings.keys().next().value);
    const first = { text, at };
    return void writings.set(element, { first, last: first, states: new Set([state]), direction: 0 });
  }
  if (known.states.has(state)) return void (known.turned ||= text !== known.last.text);
  const direction = Math.sign(moves(known.last.text, text).find(Boolean) ?? 0);
  known.turned ||= direction * known.direction < 0;
  // A chain's first text is often a label, and it is written at any point of a clock's second.
  if (known.states.size === 2 || direction === 0) known.first = known.last;
  if (known.states.size >= MOST_STATES) known.states.clear();
  known.states.add(state);
  [known.last, known.direction] = [{ text, at }, direction];
}

/** Whether a number in it moves as the seconds or the milliseconds do. */
function keepsTime({ first, last }: Writing): boolean {
  const ms = last.at - first.at;
  const slack = /\d:\d\d/.test(last.text) ? 1000 : ms * 0.08;
  return moves(first.text, last.text).some(
    (move) => move !== 0 && [1, 1000].some((unit) => Math.abs(Math.abs(move) * unit - ms) <= slack),
  );
}

/** Whether the chain keeps writing what it has not written before, and that is not the time. */
export function advances({ writings }: Trail, now: number): boolean {
  return [...(writings?.values() ?? [])].some(
    (each) => each.first !== each.last && !each.turned && now - each.last.at < STALLED_MS && !keepsTime(each),
  );
}

/** Whether all that the chain keeps writing is the time. */
export function isClock({ writings }: Trail): boolean {
  const rewritten = [...(writings?.values() ?? [])].filter((each) => each.first !== each.last);
  return rewritten.length > 0 && rewritten.every(keepsTime);
}

export function noteRequest(
  trail: Trail,
  key: string,
  { write = false, afterPause = false, afterWrite = false },
): void {
  const [shape, times] = [key.replace(/\d+/g, '#'), trail.answered?.get(key) ?? 0];
  const shapes = (trail.shapes ??= new Set());
  // A write that comes a second time is a retry.
  const same = times >= 2 || (!write && trail.lastAnswered === key);
  trail.repeats = same ? 'same' : afterPause && shapes.has(shape) && !(write && times === 1) ? 'paced' : undefined;
  // Asking again and again after a write is how a page follows a job, which ends if it shows progress.
  if (same && afterWrite && !write) trail.repeats = 'paced';
  if (shapes.size < MOST_STATES) shapes.add(shape);
}

export function noteAnswer(trail: Trail, key: string): void {
  const answered = (trail.answered ??= new Map<string, number>());
  if (answered.size >= MOST_STATES) answered.clear();
  answered.set(key, (answered.get(key) ?? 0) + 1);
  trail.lastAnswered = key;
}
