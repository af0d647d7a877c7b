import { stripVTControlCharacters } from 'node:util';
import { hideInLog } from '../../artifacts/log-secrets';
import type { Caller, TypedCommand } from '../../protocol/messages';
import { escapeControls, type Outcome } from '../../protocol/outcome';
import { formatDuration, parseDuration } from '../../system/duration';
import { ignore, type ErrorData } from '../../system/errors';
import { runProgram, type ProgramRun } from '../../system/run-program';
import { formatBytes } from '../../system/text-file';

const DEFAULT_TIMEOUT_MS = 60_000;
/** With every byte escaped, it still fits in a request to the daemon. */
const MOST_BYTES = 1024 * 1024;
const SHOWN_LINES = 30;

type Request = Partial<Caller> & TypedCommand;

/**
 * Carries out a flow's `spawn` line in this process. What the program printed then goes through the daemon, which alone
 * knows what is secret in it.
 */
export async function spawnStep(
  request: Request,
  send: (request: Request) => Promise<Outcome>,
  signal: AbortSignal,
): Promise<Outcome> {
  const { cwd = process.cwd(), label, secrets, capture, timeoutMs = DEFAULT_TIMEOUT_MS } = request;
  const echo = { command: ':echo', args: {}, cwd, label, secrets };
  if (request.fault) return send({ ...echo, fault: request.fault });
  // The program may look at what the last action has saved.
  const waited = await send({ command: ':finish', args: {}, cwd }).catch(ignore);
  const { program, args = [] } = request.args as { program: string; args?: string[] };
  const limitMs = timeoutMs || parseDuration('500h');
  const ran = await runProgram({ program, args, cwd }, { timeoutMs: limitMs, mostBytes: MOST_BYTES, signal });
  const fault = faultOf(ran, program, cwd, limitMs);
  const text = ran.stdout.replace(/(\r?\n)+$/, '');
  const outcome = await send({ ...echo, args: { text }, capture, fault }).catch((): Outcome => {
    signal.throwIfAborted();
    // The program has run all the same, and the lines that clean up after a crash must go on.
    const notes = ['The session has ended, so what the program printed is not shown: it may hold a secret.'];
    if (fault) return { ok: false, error: { ...fault, message: fault.message.split('\n')[0]! }, notes };
    return { ok: true, result: undefined, notes, captured: capture === 'json' ? JSON.stringify(text) : text };
  });
  // The program may have credentials of its own, as from a dotenv file.
  if (!outcome.ok) outcome.error.message = hideInLog(outcome.error.message);
  // An empty result is no empty line.
  if (text === '') delete outcome.text;
  return { ...outcome, notes: [...(waited?.notes ?? []), ...outcome.notes] };
}

function faultOf(ran: ProgramRun, program: string, cwd: string, limitMs: number): ErrorData | undefined {
  const { end } = ran;
  const failure = (what: string): ErrorData => ({ code: 'tool-error', message: `${program} ${what}` });
  switch (end.type) {
    case 'exited':
      if (end.code === 0) return undefined;
      return failure(
        `${end.signal ? `was ended by ${end.signal}` : `ended with exit code ${end.code}`}.${saidBy(ran)}`,
      );
    case 'not-started':
      return failure(whyNotStarted(end.code, program, cwd));
    case 'timed-out':
      return {
        code: 'timeout',
        message: `${program} did not end within ${formatDuration(limitMs)}, so it was stopped. Allow more time with --timeout.${saidBy(ran)}`,
      };
    case 'too-much-output':
      return failure(
        `printed more than the limit of ${formatBytes(MOST_BYTES)}. Have it write to a file or to stderr.`,
      );
    case 'keeper-lost':
      return failure('was stopped, as the process that looks after it was ended.');
  }
}

function whyNotStarted(code: string | undefined, program: string, cwd: string): string {
  if (code === 'EACCES') return 'may not be run. Make it executable, or name its interpreter first.';
  if (code !== 'ENOENT') return `could not be started (${code}).`;
  if (/\s/.test(program)) return 'was not found. There is no shell, so write each argument as a word of its own.';
  if (/[/\\]/.test(program)) return `was not found from ${cwd}, or the interpreter in its first line was not.`;
  return `was not found on the PATH. For a file beside the flow, write ./${program}.`;
}

/** Some programs tell of their failure on stdout. */
function saidBy({ stdout, stderr }: ProgramRun): string {
  const [name, text] = stderr.trim() ? ['stderr', stderr] : ['stdout', stdout];
  const lines = stripVTControlCharacters(text)
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  if (lines.length === 0) return ' It printed nothing.';
  const heading = lines.length > SHOWN_LINES ? `The end of its ${name}` : `Its ${name}`;
  return `\n${heading}:\n${escapeControls(lines.slice(-SHOWN_LINES).join('\n')).replace(/^/gm, '  ')}`;
}
