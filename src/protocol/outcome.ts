import { Failure, toErrorData, type ErrorData } from '../system/errors';
import type { Effects } from './effects';

export interface FileResult {
  path: string;
  bytes: number;
  width?: number;
  height?: number;
}

/** What a command gives: `result` for `--json`, `text` for stdout. */
export interface Output {
  result: unknown;
  text?: string;
  /** The files that make up the result. */
  files?: FileResult[];
  /** Set when redaction could only do harm: the text is our own paths, or has been through it already. */
  verbatim?: boolean;
  /** Of an action with `--json`. Secrets are hidden in it already. */
  effects?: Effects;
  /** Set when the page was shown while the last action's own work was still open. */
  settled?: false;
}

export type Outcome = {
  notes: string[];
  label?: string;
  captured?: string;
  secrets?: [name: string, value: string][];
} & (({ ok: true } & Output) | ({ ok: false; error: ErrorData } & Partial<Output>));

export const NOTHING: Output = { result: null };

/** A string bare, anything else as JSON. */
export function valueOutput(value: unknown): Output {
  if (value === undefined) return NOTHING;
  return { result: value, text: typeof value === 'string' ? value : JSON.stringify(value) };
}

export function filesOutput(files: FileResult[], result: unknown = files): Output {
  return { result, text: joinLines(files.map((file) => file.path)), files, verbatim: true };
}

export function fileOutput(file: FileResult): Output {
  return filesOutput([file], file);
}

export function listOutput<Item>(items: Item[], line: (item: Item) => string): Output {
  return { result: items, text: joinLines(items.map((item) => oneLine(line(item)))) };
}

export function joinLines(lines: string[]): string | undefined {
  return lines.length > 0 ? lines.join('\n') : undefined;
}

/** Keeps an entry on its line, so that a page cannot forge another entry. */
export function oneLine(text: string): string {
  return escapeControls(text).replaceAll('\n', '\\n');
}

/** Shows the characters that would drive a terminal, other than tab and newline, as escapes. */
export function escapeControls(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/**
 * For text that goes to a log. A CI runner obeys `::command` at the start of a line, and `##[command]`, `##vso[…]` or
 * `##teamcity[…]` anywhere in it; a backslash spoils each.
 */
export function forLog(text: string): string {
  return escapeControls(text)
    .replace(/((?:^|\n)(?:[^\S\n]|\p{Cf})*)(?=:\p{Cf}*:)/gu, '$1\\')
    .replace(/(##[a-z]{0,12})\[/gi, '$1\\[');
}

export function failed(error: unknown, notes: string[] = []): Outcome {
  return { ok: false, error: toErrorData(error), notes };
}

export function unwrap(outcome: Outcome): Output {
  if (!outcome.ok) throw Failure.from(outcome.error);
  return outcome;
}
