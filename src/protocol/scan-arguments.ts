import type { Style } from './render';

export interface ScannedArguments extends Style {
  session?: string;
  help: boolean;
  /** Where in argv the words that are not options stand. The first ones name the command. */
  wordsAt: number[];
}

/** Reads just enough of a command line to route it, and to print an error if it does not parse. */
export function scanArguments(argv: string[]): ScannedArguments {
  const seen: ScannedArguments = { json: false, quiet: false, help: false, wordsAt: [] };
  for (let at = 0; at < argv.length && argv[at] !== '--'; at++) {
    const word = argv[at]!;
    const session = /^(?:--session=|-q?s)(\S+)$/.exec(word);
    if (session) seen.session = session[1];
    else if (word === '-s' || word === '-qs' || word === '--session') seen.session = argv[++at];
    else if (word === '--timeout') at++;
    else if (word === '--json') seen.json = true;
    else if (word === '-h' || word === '--help') seen.help = true;
    else if (!word.startsWith('-')) seen.wordsAt.push(at);
    if (word === '-q' || word === '-qs' || word === '--quiet') seen.quiet = true;
  }
  return seen;
}

export function sessionName(given: string | undefined): string {
  return given ?? (process.env.BROWSECLI_SESSION || 'default');
}
