import { write } from '../client/print';
import { number } from '../../commands/params';
import { render } from '../../protocol/render';
import { NOTHING } from '../../protocol/outcome';
import { Failure, ignore } from '../../system/errors';
import { unlessAborted } from '../../system/time';
import { cliCommand, type Cli } from '../command-support/cli';

/** The address is the result, and is needed long before the command ends. */
async function announce(cli: Cli, url: string): Promise<void> {
  const notes = [
    'Open this address to watch, click and type. Whoever has it controls the browser. Ctrl-C ends the view.',
  ];
  const outcome = { ok: true as const, result: { session: cli.session, url }, text: url, notes };
  const { stdout, stderr } = render(outcome, cli.globals, cli.terminal);
  await write(1, stdout);
  await write(2, stderr);
  // That was the one object of --json, so how the view ends is told on stderr.
  cli.globals = { ...cli.globals, json: false };
}

export const show = cliCommand({
  name: 'show',
  group: 'Sessions',
  summary: 'Serve a live view where a person can watch, click and type, until Ctrl-C',
  params: {
    port: number('N', 'listen on this port of 127.0.0.1, as for an SSH tunnel (default: a free one)', {
      type: 'integer',
      minimum: 1,
      maximum: 65_535,
    }),
  },
  async run(cli, { port = 0 }) {
    if (cli.globals.timeoutMs !== undefined)
      throw new Failure('usage', '`show` runs until Ctrl-C, so it takes no --timeout.');
    // Loaded late, so that no other command pays for them.
    const [{ Feed }, { serveView }] = await Promise.all([import('./feed'), import('./server')]);
    const feed = await Feed.open({ name: cli.session }, cli.signal);
    const server = await serveView(feed, cli.session, port).catch((error: unknown) => {
      feed.close();
      throw error;
    });
    let failure: Failure | undefined;
    try {
      await announce(cli, server.url);
      failure = await unlessAborted(cli.signal, feed.ended).catch(ignore);
    } finally {
      feed.close(failure?.message);
      await server.close();
    }
    if (failure) throw failure;
    return NOTHING;
  },
});
