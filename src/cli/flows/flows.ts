import { required, text } from '../../commands/params';
import { flowParams, testParams } from '../../config/test-options';
import { cliCommand } from '../command-support/cli';
import { runInSession } from './run-flow';

export const flowCommands = [
  cliCommand({
    name: 'run',
    group: 'Flows',
    summary: 'Run a flow in the current session; it stops at the first failure',
    details: '`test:` in browsecli.yaml gives defaults for --base-url and --var.',
    example: 'run login.flow --var USER=ada',
    params: { file: required(text('FILE', 'a flow; - reads stdin')), ...flowParams },
    run: async (cli, args) => runInSession(cli, { ...args, ...(await cli.project())?.flowDefaults(args, cli.notes) }),
  }),
  cliCommand({
    name: 'test',
    group: 'Flows',
    summary: 'Run flows, each in a clean browser state, and write reports',
    details: '`test:` in browsecli.yaml gives defaults for the paths and for every option.',
    example: 'test flows --base-url localhost:3000 --junit junit.xml --report report',
    params: testParams,
    run: async (cli, args) => (await import('../suite/test')).runTests(cli, args),
  }),
];
