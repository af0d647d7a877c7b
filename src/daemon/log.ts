import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { oneLine } from '../protocol/outcome';

const LARGEST_LOG = 1024 * 1024;
const LONGEST_LINE = 4000;

/** When the log is full, its older half goes. */
export function openLog(path: string, redact: (line: string) => string): (line: string) => void {
  let size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return (line) => {
    const entry = Buffer.from(`${new Date().toISOString()} ${oneLine(redact(line)).slice(0, LONGEST_LINE)}\n`);
    try {
      if (size + entry.length > LARGEST_LOG) {
        const old = readFileSync(path);
        const kept = old.subarray(old.indexOf('\n', -LARGEST_LOG / 2) + 1);
        writeFileSync(path, kept);
        size = kept.length;
      }
      appendFileSync(path, entry, { mode: 0o600 });
      size += entry.length;
    } catch {
      // A full disk or a deleted folder must not fail the command that is being logged.
      size = 0;
    }
  };
}
