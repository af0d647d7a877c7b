import { number, path, required, text } from '../../commands/params';
import { cliCommand } from '../command-support/cli';

export const record = cliCommand({
  name: 'record',
  group: 'Flows',
  summary: 'Write what a person does in the browser as a flow, until Ctrl-C',
  details:
    'It prints the address of a live view, and follows the window of a headed session too. A click with Alt held adds a check of that element. Secrets become variables. A file that exists is added to. In a blank tab it opens the base URL, and starts the app of `test:`. What it had to start ends with it.',
  example: 'record sign-in.flow --base-url localhost:3000',
  params: {
    file: required(path('FILE', 'the flow to write, or to add to')),
    baseUrl: text(
      'URL',
      'write the URLs under this one as paths, and open it in a blank tab (default: that of `test:`)',
    ),
    port: number('N', 'serve the live view on this port of 127.0.0.1 (default: a free one)', {
      type: 'integer',
      minimum: 1,
      maximum: 65_535,
    }),
  },
  run: async (cli, args) => (await import('./run-record')).runRecord(cli, args),
});
