import { readFile, rename, writeFile } from 'node:fs/promises';
import { contentOf, readZip, withContent, zipOf } from './merge-traces';
import type { Secrets } from './secrets';

/** The events that make the viewer's list of steps, and their fields that hold text. Ids must stay as they are. */
const CALL = /^\{"type":"(before|log|after)"/;
const FIELDS = ['title', 'params', 'message', 'result', 'error'];

function hiddenIn(line: string, secrets: Secrets): string {
  if (!CALL.test(line)) return line;
  const event = JSON.parse(line) as Record<string, unknown>;
  for (const field of FIELDS) event[field] = secrets.redactDeep(event[field]);
  return JSON.stringify(event);
}

/**
 * Hides secrets in a finished trace's steps and calls. That cannot be done as they are named: what a line types is
 * known to be a password only once the line has run.
 */
export async function hideSecretsInSteps(path: string, secrets: Secrets): Promise<void> {
  if (secrets.isEmpty) return;
  const entries = readZip(await readFile(path)).map((entry) => {
    if (!entry.name.endsWith('.trace')) return entry;
    const lines = contentOf(entry).toString().split('\n');
    return withContent(entry, Buffer.from(lines.map((line) => hiddenIn(line, secrets)).join('\n')));
  });
  await writeFile(`${path}.hidden`, zipOf(entries));
  await rename(`${path}.hidden`, path);
}
