import type { Tracker } from './tracker';

const MOST_KEPT = 20;

export interface Thrown {
  message: string;
  url: string;
}

/** The document's latest uncaught errors, each with its script. Some reach Playwright with no place at all. */
export function watchThrown(tracker: Tracker): () => Thrown[] {
  let thrown: Thrown[] = [];
  tracker.listen(window, 'error', (event) => {
    const { message, filename } = event as ErrorEvent;
    if (filename) thrown = [...thrown.slice(1 - MOST_KEPT), { message, url: filename }];
  });
  return () => thrown;
}
