/** One call in a stack. Lines and columns count from 1. */
export interface StackFrame {
  name: string;
  url: string;
  line: number;
  column: number;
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
