import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { hideSecretsInSteps } from '../../artifacts/trace-secrets';
import type { RecordingKind } from '../../companion/state/session';
import type { RecordingArgs } from '../../companion/ops/recordings';
import { isDiskFull } from '../../system/disk-space';
import { Failure, messageOf, toErrorData } from '../../system/errors';
import { fileOutput, NOTHING, type FileResult, type Output } from '../../protocol/outcome';
import { catalogTool } from '../../config/catalog';
import { flag, integer, json, optional, path } from '../../commands/params';
import type { BrowserScope } from './scope';
import { command, type BrowserCommand } from './define';

const SUFFIXES = { trace: '.zip', video: '.webm', har: '.har' };

const recording = { group: 'Files and recordings', need: 'ignores' } as const;
const filename = optional(path('FILE', 'where to save it (default: a temp file)'));

export async function startRecording(
  scope: BrowserScope,
  kind: RecordingKind,
  args: Partial<RecordingArgs> & { filename?: string },
): Promise<Output> {
  const { recordings } = scope.state;
  if (recordings.has(kind))
    throw new Failure('tool-error', `A ${kind} is being recorded already. \`browsecli ${kind} stop\` ends it.`);
  if (kind === 'video') scope.prepareVideo();
  // What a failed recording has left must not pass for this one.
  const scratch = scope.scratch(`${randomUUID()}${SUFFIXES[kind]}`);
  await scope.page('startRecording', { ...args, kind, path: scratch });
  recordings.set(kind, { scratch, destination: args.filename });
  return NOTHING;
}

/** With `last`, there will be no other chance, so a bad destination sends the recording to the results folder. */
export async function stopRecording(
  scope: BrowserScope,
  kind: RecordingKind,
  { filename: named, last }: { filename?: string; last?: boolean } = {},
): Promise<FileResult> {
  const { recordings } = scope.state;
  const running = recordings.get(kind);
  if (!running) throw new Failure('not-found', `No ${kind} is being recorded. \`browsecli ${kind} start\` begins one.`);
  const place = { destination: named ?? running.destination, kind, suffix: SUFFIXES[kind] };
  const notYet = (error: unknown): Failure => {
    const { code, message } = toErrorData(error);
    const state = running.ending ? 'is not saved yet' : 'is still being recorded';
    return new Failure(code, `${message} The ${kind} ${state}: \`browsecli ${kind} stop FILE\` saves it.`);
  };
  try {
    if (!last) scope.files.prepare(place);
  } catch (error) {
    throw notYet(error);
  }
  // Playwright writes it there first, and has only one try.
  const workFolder = dirname(running.scratch);
  if (!last && !running.ending && isDiskFull(workFolder))
    throw notYet(new Failure('tool-error', `The disk of ${workFolder} is full. Make room there.`));
  running.ending = true;
  const unmerged = await scope.page('stopRecording', { kind }).catch((error: unknown) => {
    const { code, message } = toErrorData(error);
    // The companion goes on writing it, and answers a second call.
    if (!last && (code === 'timeout' || code === 'interrupted')) throw notYet(error);
    recordings.delete(kind);
    throw new Failure(code, `The ${kind} could not be saved: ${message}`);
  });
  recordings.delete(kind);
  for (const zip of running.hasSteps ? (unmerged?.parts ?? [running.scratch]) : [])
    await hideSecretsInSteps(zip, scope.secrets).catch((error: unknown) =>
      scope.notes.push(`The trace's steps may show secrets: ${messageOf(error)}`),
    );
  if (unmerged) {
    const lines = [`The ${kind} could not be made into one file, so each context's is kept. ${unmerged.why}`];
    for (const part of unmerged.parts)
      lines.push(await scope.files.deliver({ kind, suffix: place.suffix }, part).then(({ path }) => path, messageOf));
    throw new Failure('tool-error', lines.join('\n'));
  }
  if (!statSync(running.scratch, { throwIfNoEntry: false })?.size)
    throw new Failure('tool-error', `The ${kind} came out empty.`);
  return scope.files.deliver(place, running.scratch);
}

function stopCommand(kind: RecordingKind, covers?: string): BrowserCommand {
  return command({
    ...recording,
    name: `${kind} stop`,
    covers,
    summary: `Save it as one ${SUFFIXES[kind]}, and print its path`,
    params: { filename },
    run: async (scope, args) => fileOutput(await stopRecording(scope, kind, args)),
  });
}

export const recordings = [
  command({
    ...recording,
    name: 'trace start',
    covers: 'start_tracing',
    summary: "Begin a trace, for Playwright's trace viewer",
    params: { filename },
    run: (scope, args) => startRecording(scope, 'trace', args),
  }),
  stopCommand('trace', 'stop_tracing'),
  command({
    ...recording,
    name: 'video start',
    covers: 'start_video',
    summary: 'Begin a video of the current tab',
    params: {
      filename,
      size: json<{ width: number; height: number }>(
        catalogTool('start_video').inputSchema.properties!.size!,
        "the frames' size (default: the viewport's)",
      ),
      fps: integer('N', 'frames a second', 1),
      cursor: flag('draw the mouse pointer, which slows actions down'),
    },
    run: (scope, args) => startRecording(scope, 'video', args),
  }),
  stopCommand('video', 'stop_video'),
  command({
    ...recording,
    name: 'har start',
    summary: 'Begin to record the network traffic',
    params: { filename },
    run: (scope, args) => startRecording(scope, 'har', args),
  }),
  stopCommand('har'),
];
