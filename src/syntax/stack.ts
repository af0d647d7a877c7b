/** One call in a stack. Lines and columns count from 1. */
export interface StackFrame {
  name: string;
  url: string;
  line: number;
  column: number;
  /** The package or the host that the code is from, if it is not the app's own. */
  library?: string;
}

const LONGEST_LINE = 4000;

/** Reads `at name (url:1:2)`, `at url:1:2` and `name@url:1:2`. */
export function parseFrame(text: string): StackFrame | undefined {
  if (text.length > LONGEST_LINE) return undefined;
  const [, head, line, column] = /^(.*):(\d{1,9}):(\d{1,9})\)?$/.exec(text.trimEnd()) ?? [];
  if (head === undefined) return undefined;
  const [, name = '', url] =
    /^\s+at (.*?) \((.*)$/.exec(head) ??
    /^\s+at ()(?:async )?(.*)$/.exec(head) ??
    /^([^\s@]*)@(\w+:\/\/.*)$/.exec(head) ??
    [];
  return url ? { name, url, line: Number(line), column: Number(column) } : undefined;
}

export function framesIn(text: string): StackFrame[] {
  return text.split('\n').flatMap((line) => parseFrame(line) ?? []);
}

export function withoutFrames(text: string): string {
  return text
    .split('\n')
    .filter((line) => !parseFrame(line))
    .join('\n');
}

export function placeOf({ url, line, column }: StackFrame): string {
  return `${url}:${line}:${column}`;
}

export function formatFrame(frame: StackFrame): string {
  return frame.name ? `${frame.name} (${placeOf(frame)})` : placeOf(frame);
}

/** The package that a source or a script belongs to, as its path tells. */
export function packageOf(url: string): string | undefined {
  const path = url.split(/[?#]/)[0]!;
  const inFolder = /^(?:.*\/)?(?:node_modules|bower_components|vendor)\/(?:\.[^/]+\/deps\/)?((?:@[^/]+\/)?[^/]+)/;
  return inFolder.exec(path)?.[1];
}

/** A line for each frame. Where the app has frames of its own, each run of the others is one line. */
export function stackLines(frames: StackFrame[]): string[] {
  const folds = frames.some(({ library }) => !library);
  const runs: StackFrame[][] = [];
  for (const frame of frames) {
    if (folds && frame.library && runs.at(-1)?.[0]!.library) runs.at(-1)!.push(frame);
    else runs.push([frame]);
  }
  return runs.map((run) => {
    if (!folds || !run[0]!.library) return `at ${formatFrame(run[0]!)}`;
    const names = [...new Set(run.map(({ library }) => library))].join(', ');
    return `… ${run.length} frame${run.length > 1 ? 's' : ''} in ${names}`;
  });
}
