import { choice, required } from '../../commands/params';
import { valueOutput } from '../../protocol/outcome';
import { completionScript } from './completion';
import { shellFunction } from './init';
import { cliCommand } from '../command-support/cli';
import { skill } from '../skill/skill';

export const shellCommands = [
  cliCommand({
    name: 'shell-init',
    group: 'Set up',
    summary: "Print a shell function that reaches a running session without Node's start-up",
    details: 'Use it as: eval "$(browsecli shell-init bash)"',
    params: { shell: required(choice(['bash', 'zsh'], 'your shell')) },
    run: async () => valueOutput(shellFunction()),
  }),
  cliCommand({
    name: 'completion',
    group: 'Set up',
    summary: 'Print completions for a shell',
    details: 'Use it as: eval "$(browsecli completion bash)", or in fish: browsecli completion fish | source',
    params: { shell: required(choice(['bash', 'zsh', 'fish'], 'your shell')) },
    run: async (cli, { shell }) => valueOutput(completionScript(shell, cli.commands)),
  }),
  skill,
];
