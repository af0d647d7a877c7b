import { flag } from '../../commands/params';
import type { Project } from '../../config/project-file';
import { claimLine } from '../../config/trust';
import { storeTrust, untrusted, type Claim } from '../../config/trust-store';
import { oneLine, valueOutput, type Output } from '../../protocol/outcome';
import { Failure } from '../../system/errors';
import { cliCommand, type Cli } from '../command-support/cli';

export function trustProject(project: Project): Claim[] {
  const claims = [...project.browserClaims(), ...project.serverNames.map((name) => project.serverClaim(name))];
  storeTrust(project.file, claims);
  return claims;
}

/** Only a running server knows its tools, and asking for help is no reason to run a stranger's program. */
export async function untrustedServerHelp(cli: Cli, name: string): Promise<Output | undefined> {
  const project = await cli.project();
  if (!project?.serverNames.includes(name)) return undefined;
  const [claim] = untrusted(project.file, [project.serverClaim(name)]);
  if (!claim) return undefined;
  return valueOutput(`Usage: browsecli server ${name} [TOOL] [options]
Without a TOOL, it starts the server and lists its tools.

${oneLine(claimLine(project.file, claim))}
Help starts this server only after \`browsecli trust\`.`);
}

export const trust = cliCommand({
  name: 'trust',
  group: 'Set up',
  summary: 'Let this browsecli.yaml run programs, load code, use files and send variables',
  details:
    'It prints the settings that it trusts. Trust is for this path and these values, so a change to one needs it again. With CI set, every file is trusted.',
  params: { revoke: flag('take the trust back; a session that is running keeps its settings') },
  async run(cli, { revoke }) {
    const project = await cli.project();
    if (!project)
      throw new Failure('config', 'There is no browsecli.yaml here or above, so there is nothing to trust.');
    const { file } = project;
    if (revoke) storeTrust(file, []);
    const claims = revoke ? [] : trustProject(project);
    if (claims.length === 0) cli.notes.push(revoke ? `${file} is not trusted now.` : `Nothing in ${file} needs trust.`);
    const text = claims.map((claim) => oneLine(claimLine(file, claim))).join('\n');
    return { result: { file, trusted: claims.map(({ key }) => key) }, text: text || undefined };
  },
});
