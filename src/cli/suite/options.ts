import { existsSync } from 'node:fs';
import { browserLaunch } from '../../config/browser-launch';
import type { Project } from '../../config/project-file';
import { checkTestOptions, overlayTestOptions, type TestOptions } from '../../config/test-options';
import type { BrowserLaunch } from '../../protocol/launch';

/** The flags, over what `test:` in `browsecli.yaml` gives. */
export function suiteOptions(flags: TestOptions, project: Project | undefined): TestOptions {
  checkTestOptions(flags);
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
