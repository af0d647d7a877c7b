import type { Browser } from 'playwright-core';
import { refusal } from '../../protocol/abilities';
import type { Failure } from '../../system/errors';
import { watchWorkers } from '../playwright/bidi-workers';

const LONGEST_URL = 200;

/** The time that a command speaks of: from now on, since the last action, since errors were cleared, or all of it. */
export type Span = 'now' | 'action' | 'clear' | 'ever';

interface WorkerHost {
  journal: { unseenWorkers: UnseenWorkers };
  routes: unknown[];
  emulation: { offline?: boolean };
  origins: { policy: { hasHeaders: boolean }; reportFault(fault: Failure): void };
  note(text: string): void;
}

function workerRefusal(url: string, asked: string): Failure {
  return refusal('firefox', 'worker-requests', `${asked} beside the worker ${url.slice(0, LONGEST_URL)}`);
}

/** The workers whose requests the browser neither tells of nor lets anyone hold. Only Firefox has such. */
export class UnseenWorkers {
  private readonly running = new Map<string, string>();
  /** For each span, one that has ended within it. */
  private readonly ended = new Map<Span, string>();

  add(id: string, url: string): void {
    this.running.set(id, url);
  }

  end(id: string): void {
    const url = this.running.get(id);
    this.running.delete(id);
    if (url) for (const span of ['action', 'clear', 'ever'] as const) this.ended.set(span, url);
  }

  begin(span: Span): void {
    this.ended.delete(span);
  }

  /** Gives the error for what cannot be promised if one of them ran in that span. */
  refusal(span: Span, asked: string): Failure | undefined {
    const [url = this.ended.get(span)] = this.running.values();
    return url === undefined ? undefined : workerRefusal(url, asked);
  }

  refuse(span: Span, asked: string): void {
    const failure = this.refusal(span, asked);
    if (failure) throw failure;
  }
}

/** One that starts would go round what has been asked for already, so a command fails with that. */
export function watchUnseenWorkers(session: WorkerHost, browser: Browser): void {
  const start = (id: string, url: string): void => {
    session.journal.unseenWorkers.add(id, url);
    const evaded = [
      session.routes.length > 0 && '`route`',
      session.emulation.offline && '`network-state-set offline`',
      session.origins.policy.hasHeaders && '--header',
    ].find((asked) => typeof asked === 'string');
    if (evaded) session.origins.reportFault(workerRefusal(url, evaded));
    else session.note(`Firefox does not tell of the requests and errors of the worker ${url.slice(0, LONGEST_URL)}.`);
  };
  watchWorkers(browser, start, (id) => session.journal.unseenWorkers.end(id));
}
