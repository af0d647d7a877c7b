import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Secrets } from '../../../artifacts/secrets';
import type { RecordingKind } from '../../../companion/session/session';
import type { RecordingArgs } from '../../../companion/features/recordings/recordings';
import { isDiskFull } from '../../../system/disk-space';
import { Failure, ignore, messageOf, toErrorData } from '../../../system/errors';
import { fileOutput, NOTHING, type FileResult, type Output } from '../../../protocol/outcome';
import { catalogTool } from '../../../config/catalog';
import { flag, integer, json, optional, path } from '../../../commands/params';
import type { BrowserScope } from '../../command-support/scope';
import { command, type BrowserCommand } from '../../command-support/define';

const SUFFIXES = { trace: '.zip', video: '.webm', har: '.har' };

const recording = { group: 'Files and recordings', need: 'ignores' } as const;
const filename = optional(path('FILE', 'where to save it (default: a temp file)'));
const keepSecrets = flag('leave passwords, cookies and tokens in it');

export async function startRecording(
  scope: BrowserScope,
  kind: RecordingKind,
  args: Partial<RecordingArgs> & { filename?: string; keepSecrets?: boolean },
): Promise<Output> {
  const { recordings } = scope.state;
  if (recordings.has(kind))
    throw new Failure('tool-error', `A ${kind} is being recorded already. \`browsecli ${kind} stop\` ends it.`);
  const rival = [...recordings].find(([, each]) => args.filename !== undefined && each.destination === args.filename);
  if (rival)
    throw new Failure(
      'usage',
      `The ${rival[0]} that is being recorded will be saved as ${args.filename}. Choose another name.`,
    );
  if (kind === 'video') scope.prepareVideo();
  // What a failed recording has left must not pass for this one.
  const scratch = scope.scratch(`${randomUUID()}${SUFFIXES[kind]}`);
  await scope.page('startRecording', { ...args, kind, path: scratch });
  recordings.set(kind, { scratch, destination: args.filename, keepSecrets: args.keepSecrets });
  return NOTHING;
}

interface StopOptions {
  filename?: string;
  last?: boolean;
  keepSecrets?: boolean;
  /** One that lacks a context is saved all the same, and then this fails. */
  mustBeWhole?: boolean;
}

/** With `last`, there will be no other chance, so a bad destination sends the recording to the results folder. */
export async function stopRecording(
  scope: BrowserScope,
  kind: RecordingKind,
  { filename: named, last, keepSecrets, mustBeWhole }: StopOptions = {},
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
  const { parts, isWhole } = await scope.page('stopRecording', { kind }).catch((error: unknown) => {
    const { code, message } = toErrorData(error);
    // The companion goes on writing it, and answers a second call.
    if (!last && (code === 'timeout' || code === 'interrupted')) throw notYet(error);
    recordings.delete(kind);
    throw new Failure(code, `The ${kind} could not be saved: ${message}`);
  });
  recordings.delete(kind);
  const secrets = (keepSecrets ?? running.keepSecrets) ? undefined : scope.secrets;
  if (secrets && kind !== 'video' && !running.onlyForFailure)
    await scope.page('heldCredentials').then((held) => secrets.overhear(held), ignore);
  if (parts.some((part) => !statSync(part, { throwIfNoEntry: false })?.size))
    throw new Failure('tool-error', `The ${kind} came out empty.`);
  const suffix = kind === 'har' && /\.zip$/i.test(place.destination ?? '') ? '.zip' : place.suffix;
  const file = await scope.files.deliver(
    { ...place, suffix },
    await finish(kind, parts, scope.scratch(`${randomUUID()}${suffix}`), secrets),
  );
  if (isWhole) return file;
  const lack = `The ${kind} was saved as ${file.path}, but lacks a context that was closed while it ran.`;
  if (mustBeWhole) throw new Failure('tool-error', `${lack} Stop it before a context closes.`);
  scope.notes.push(lack);
  return file;
}

/** Makes one file of the contexts' own, with the secrets hidden. If that fails, nothing is handed out. */
async function finish(kind: RecordingKind, parts: string[], whole: string, secrets?: Secrets): Promise<string> {
  if (kind === 'video' || (kind === 'trace' && !secrets && parts.length === 1)) return parts[0]!;
  const write =
    kind === 'har'
      ? (await import('../../../artifacts/har-files')).writeHar
      : (await import('../../../artifacts/trace-files')).writeTrace;
  try {
    await write(parts, whole, secrets);
  } catch (error) {
    await rm(whole, { force: true });
    const kept = `Until the session ends it is ${parts.join(' and ')}, with its secrets.`;
    throw new Failure('tool-error', `The ${kind} could not be saved: ${messageOf(error)}. ${kept}`);
  }
  await Promise.all(parts.map((part) => rm(part)));
  return whole;
}

function stopCommand(kind: RecordingKind, covers?: string): BrowserCommand {
  return command({
    ...recording,
    name: `${kind} stop`,
    covers,
    summary: `Save it as one ${SUFFIXES[kind]}, and print its path`,
    details: kind === 'har' ? 'A FILE that ends in .zip becomes a zip, which `route --har` replays too.' : undefined,
    params: { filename, ...(kind !== 'video' && { keepSecrets }) },
    run: async (scope, args) => fileOutput(await stopRecording(scope, kind, { ...args, mustBeWhole: true })),
  });
}

export const recordings = [
  command({
    ...recording,
    name: 'trace start',
    covers: 'start_tracing',
    summary: "Begin a trace, for Playwright's trace viewer",
    params: { filename, keepSecrets },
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
    params: { filename, keepSecrets },
    run: (scope, args) => startRecording(scope, 'har', args),
  }),
  stopCommand('har'),
];
