import { runInThisContext, Script } from 'node:vm';
import type { Locator } from 'playwright-core';
import { Confinement } from '../../../config/confinement';
import { LIMITS } from '../../../protocol/limits';
import { happened, type Verdict } from '../../../protocol/verdict';
import { asPageFunction, asProgram } from '../../../syntax/script';
import { Failure, systemCode } from '../../../system/errors';
import { isBetweenDocuments, isTimeout, plainMessage } from '../../playwright/errors';
import { resultTooLarge } from '../../session/size-limits';
import type { Task } from '../../session/task';
import { findToUse } from '../../targets/find';
import { act } from '../../waiting/settle';
import { cancellable } from './cancellable';
import { fileCheck } from './confined-calls';
import { confinedFunction } from './confined-code';
import { scriptThrew } from './in-page';
import { runScript } from './run-script';

const UNFINISHED = 'The script did not finish';

/** As `evaluateIn`, for a value of any size or depth that is to be printed. */
async function evaluateToJson(task: Task, source: string, locator?: Locator): Promise<unknown> {
  const program = { ...asProgram(source), most: { characters: LIMITS.resultCharacters, values: LIMITS.resultValues } };
  const packed = await (locator?.evaluate(runScript, program, task.limits()) ?? task.page.evaluate(runScript, program));
  if ('thrown' in packed) throw scriptThrew(packed.thrown);
  if ('tooLarge' in packed) throw resultTooLarge();
  return 'json' in packed ? JSON.parse(packed.json) : asJson(packed.value);
}

export async function evaluate(
  task: Task,
  { source, target }: { source: string; target?: string },
): Promise<Verdict<unknown>> {
  const locator = target === undefined ? undefined : (await findToUse(task, target)).locator;
  return happened(await runAsAction(task, () => evaluateToJson(task, source, locator)));
}

/** With `roots`, the code can use only the files under them. */
export async function runCode(
  task: Task,
  { source, roots }: { source: string; roots?: string[] },
): Promise<Verdict<unknown>> {
  const page = cancellable(task.page, task.signal);
  task.session.intercepts ||= source.includes('route');
  return happened(
    await runAsAction(task, async () => {
      const text = asPageFunction(source);
      const program = roots
        ? confinedFunction(text, fileCheck(new Confinement(roots), task.session))
        : (runInThisContext(text) as (page: unknown) => unknown);
      return asJson(await interruptible(task, () => program(page)));
    }),
  );
}

/** The code runs in the server's own thread, where only the `vm` module's timeout can break a loop. */
function interruptible(task: Task, call: () => unknown): unknown {
  return new Script('call()').runInNewContext({ call }, { timeout: Math.ceil(task.limits('other').timeout) });
}

async function runAsAction(task: Task, script: () => Promise<unknown>): Promise<unknown> {
  const run = async (): Promise<unknown> => {
    try {
      return await task.limit(script(), UNFINISHED);
    } catch (error) {
      if (isTimeout(error) || systemCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
        throw task.timedOut('other', UNFINISHED);
      if (error instanceof Failure || task.session.browser?.isConnected() === false) throw error;
      // The user's own code may throw any text.
      if (task.call.op === 'evaluate' && isBetweenDocuments(error))
        throw new Failure('script-error', 'The page navigated before the script finished.');
      throw scriptThrew(plainMessage(error));
    }
  };
  return act(task, run, { navigationOnly: true });
}

function asJson(value: unknown): unknown {
  if (typeof value === 'string' || value === undefined) return value;
  const text = JSON.stringify(value, (_, part: unknown) => {
    if (typeof part === 'bigint' || part instanceof RegExp || (typeof part === 'number' && !Number.isFinite(part)))
      return String(part);
    if (part instanceof Error) return { name: part.name, message: part.message };
    return part instanceof Map ? Object.fromEntries(part) : part instanceof Set ? [...part] : part;
  }) as string | undefined;
  return text === undefined ? undefined : JSON.parse(text);
}
