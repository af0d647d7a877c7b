import { many, optional, required, text } from '../commands/params';
import type { CommandSpec } from '../commands/spec';
import { scanArguments } from '../protocol/scan-arguments';

/** A program of the user's. The process that runs the flow starts it, so no client of a daemon can. */
export const SPAWN: CommandSpec = {
  name: 'spawn',
  summary: '',
  params: {
    program: required(text('PROGRAM', 'a name on the PATH, or a path')),
    args: optional(many(text('ARG', "the program's arguments"))),
  },
  check({ program }) {
    if (program === '') throw new Error('PROGRAM is empty.');
  },
  run: () => Promise.reject(new Error('spawn works only in a flow.')),
};

/**
 * Puts `--` before the program of a `spawn` line, so that its options stay its own. A `--timeout` that ends the line
 * is the step's, as on any other line, unless the line has a `--` already. Other lines stay as they are.
 */
export function withProgramApart(argv: string[]): string[] {
  const [name, program] = scanArguments(argv).wordsAt;
  if (name === undefined || argv[name] !== SPAWN.name || program === undefined) return argv;
  const words = argv.slice(program);
  const ours = words.includes('--') ? 0 : words.at(-2) === '--timeout' ? 2 : Number(/^--timeout=/.test(words.at(-1)!));
  return [...argv.slice(0, program), ...words.splice(words.length - ours), '--', ...words];
}
