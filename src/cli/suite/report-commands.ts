import { many, path, required } from '../../commands/params';
import { cliCommand } from '../command-support/cli';

export const mergeReportsCommand = cliCommand({
  name: 'merge-reports',
  group: 'Flows',
  summary: "Make one report from the shards' reports",
  details: 'The exit code is that of the whole run. A missing, doubled, foreign or damaged shard is exit 2.',
  example: 'merge-reports shard-1 shard-2 --report report --junit junit.xml',
  params: {
    folders: required(many(path('DIR', 'a folder that `test --shard I/N --report DIR` wrote'))),
    report: path('DIR', 'write the HTML report, with the evidence'),
    junit: path('FILE', 'write JUnit XML'),
  },
  run: async (cli, args) => (await import('./merge-reports')).mergeReports(cli, args.folders, args),
});
