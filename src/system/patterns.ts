import { setFlagsFromString } from 'node:v8';
import { createContext, Script } from 'node:vm';
import { formatDuration } from './duration';
import { Failure, systemCode } from './errors';

/** A match blocks its process, which is taken for frozen if that lasts much longer. */
const LONGEST_MATCH_MS = 3000;
/** A command that only looks once has no time left, and still needs some to match. */
const SHORTEST_MATCH_MS = 500;

let sandbox: { script: Script; context: { match?: () => unknown } } | undefined;
let boundsBacktracking = false;

/**
 * From now on, V8 hands a match that backtracks too much to its linear engine. That covers every glob, also where
 * Playwright does the matching, but not a pattern with a backreference or a lookaround.
 */
export function boundBacktracking(): void {
  // Not at the start, as a changed flag makes V8 refuse its cached code.
  if (!boundsBacktracking) setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
  boundsBacktracking = true;
}

/**
 * Runs `match`, which applies a user's `patterns`, and breaks it off when its time is up. A call costs a thread, so
 * put a whole loop inside it.
 */
export function matchWithin<Value>(timeoutMs: number, patterns: (string | undefined)[], match: () => Value): Value {
  const given = patterns.filter((pattern) => pattern !== undefined);
  if (given.length === 0) return match();
  boundBacktracking();
  const timeout = Math.ceil(Math.min(Math.max(timeoutMs, SHORTEST_MATCH_MS), LONGEST_MATCH_MS));
  sandbox ??= { script: new Script('match()'), context: createContext({}) };
  sandbox.context.match = match;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout }) as Value;
  } catch (error) {
    if (systemCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Failure(
      'timeout',
      `The pattern ${given.join(' or ')} did not finish matching within ${formatDuration(timeout)}. A repetition inside another, as in (a+)+, can take for ever.`,
    );
  } finally {
    sandbox.context.match = undefined;
  }
}
