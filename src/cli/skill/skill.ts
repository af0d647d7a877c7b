import { flag, optional, path } from '../../commands/params';
import { filesOutput, valueOutput } from '../../protocol/outcome';
import { Failure } from '../../system/errors';
import { cliCommand } from '../command-support/cli';
import guide from './skill.md';

export const skill = cliCommand({
  name: 'skill',
  group: 'Set up',
  summary: 'Print a one-page guide for coding agents, or install it as a skill',
  details:
    'Run --install again after an upgrade. If a SKILL.md in its way was edited or came from elsewhere, it writes nothing and exits with 2.',
  example: 'skill --install',
  params: {
    dir: optional(
      path(
        'DIR',
        'with --install, the folder of skills (default: .agents/skills and .claude/skills, at the top of the Git repository or else here)',
      ),
    ),
    install: flag('write it as DIR/browsecli/SKILL.md, and print the paths'),
  },
  async run(_, { dir, install }) {
    if (install) return filesOutput(await (await import('./install-skill')).installSkill(guide, dir));
    if (dir !== undefined) throw new Failure('usage', 'A folder goes with --install: `browsecli skill --install DIR`.');
    return valueOutput(guide.trimEnd());
  },
});
