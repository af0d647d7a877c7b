import type { FileResult } from '../../protocol/outcome';
import type { ErrorData } from '../../system/errors';
import type { Attempt, FlowResult, Suite } from '../results';
import { failuresOf } from './explain';

/** Gives a file's new path, or nothing to leave the file out. */
export type Mover = (path: string, kind: string, bytes?: number) => Promise<string | undefined>;

async function inTurn<From, To>(items: From[], change: (item: From) => Promise<To>): Promise<To[]> {
  const changed: To[] = [];
  for (const item of items) changed.push(await change(item));
  return changed;
}

async function moveImages(error: ErrorData, move: Mover): Promise<ErrorData> {
  if (!error.images) return error;
  let { message, actual } = error;
  const images: Partial<ErrorData['images']> = {};
  for (const kind of ['baseline', 'actual', 'diff'] as const) {
    const from = error.images[kind];
    const to = from && (await move(from, kind));
    if (!from || !to) continue;
    images[kind] = to;
    // The baseline's own path is the one to update.
    if (kind !== 'baseline') [message, actual] = [message.split(from).join(to), actual?.split(from).join(to)];
  }
  return { ...error, message, actual, images: images.actual ? { ...images, actual: images.actual } : undefined };
}

async function moveAttempt(attempt: Attempt, move: Mover): Promise<Attempt> {
  const evidence: Record<string, FileResult> = {};
  for (const [kind, file] of Object.entries({ ...attempt.evidence })) {
    const path = file && (await move(file.path, kind, file.bytes));
    if (path) evidence[kind] = { ...file, path };
  }
  // A step's picture is a frame of the trace, or else a screenshot.
  const movePicture = async (path?: string): Promise<string | undefined> =>
    path && move(path, path.endsWith('.jpg') ? 'step' : 'screenshot');
  return {
    ...attempt,
    evidence,
    steps: await inTurn(attempt.steps, async (step) =>
      step.picture ? { ...step, picture: await movePicture(step.picture) } : step,
    ),
    failure: attempt.failure && (await moveImages(attempt.failure, move)),
    failures: await inTurn(failuresOf(attempt), async (each) => ({
      ...each,
      error: await moveImages(each.error, move),
      ...(each.scene && { scene: { ...each.scene, screenshot: await movePicture(each.scene.screenshot) } }),
    })),
  };
}

/** A copy of the suite in which every file has the path that `mover` gives it. Each file is asked for once. */
export async function moveEvidence(suite: Suite, mover: Mover): Promise<Suite> {
  const moveFlow = async (flow: FlowResult): Promise<FlowResult> => ({
    ...flow,
    attempts: await inTurn(flow.attempts, (attempt) => moveAttempt(attempt, move)),
  });
  const moved = new Map<string, string | undefined>();
  const move: Mover = async (path, kind, bytes) => {
    if (!moved.has(path)) moved.set(path, await mover(path, kind, bytes));
    return moved.get(path);
  };
  return { ...suite, hooks: await inTurn(suite.hooks ?? [], moveFlow), flows: await inTurn(suite.flows, moveFlow) };
}

/** The screenshot comes first, since GitLab shows only one. */
export function filesOf(attempt: Attempt): string[] {
  const { screenshot, ...others } = attempt.evidence ?? {};
  const images = failuresOf(attempt).flatMap(({ error, scene }) => [
    ...Object.values(error.images ?? {}),
    scene?.screenshot,
  ]);
  return [screenshot?.path, ...images, ...Object.values(others).map((file) => file?.path)].flatMap(
    (path) => path ?? [],
  );
}
