import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { dashed } from '../../commands/spec';
import { browserLaunch } from '../../config/browser-launch';
import type { Project } from '../../config/project-file';
import { checkTestOptions, overlayTestOptions, type TestOptions } from '../../config/test-options';
import { flowsUnder } from '../../flows/discover';
import type { BrowserLaunch } from '../../protocol/launch';
import { Failure } from '../../system/errors';

/** In `--report flows/*`, the shell hands the option the first folder of flows, whose tests would then not run. */
function refuseFlowsAsOutput(flags: TestOptions): void {
  const [first] = flags.paths ?? [];
  for (const name of ['report', 'outputDir'] as const) {
    const folder = flags[name];
    if (!first || typeof folder !== 'string' || dirname(folder) !== dirname(first) || flags.paths!.includes(folder))
      continue;
    if (existsSync(folder) && statSync(folder).isDirectory() && flowsUnder(folder).length > 0)
      throw new Failure(
        'usage',
        `--${dashed(name)} takes the folder to write to, and ${folder} holds flows that would not run. Give it a folder of its own.`,
      );
  }
}

/** In `--allow-errors cart.flow`, the option's TEXT is left out, and the word says what to run. */
export function withPathsOutOfAllowErrors(flags: TestOptions): TestOptions {
  const namesFlows = (word: string): boolean =>
    word.endsWith('.flow') ||
    (!flags.paths?.length &&
      word !== '/' &&
      existsSync(word) &&
      statSync(word).isDirectory() &&
      flowsUnder(word).length > 0);
  const paths = flags.allowErrors?.filter(namesFlows).map((word) => resolve(word)) ?? [];
  return paths.length > 0 ? { ...flags, allowErrors: ['true'], paths: [...paths, ...(flags.paths ?? [])] } : flags;
}

export function hasFlows(paths: string[] | undefined): boolean {
  return (paths?.length ? paths : [process.cwd()]).some(
    (path) => !statSync(path, { throwIfNoEntry: false })?.isDirectory() || flowsUnder(path).length > 0,
  );
}

/** The flags, over what `test:` in `browsecli.yaml` gives. */
export function suiteOptions(flags: TestOptions, project: Project | undefined): TestOptions {
  checkTestOptions(flags);
  refuseFlowsAsOutput(flags);
  if (!project) return flags;
  const { suite } = project.test(flags);
  for (const name of ['paths', 'setup', 'teardown'] as const) {
    const missing = [suite[name] ?? []].flat().find((path) => !existsSync(path));
    if (!missing) continue;
    const hint = missing.includes('*') ? ' Patterns are not expanded; a folder stands for all the flows in it.' : '';
    throw project.testFault(name, `there is no file or folder ${missing}.${hint}`);
  }
  return overlayTestOptions(suite, flags);
}

export function suiteLaunch(flags: TestOptions, project: Project | undefined, notes: string[]): BrowserLaunch {
  const launch = browserLaunch('test', flags, project, project?.test(flags).start);
  if (launch.options.userDataDir)
    notes.push(
      'Each flow has a clean state, so the profile is not used. --setup or --storage-state gives flows a login.',
    );
  delete launch.options.userDataDir;
  return launch;
}
