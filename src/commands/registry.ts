import { closest, distance } from 'fastest-levenshtein';
import { Failure } from '../system/errors';
import { scanArguments } from '../protocol/scan-arguments';
import type { Invocation } from '../protocol/messages';
import { parseArguments, type Parsed, type Source } from './parse';
import type { CommandSpec } from './spec';
import { checkTyped } from './typed-request';

export function suggestion(word: string, known: string[]): string {
  const nearest = known.length > 0 ? closest(word, known) : undefined;
  return nearest && distance(word, nearest) <= Math.max(2, word.length / 3) ? ` Did you mean ${nearest}?` : '';
}

/** Finds commands by name. A name is one word, or a family and a word, as in `get text`. */
export class Registry<Scope = never> {
  private readonly byName = new Map<string, CommandSpec<Scope>>();

  constructor(
    readonly specs: CommandSpec<Scope>[],
    private readonly listedBy = 'browsecli --help',
  ) {
    for (const spec of specs) for (const name of spec.aliases ?? []) this.byName.set(name, spec);
    for (const spec of specs) this.byName.set(spec.name, spec);
  }

  get(name: string): CommandSpec<Scope> | undefined {
    return this.byName.get(name);
  }

  firstWords(): string[] {
    return [...new Set([...this.byName.keys()].map((name) => name.split(' ')[0]!))].filter(
      (word) => !word.startsWith(':'),
    );
  }

  family(word: string): CommandSpec<Scope>[] {
    return this.specs.filter((spec) => spec.name.startsWith(`${word} `));
  }

  /** Finds the command of a request in either form. */
  read(invocation: Invocation): Parsed<Scope> {
    if (!('command' in invocation)) return this.parse(invocation.argv, { cwd: invocation.cwd });
    const spec = this.get(invocation.command);
    if (!spec) throw this.unknown(invocation.command, '');
    return checkTyped(spec, invocation, invocation.cwd);
  }

  parse(argv: string[], source: Source): Parsed<Scope> {
    const { wordsAt } = scanArguments(argv);
    const [first = '', second = ''] = wordsAt.map((at) => argv[at]);
    const ofTwoWords = this.get(`${first} ${second}`);
    const spec = ofTwoWords ?? this.get(first);
    if (!spec) throw this.unknown(first, second);
    const nameAt = wordsAt.slice(0, ofTwoWords ? 2 : 1);
    return parseArguments(
      spec,
      argv.filter((_, at) => !nameAt.includes(at)),
      source,
    );
  }

  private unknown(first: string, second: string): Failure {
    const members = this.family(first).map((spec) => spec.name.slice(first.length + 1));
    if (members.length > 0) {
      return new Failure(
        'usage',
        `${first} takes one of: ${members.join(', ')}.${second && suggestion(second, members)}`,
      );
    }
    if (first.includes('\0')) return new Failure('usage', 'A variable cannot name the command.');
    const hint = suggestion(first, this.firstWords());
    return new Failure('usage', `Unknown command ${JSON.stringify(first)}.${hint} \`${this.listedBy}\` lists them.`);
  }
}
