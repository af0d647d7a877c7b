import { scryptSync } from 'node:crypto';
import type { TestOptions } from '../../config/test-options';
import type { Flow } from '../../flows/parse';
import { MAX_INPUT_BYTES } from '../../protocol/messages';
import { readTextFile } from '../../system/text-file';

/** Flags that change what a test sees, and that no machine needs a value of its own for. */
const COMPARED_FLAGS = ['browser', 'device', 'viewportSize', 'locale', 'timezone', 'colorScheme'];
/** Keys of `browsecli.yaml` that suit a run to its machine. */
const MACHINE_KEYS = /^(workers|shard|junit|report|output-?dir|executable-?path|sandbox)$/i;

/**
 * A digest of what the tests are made of: the flows with their parts and data, and the settings. It takes files as
 * they are written, before any `${VAR}` has its value, and no path, so every checkout of one commit gives the same.
 */
export async function editionOf(flows: Flow[], args: TestOptions, configFile: string | undefined): Promise<string> {
  const files = flows.flatMap(({ name, steps, data }) => [
    name,
    ...steps.map(({ file }) => file),
    ...(data ? [data.file] : []),
  ]);
  const texts = [...new Set(files)].map(textOf);
  const settings = configFile ? await settingsIn(configFile) : [];
  const flags = COMPARED_FLAGS.map((name) => args[name]);
  // A data file may hold a password, which a fast hash would let a reader of the report guess.
  return scryptSync(JSON.stringify([texts, settings, flags]), 'edition', 8).toString('hex');
}

/** Git may check a file out with either line ending. */
function textOf(file: string): string {
  return readTextFile(file, MAX_INPUT_BYTES).replaceAll('\r\n', '\n');
}

async function settingsIn(configFile: string): Promise<unknown[]> {
  const { parse } = await import('yaml');
  const config = parse(textOf(configFile), { merge: true, logLevel: 'silent' }) as Record<string, object | null> | null;
  return ['test', 'browser'].flatMap((section) =>
    Object.entries(config?.[section] ?? {}).filter(([key]) => !MACHINE_KEYS.test(key)),
  );
}
