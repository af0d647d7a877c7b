import { EXIT_CODES } from '../system/errors';
import { escapeControls, type Outcome } from './outcome';

export interface Terminal {
  stdout: boolean;
  colour: boolean;
}

export interface Style {
  json: boolean;
  quiet: boolean;
}

export interface Printed {
  stdout: string;
  /** Holds stdout instead, when that is large. The reader deletes it. */
  stdoutFile?: string;
  stderr: string;
  exitCode: number;
}

const COLOURS = { red: 31, green: 32, yellow: 33, dim: 2 };

export function paint(text: string, colour: keyof typeof COLOURS, terminal: Terminal): string {
  return terminal.colour ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

/** The one place where an outcome becomes bytes and an exit code. */
export function render(outcome: Outcome, style: Style, terminal: Terminal): Printed {
  const exitCode = outcome.ok ? 0 : EXIT_CODES[outcome.error.code];
  const notes = style.quiet ? [] : outcome.notes;
  if (style.json) {
    const body = outcome.ok
      ? { ok: true, result: outcome.result ?? null, notes }
      : { ok: false, error: outcome.error, result: outcome.result, notes: notes.length > 0 ? notes : undefined };
    return { stdout: `${JSON.stringify(body)}\n`, stderr: '', exitCode };
  }
  const lines = notes.map((note) => `${paint('note:', 'dim', terminal)} ${indented(note)}\n`);
  if (!outcome.ok) lines.push(`${paint('error:', 'red', terminal)} ${indented(outcome.error.message)}\n`);
  const stdout = outcome.text === undefined ? '' : `${outcome.text}\n`;
  return { stdout: terminal.stdout ? escapeControls(stdout) : stdout, stderr: lines.join(''), exitCode };
}

function indented(text: string): string {
  return escapeControls(text).replaceAll('\n', '\n  ');
}
