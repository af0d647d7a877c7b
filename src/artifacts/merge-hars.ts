import { readFile, writeFile } from 'node:fs/promises';

interface Log {
  pages?: unknown[];
  entries: { startedDateTime: string }[];
}

export async function mergeHars(parts: string[], destination: string): Promise<void> {
  const logs = await Promise.all(
    parts.map(async (part) => (JSON.parse(await readFile(part, 'utf8')) as { log: Log }).log),
  );
  const pages = logs.flatMap((log) => log.pages ?? []);
  const entries = logs
    .flatMap((log) => log.entries)
    .sort((a, b) => Date.parse(a.startedDateTime) - Date.parse(b.startedDateTime));
  await writeFile(destination, JSON.stringify({ log: { ...logs[0], pages, entries } }, null, 2));
}
