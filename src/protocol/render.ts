import { EXIT_CODES } from '../system/errors';
import { escapeControls, forLog, type Outcome } from './outcome';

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
    const { effects, settled } = outcome;
    const body = outcome.ok
      ? { ok: true, result: outcome.result ?? null, notes, effects, settled }
      : {
          ok: false,
          error: outcome.error,
          result: outcome.result,
          notes: notes.length > 0 ? notes : undefined,
          effects,
        };
    // The same data, spelled so that no CI runner finds a command in it.
    const json = JSON.stringify(body).replace(/#(?=#[a-z]{0,12}\[)/gi, '\\u0023');
    return { stdout: `${json}\n`, stderr: '', exitCode };
  }
  const lines = notes.map((note) => `${paint('note:', 'dim', terminal)} ${indented(note)}\n`);
  if (!outcome.ok) lines.push(`${paint('error:', 'red', terminal)} ${indented(outcome.error.message)}\n`);
  const stdout = outcome.text === undefined ? '' : `${outcome.text}\n`;
  const shown = !outcome.ok ? forLog(stdout) : terminal.stdout ? escapeControls(stdout) : stdout;
  return { stdout: shown, stderr: lines.join(''), exitCode };
}

function indented(text: string): string {
  return forLog(text).replaceAll('\n', '\n  ');
}
