import { BUILD, packagePath } from '../../system/build';
import { shellQuote } from '../../system/shell-quote';
import template from './function.sh';

export function shellFunction(): string {
  const program = [process.execPath, packagePath('dist', 'browsecli.cjs')].map(shellQuote).join(' ');
  return template.replace(/@PROGRAM@|@BUILD@/g, (slot) => (slot === '@BUILD@' ? shellQuote(BUILD) : program)).trimEnd();
}
