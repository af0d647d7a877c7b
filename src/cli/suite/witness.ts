import type { Evidence } from '../../browser/features/lifecycle/internal';
import type { StepResult } from '../../flows/run';
import { sceneTaker, type Scene } from '../../flows/scene';
import type { TypedCommand } from '../../protocol/messages';
import type { Outcome } from '../../protocol/outcome';
import { EXIT_CODES, ignore, type ErrorData } from '../../system/errors';
import type { SessionHandle } from '../client/session';
import type { Run } from './run';

const PICTURE_LIMIT_MS = 10_000;

interface Witness {
  onStep(step: StepResult): Promise<void>;
  sceneOf(error: ErrorData, soft: boolean, steps: StepResult[]): Promise<Scene | undefined>;
  onFailure(): Promise<void>;
}

/** The hooks that show how an attempt came to fail. They ask the browser for nothing until it has. */
export function witness(run: Run, { id }: SessionHandle, gather: () => Promise<Evidence | undefined>): Witness {
  const { cli, args } = run;
  const send = (command: TypedCommand): Promise<Outcome> => cli.send({ id }, command);
  const takeScene = sceneTaker(send, cli.notes, run.appOutput?.bind(run));
  const steps: StepResult[] = [];
  let isGathered = false;
  /** A page that has given no picture would hold up each later line too. */
  let canPicture = true;
  const picture = async (step: StepResult): Promise<void> => {
    if (!canPicture || step.picture) return;
    const outcome = await send({ command: ':picture', args: {}, timeoutMs: PICTURE_LIMIT_MS }).catch(ignore);
    step.notes.push(...(outcome?.notes ?? []));
    if (outcome?.ok) step.picture = outcome.result as string;
    else canPicture = outcome?.error.code === 'dialog-open';
  };
  return {
    async onStep(step) {
      // A step is told of again, as a copy, when it gets more notes.
      if (step.startedAt === steps.at(-1)?.startedAt) return;
      steps.push(step);
      // The trace has ended with the evidence.
      if (isGathered && args.report) await picture(step);
    },
    async sceneOf(error, soft, ran) {
      const step = ran.at(-1);
      if (step && (soft || isGathered) && EXIT_CODES[error.code] < EXIT_CODES.crashed) await picture(step);
      const scene = await takeScene(error, soft, ran);
      return step?.picture ? { troubles: [], printed: [], ...scene, screenshot: step.picture } : scene;
    },
    async onFailure() {
      const { screenshot, trace } = (await gather()) ?? {};
      isGathered = true;
      canPicture &&= Boolean(screenshot);
      const last = steps.at(-1);
      if (!last || !args.report) return;
      last.picture ??= screenshot?.path;
      if (!trace) return;
      const ends = steps.map((_, at) => steps[at + 1]?.startedAt ?? Date.now());
      const outcome = await send({ command: ':trace-pictures', args: { trace: trace.path, ends } }).catch(ignore);
      if (outcome?.ok) steps.forEach((step, at) => (step.picture ??= (outcome.result as string[])[at] || undefined));
      else if (outcome) cli.notes.push(`The report has no pictures of the steps: ${outcome.error.message}`);
    },
  };
}
