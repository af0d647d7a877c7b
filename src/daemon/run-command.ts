import { writeFile } from 'node:fs/promises';
import { urlPasswords } from '../artifacts/secret-names';
import type { Secrets } from '../artifacts/secrets';
import type { CommandScope } from '../commands/scope';
import { scanArguments } from '../protocol/scan-arguments';
import type { Reply, RunCommand } from '../protocol/messages';
import { failed, type Outcome } from '../protocol/outcome';
import { render, type Printed, type Style } from '../protocol/render';
import { Failure } from '../system/errors';
import { unlessAborted } from '../system/time';
import type { Backend, Host } from './backend';
import type { Queue } from './queue';

const LARGEST_INLINE = 64 * 1024;
const DEFAULT_PATIENCE_MS = 60_000;
const LEAST_PATIENCE_MS = 1000;

export interface Runner {
  host: Host;
  backend: Backend;
  queue: Queue;
  started: Promise<unknown>;
}

/** The one function that runs a command, for the program, the shell function, flows and `mcp` alike. */
export async function runCommand(
  runner: Runner,
  request: RunCommand,
  signal: AbortSignal,
  progress: (text: string) => void,
): Promise<Reply> {
  const { host, backend, queue } = runner;
  const notes: string[] = [];
  const report: CommandScope['report'] = { wanted: false };
  const began = performance.now();
  let [name, style]: [string, Style] = ['(unparsed)', scanArguments('command' in request ? [] : request.argv)];
  let outcome: Outcome;
  try {
    await unlessAborted(signal, runner.started);
    learnSecrets(request, host.secrets);
    if ('command' in request && request.fault) throw Failure.from(request.fault);
    const command = await backend.prepare(request, signal);
    if ('type' in command) return command;
    [name, style] = [command.name, command.globals];
    const { timeoutMs } = command.globals;
    report.wanted = style.json || ('command' in request && request.wantsEffects === true);
    const scope = {
      invocation: request,
      signal,
      timeoutMs,
      notes,
      report,
      secrets: host.secrets,
      files: backend.files,
      progress,
    };
    const patienceMs = Math.max(timeoutMs ?? DEFAULT_PATIENCE_MS, LEAST_PATIENCE_MS);
    outcome = { ok: true, ...(await queue.run(() => command.run(scope), signal, patienceMs)), notes };
  } catch (error) {
    outcome = failed(signal.reason ?? error, notes);
  }
  outcome.effects = report.effects;
  outcome.settled = report.settled;
  // Arguments stay out of the log: any of them may be a secret that is not known to be one yet.
  host.log(`${name}: ${outcome.ok ? 'ok' : outcome.error.code} in ${Math.round(performance.now() - began)}ms`);
  const captured =
    request.capture && (request.capture === 'json' ? JSON.stringify(outcome.result ?? null) : outcome.text);
  const safe = withoutSecrets({ ...outcome, label: request.label, captured }, host.secrets);
  if (request.wantsSecrets) safe.secrets = host.secrets.known();
  const printed = print(safe, request, style);
  if (printed.stdout.length <= LARGEST_INLINE) return { type: 'printed', ...printed };
  const stdoutFile = backend.files.tempName('stdout');
  await writeFile(stdoutFile, printed.stdout, { mode: 0o600 });
  return { type: 'printed', ...printed, stdout: '', stdoutFile };
}

/** Comes before the command is read, as the message about a bad argument may quote it. */
function learnSecrets(request: RunCommand, secrets: Secrets): void {
  const words = [request.baseUrl, 'command' in request ? Object.values(request.args ?? {}) : request.argv].flat(2);
  secrets.addAll(request.secrets?.given ?? []);
  secrets.addAll(words.flatMap((word) => (typeof word === 'string' ? urlPasswords(word) : [])));
  secrets.overhear(request.secrets?.assigned ?? []);
}

function withoutSecrets(outcome: Outcome, secrets: Secrets): Outcome {
  const { result, text, notes, label } = outcome;
  const safe = { ...outcome, ...secrets.redactDeep({ notes, label, ...(!outcome.verbatim && { result, text }) }) };
  if (safe.text !== text?.toWellFormed() && outcome.captured === undefined)
    safe.notes.push('A secret in the output is hidden.');
  return safe.ok
    ? safe
    : { ...safe, error: { ...secrets.redactDeep(safe.error), code: safe.error.code, images: safe.error.images } };
}

function print(outcome: Outcome, { terminal }: RunCommand, style: Style): Printed {
  return terminal ? render(outcome, style, terminal) : { stdout: JSON.stringify(outcome), stderr: '', exitCode: 0 };
}
