import { createReadStream, fstatSync, rmSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { ignore, interrupted, outputLost, systemCode } from '../../system/errors';
import { failed } from '../../protocol/outcome';
import { render, type Printed, type Terminal } from '../../protocol/render';

export function terminal(): Terminal {
  return { stdout: isatty(1), colour: isatty(2) && !process.env.NO_COLOR && process.env.TERM !== 'dumb' };
}

/** Aborts on Ctrl-C. A second one ends the process at once, unless a command listens for it too. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  process.on('SIGINT', () => {
    if (!controller.signal.aborted) controller.abort(interrupted());
    else if (process.listenerCount('SIGINT') === 1) process.exit(130);
  });
  return controller.signal;
}

/** Gives the exit code, which is not 0 if the result went nowhere, as on a full disk. */
export async function print(printed: Printed): Promise<number> {
  await write(2, printed.stderr).catch(ignore);
  try {
    await printResult(printed);
    return printed.exitCode;
  } catch {
    const { stderr, exitCode } = render(failed(outputLost()), { json: false, quiet: false }, terminal());
    await write(2, stderr).catch(ignore);
    return exitCode;
  }
}

async function printResult({ stdout, stdoutFile }: Printed): Promise<void> {
  if (!stdoutFile) return void (await write(1, stdout));
  try {
    for await (const chunk of createReadStream(stdoutFile, { highWaterMark: 1 << 20 })) {
      if (!(await write(1, chunk as Buffer))) break;
    }
  } finally {
    rmSync(stdoutFile, { force: true });
  }
}

/** Gives false when the reader has left, as `head` does. Plain writes save the milliseconds that a stream costs. */
export async function write(fd: 1 | 2, data: string | Buffer): Promise<boolean> {
  let rest = Buffer.from(data);
  if (process.platform === 'win32' && isatty(fd))
    return (fd === 1 ? process.stdout : process.stderr).write(rest) || true;
  while (rest.length > 0) {
    try {
      rest = rest.subarray(writeSync(fd, rest));
    } catch (error) {
      if (systemCode(error) === 'EPIPE') return false;
      // A terminal that was closed must not keep the clean-up from running.
      if (systemCode(error) === 'EIO' && fstatSync(fd).isCharacterDevice()) return false;
      if (systemCode(error) !== 'EAGAIN') throw error;
      await new Promise((resume) => setTimeout(resume, 2));
    }
  }
  return true;
}
