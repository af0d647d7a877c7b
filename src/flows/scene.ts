// What else went wrong before a line failed, which is often its cause.
import { hideInLog } from '../artifacts/log-secrets';
import type { Sighting } from '../browser/features/logs/scene';
import type { TypedCommand } from '../protocol/messages';
import type { Outcome } from '../protocol/outcome';
import { EXIT_CODES, ignore, type ErrorData } from '../system/errors';

const [FIRST_LINES, LAST_LINES, LONGEST_LINE] = [20, 10, 500];
/** The app may have answered a request by the time that the browser tells of it. */
const NEWS_LAG_MS = 1000;

export interface Scene {
  /** Failed requests and the page's errors, each with the line during which it began. */
  troubles: string[];
  /** The lines that the app of `--app` printed. */
  printed: string[];
  /** The path of the page's picture, for a failure that the attempt's own screenshot does not show. */
  screenshot?: string;
}

interface Begun {
  file: string;
  line: number;
  startedAt?: number;
}

const keyOf = ({ time, text }: Sighting): string => `${time} ${text}`;

/** Both ends tell most: an error's message comes first, and the latest news last. */
function shortened(text: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .filter((line) => line.trim())
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line));
  const left = lines.length - FIRST_LINES - LAST_LINES;
  return left > 1 ? lines.toSpliced(FIRST_LINES, left, `… ${left} more lines`) : lines;
}

/** Gives a flow's `sceneOf` hook. Each scene has what is new since the one before it, or since this call. */
export function sceneTaker(
  send: (command: TypedCommand) => Promise<Outcome>,
  notes: string[],
  appOutput?: (since: number) => Promise<string>,
): (error: ErrorData, soft: boolean, steps: Begun[]) => Promise<Scene | undefined> {
  const began = Date.now();
  let last = began;
  // A request may begin before one failure and fail after it, so its time does not say whether it is new.
  const told = new Set<string>();
  const ask = async <Result>(command: string, args: TypedCommand['args']): Promise<Result | undefined> => {
    const outcome = await send({ command, args }).catch(ignore);
    notes.push(...(outcome?.notes ?? []));
    return outcome?.ok ? (outcome.result as Result) : undefined;
  };
  const printedSince = async (time: number): Promise<string[]> => {
    const text = await appOutput?.(time);
    if (!text) return [];
    // Only the session knows the flow's secrets, so without its answer nothing is shown.
    const hidden = await ask<string[]>(':hide', { texts: [text] });
    return hidden ? shortened(hideInLog(hidden[0]!)) : [];
  };
  return async (error, _, steps) => {
    if (error.code === 'usage' || EXIT_CODES[error.code] >= EXIT_CODES.crashed) return undefined;
    const since = last;
    last = Date.now();
    const all = (await ask<Sighting[]>(':scene', { since: began })) ?? [];
    const sightings = all.filter((each) => !told.has(keyOf(each)));
    for (const each of sightings) told.add(keyOf(each));
    const troubles = sightings
      .filter(({ marks }) => !marks.every((mark) => error.message.includes(mark)))
      .map(({ time, text }) => {
        const step = steps.findLast(({ startedAt = 0 }) => startedAt <= time);
        return step ? `${step.file}:${step.line}: ${text}` : text;
      });
    const fault = sightings.find(({ isServerFault }) => isServerFault);
    const printed = await printedSince(fault ? Math.max(began, fault.time - NEWS_LAG_MS) : since);
    return troubles.length + printed.length > 0 ? { troubles, printed } : undefined;
  };
}
