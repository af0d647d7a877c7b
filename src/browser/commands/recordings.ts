import { statSync } from 'node:fs';
import type { RecordingKind } from '../../companion/state/session';
import type { RecordingArgs } from '../../companion/ops/recordings';
import { Failure } from '../../system/errors';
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
  const scratch = scope.scratch(`recording${SUFFIXES[kind]}`);
  await scope.page('startRecording', { ...args, kind, path: scratch });
  recordings.set(kind, { scratch, destination: args.filename });
  return NOTHING;
}

export async function stopRecording(scope: BrowserScope, kind: RecordingKind, named?: string): Promise<FileResult> {
  const running = scope.state.recordings.get(kind);
  if (!running) throw new Failure('not-found', `No ${kind} is being recorded. \`browsecli ${kind} start\` begins one.`);
  const place = { destination: named ?? running.destination, kind, suffix: SUFFIXES[kind] };
  // A bad destination must not cost the recording.
  scope.files.prepare(place);
  scope.state.recordings.delete(kind);
  await scope.page('stopRecording', { kind });
  if (!statSync(running.scratch, { throwIfNoEntry: false })?.size)
    throw new Failure('tool-error', `The ${kind} came out empty.`);
  return scope.files.adopt(place, running.scratch);
}

function stopCommand(kind: RecordingKind, covers?: string): BrowserCommand {
  return command({
    ...recording,
    name: `${kind} stop`,
    covers,
    summary: `Save it as one ${SUFFIXES[kind]}, and print its path`,
    params: { filename },
    run: async (scope, args) => fileOutput(await stopRecording(scope, kind, args.filename)),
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
