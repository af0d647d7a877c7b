import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { findConfigFile } from '../../config/project';
import { findFlows } from '../../flows/discover';

/**
 * `browsecli.yaml` is looked for from the working folder. Flows in a folder that has another one would run without
 * their app and their login, and fail in ways that hide the cause.
 */
export function notesOnOtherConfigs(paths: string[] | undefined, used: string | undefined): string[] {
  const folders = new Set(findFlows(paths?.length ? paths : [process.cwd()]).map(dirname));
  const files = new Set([...folders].flatMap((folder) => findConfigFile(folder) ?? []));
  return [...files]
    .filter((file) => realpathSync(file) !== used)
    .map((file) => `${file} does not apply to this run. To use it, run \`browsecli test\` in its folder.`);
}
