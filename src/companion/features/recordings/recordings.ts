import type { BrowserContext } from 'playwright-core';
import type { ShownPage } from '../../../artifacts/trace-frames';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { traceIdOf } from '../../playwright/trace-id';
import type { Recording, RecordingKind, Session } from '../../session/session';
import type { Task } from '../../session/task';
import { letPageRun } from '../../waiting/page-turn';

export interface RecordingArgs {
  kind: RecordingKind;
  /** Where a video will be. The parts of a trace or a HAR lie beside it. */
  path: string;
  size?: { width: number; height: number };
  fps?: number;
  cursor?: boolean;
}

/** Playwright records each context into a file of its own. The daemon joins them, as it hides their secrets. */
interface ContextRecorder {
  start(context: BrowserContext, part: string): Promise<unknown>;
  stop(context: BrowserContext, part: string): Promise<void>;
}

/** The flow's line that is running, with the contexts in whose trace it has an open group. */
let step: { name: string; contexts: BrowserContext[] } | undefined;

/** The tabs that were current between the steps of the latest trace, which itself does not say. */
let shown: ShownPage[] = [];

export function tracedTabs(): Verdict<ShownPage[]> {
  return happened(shown);
}

async function joinStep(context: BrowserContext): Promise<void> {
  step?.contexts.push(context);
  if (step) await context.tracing.group(step.name).catch(ignore);
}

/**
 * Ends the trace's last step and, given a name, begins the next. The viewer shows all contexts in one list, so only the
 * current one and those that the step opens get the group: each line then appears once.
 */
export async function nameTraceStep(
  task: Task,
  { name, forReport }: { name?: string; forReport?: boolean },
): Promise<Verdict> {
  const trace = task.session.recordings.get('trace');
  if (trace) trace.forReport = forReport;
  if (shown.at(-1)?.[1] !== traceIdOf(task.page)) shown.push([Date.now(), traceIdOf(task.page)]);
  const ended = step?.contexts.map(({ tracing }) => tracing.groupEnd().catch(ignore)) ?? [];
  step = name === undefined ? undefined : { name, contexts: [] };
  await task.limit(Promise.all([...ended, joinStep(task.page.context())]));
  return happened();
}

const RECORDERS: Record<'trace' | 'har', ContextRecorder> = {
  trace: {
    start: (context) => context.tracing.start({ screenshots: true, snapshots: true }).then(() => joinStep(context)),
    stop: ({ tracing }, path) => tracing.stop({ path }),
  },
  har: {
    start: ({ tracing }, part) => tracing.startHar(part),
    stop: ({ tracing }) => tracing.stopHar(),
  },
};

/** A stop that timed out or was interrupted goes on, and the next call picks it up. */
const endings = new Map<RecordingKind, Promise<string[]>>();

/** The files of recordings that lack a context, which was closed while they ran. */
const incomplete = new WeakSet<string[]>();

export async function startRecording(task: Task, args: RecordingArgs): Promise<Verdict> {
  const { kind, path } = args;
  endings.delete(kind);
  if (kind === 'trace') [step, shown] = [undefined, []];
  const starting = kind === 'video' ? recordTab(task, args) : recordContexts(task.session, kind, path);
  task.session.recordings.set(kind, await task.limit(starting));
  return happened();
}

async function recordContexts(session: Session, kind: 'trace' | 'har', path: string): Promise<Recording> {
  const recorder = RECORDERS[kind];
  const parts = new Map<BrowserContext, string>();
  const include = async (context: BrowserContext): Promise<void> => {
    const part = `${path}.${parts.size}.${kind}`;
    parts.set(context, part);
    await recorder.start(context, part);
  };
  await Promise.all([...session.contexts].map(include));
  return {
    include,
    async stop() {
      const open = [...parts].filter(([context]) => !context.isClosed());
      await Promise.all(open.map(([context, part]) => recorder.stop(context, part)));
      const files = open.map(([, part]) => part);
      if (files.length === 0) throw new Failure('tool-error', `The ${kind} was lost when its context closed.`);
      if (open.length < parts.size) incomplete.add(files);
      return files;
    },
  };
}

async function recordTab({ page }: Task, { path, size, fps, cursor }: RecordingArgs): Promise<Recording> {
  await page.screencast.start({ path, fps, size: size ?? page.viewportSize() ?? undefined });
  if (cursor) await page.screencast.showActions({ cursor: 'pointer', style: { title: 'display: none' } });
  return { stop: () => page.screencast.stop().then(() => [path]) };
}

export async function stopRecording(
  task: Task,
  { kind }: { kind: RecordingKind },
): Promise<Verdict<{ parts: string[]; isWhole: boolean }>> {
  const recording = task.session.recordings.get(kind);
  if (recording) {
    if (kind === 'video' && !task.tab.dialog) await letPageRun(task, task.tab, 'frame');
    task.session.recordings.delete(kind);
    endings.set(kind, recording.stop());
  }
  const ending = endings.get(kind);
  if (!ending) throw new Failure('not-found', `No ${kind} is being recorded.`);
  const parts = await task.limit(ending);
  return happened({ parts, isWhole: !incomplete.has(parts) });
}
