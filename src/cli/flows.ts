import { readInput } from './client/input';
import { required, text } from '../commands/params';
import { flowParams, testParams } from '../config/test-options';
import { loadFlow, readFlow } from '../flows/parse';
import { explainRun } from '../flows/reports/explain';
import { runFlow } from '../flows/run';
import { flowSettings } from '../flows/settings';
import { Failure } from '../system/errors';
import { cliCommand } from './cli';
import { sessionFor } from './forward';

export const flowCommands = [
  cliCommand({
    name: 'run',
    group: 'Flows',
    summary: 'Run a flow in the current session; it stops at the first failure',
    example: 'run login.flow --var USER=ada',
    params: { file: required(text('FILE', 'a flow; - reads stdin')), ...flowParams },
    async run(cli, args) {
      const settings = flowSettings(args, cli.globals.timeoutMs);
      const flow =
        args.file === '-'
          ? await loadFlow(await readInput(cli.signal), 'stdin', process.cwd(), settings)
          : await readFlow(args.file, settings);
      cli.notes.push(...flow.notes);
      const handle = cli.browserSession();
      const { steps, failure, failures } = await runFlow(flow, settings, {
        send: (spec, invocation) => cli.send(spec ? sessionFor(spec, handle) : { id: handle.id }, invocation),
        async onStep({ notes, line }, printed) {
          cli.notes.push(...notes.map((note) => `${flow.name}:${line}: ${note}`));
          await cli.emit(printed);
        },
      });
      cli.partial = { result: { steps } };
      if (failure)
        throw Failure.from(cli.globals.json ? failure : { ...failure, message: explainRun({ failure, failures }) });
      return cli.partial;
    },
  }),
  cliCommand({
    name: 'test',
    group: 'Flows',
    summary: 'Run flows, each in a clean browser state, and write reports',
    details: '`test:` in browsecli.yaml gives defaults for the paths and for every option.',
    example: 'test flows --base-url localhost:3000 --junit junit.xml --report report',
    params: testParams,
    run: async (cli, args) => (await import('./test')).runTests(cli, args),
  }),
];
