import { rename } from 'node:fs/promises';
import { Failure } from '../../system/errors';
import { letPageRun } from '../waiting/settle';
import type { RecordingKind } from '../state/session';
import type { Task } from '../state/task';

export interface RecordingArgs {
  kind: RecordingKind;
  /** Where the finished recording will be. */
  path: string;
  size?: { width: number; height: number };
  fps?: number;
  cursor?: boolean;
}

export async function startRecording(task: Task, args: RecordingArgs): Promise<void> {
  task.session.recordings.set(args.kind, await task.limit(begin(task, args)));
}

async function begin(task: Task, { kind, path, size, fps, cursor }: RecordingArgs): Promise<() => Promise<void>> {
  const { page } = task;
  const { tracing } = page.context();
  if (kind === 'trace') {
    await tracing.start({ screenshots: true, snapshots: true });
    return () => tracing.stop({ path });
  }
  if (kind === 'har') {
    await tracing.startHar(`${path}.har`);
    return () => tracing.stopHar().then(() => rename(`${path}.har`, path));
  }
  await page.screencast.start({ path, fps, size: size ?? page.viewportSize() ?? undefined });
  if (cursor) await page.screencast.showActions({ cursor: 'pointer', style: { title: 'display: none' } });
  return () => page.screencast.stop();
}

export async function stopRecording(task: Task, { kind }: { kind: RecordingKind }): Promise<void> {
  const stop = task.session.recordings.get(kind);
  if (!stop) throw new Failure('not-found', `No ${kind} is being recorded.`);
  task.session.recordings.delete(kind);
  if (kind === 'video' && !task.tab.dialog) await letPageRun(task, task.tab, 'frame');
  await task.limit(stop());
}
