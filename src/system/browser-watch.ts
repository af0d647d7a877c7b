import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';

/** Time for Playwright to tell of the death itself. Of a browser that failed, it knows the cause, such as the sandbox. */
const GRACE_MS = { killed: 500, failed: 5000 };
const CONTROL_FLAG = /^--?(remote-debugging-(pipe|port)|juggler-pipe|inspector-pipe)/;

/** Ends this process when the first browser that it started dies. At some moments of a launch, Playwright would wait for ever. */
export function leaveWithTheBrowser(): void {
  const children: ChildProcess[] = [];
  const isBrowser = (child: ChildProcess): boolean => child.spawnargs?.some((word) => CONTROL_FLAG.test(word));
  subscribe('child_process', (message) => {
    const { process: child } = message as { process: ChildProcess };
    if (children.some(isBrowser)) return;
    children.push(child);
    child.once('exit', (code, signal) => {
      if (code === 0 || !isBrowser(child)) return;
      console.error(`The browser ended with ${signal ?? `exit code ${code}`}.`);
      const fate = signal === 'SIGKILL' || signal === 'SIGTERM' ? 'killed' : 'failed';
      setTimeout(() => process.exit(1), GRACE_MS[fate]).unref();
    });
  });
}
