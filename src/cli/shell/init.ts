import { BUILD, packagePath } from '../../system/build';
import { shellQuote } from '../../system/shell-quote';
import client from './client.sh';
import functionTemplate from './function.sh';
import launcherTemplate from './launcher.sh';

function fill(template: string, program = ''): string {
  return template
    .replace('@CLIENT@', () => client.trimEnd())
    .replace(/@PROGRAM@|@BUILD@/g, (slot) => (slot === '@BUILD@' ? shellQuote(BUILD) : program));
}

export function shellFunction(): string {
  const program = [process.execPath, packagePath('dist', 'browsecli.cjs')].map(shellQuote).join(' ');
  // The function is called outside of `yarn`, which alone names the hook that finds our dependencies.
  const hook = process.versions.pnp ? `NODE_OPTIONS=${shellQuote(process.env.NODE_OPTIONS ?? '')} ` : '';
  return fill(functionTemplate, hook + program).trimEnd();
}

/** The same client as a script, which the build writes. */
export function launcherScript(): string {
  return fill(launcherTemplate);
}
