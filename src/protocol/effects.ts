export interface RequestInfo {
  index: number;
  method: string;
  url: string;
  type: string;
  status: number | null;
  failure: string | null;
  durationMs: number | null;
}

const STATIC_TYPES = ['image', 'font', 'stylesheet', 'script', 'media', 'manifest', 'texttrack', 'other'];

export function hasFailed({ failure, status }: RequestInfo): boolean {
  return failure !== null || (status ?? 0) >= 400;
}

/** Whether the page gave the request up, as it does on leaving. */
export function wasCancelled(failure: string | null): boolean {
  return /ABORTED|cancelled/.test(failure ?? '');
}

/** An image, a script or the like, with nothing wrong. Lists leave these out. */
export function isRoutine(request: RequestInfo): boolean {
  return STATIC_TYPES.includes(request.type) && !hasFailed(request);
}

export interface EffectLists {
  requests: RequestInfo[];
  errors: { type: string; text: string; url: string; line: number }[];
  /** A tab that has closed again has no index. */
  tabs: { index: number | null; url: string }[];
  downloads: { url: string; name: string; path?: string }[];
  dialogs: { type: string; message: string; open: boolean }[];
}

/** What an action set off. */
export interface Effects extends EffectLists {
  url: string;
  /** How many entries each list that was cut has lost. */
  omitted?: Partial<Record<keyof EffectLists, number>>;
  /** With `--diff`: the lines that it prints, or null if there could be no snapshot. */
  diff?: string | null;
}
