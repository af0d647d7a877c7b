import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isMap, isScalar, isSeq, LineCounter, parseDocument, visit, type Document, type Node } from 'yaml';
import { suggestion } from '../commands/registry';
import { parseDuration } from '../system/duration';
import { Failure, messageOf } from '../system/errors';
import type { BrowserOptions, ServerEndpoint, ServerLaunch } from '../protocol/launch';
import type { SessionId } from '../protocol/launch';
import { toUrl } from '../syntax/url';
import { readTextFile, refuseCodeFence } from '../system/text-file';
import { findOddSpace } from './odd-spaces';
import { configSchema, keysAt, type Config, type ServerEntry } from './schema';
import { camelCase, normalise, optionFromWords } from './start-options';
import { checkTestOptions, flowParams, parseVariable, suiteKeys, testKeys, type TestOptions } from './test-options';
import { requireTrust, textOfConfig } from './trust';
import { riskOf } from './trust-rules';
import type { Claim } from './trust-store';

const LARGEST_FILE = 1024 * 1024;
const VARIABLE = /\$\$\{|\$\{(\w+)(?::-([^}]*))?\}/g;

type Path = PropertyKey[];
type Variables = Record<string, string>;

export interface StartDefaults {
  options: BrowserOptions;
  variables: Variables;
}

/** A `browsecli.yaml`. Its shape is checked at once; `${VAR}` is filled in only for the part that is used. */
export class Project {
  readonly file: string;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly config: Config;

  constructor(path: string) {
    const text = readTextFile(path, LARGEST_FILE, 'config').replace(/\r\n?/g, '\n');
    refuseCodeFence(text, path, 'config');
    this.document = parseDocument(text, {
      lineCounter: this.lines,
      prettyErrors: false,
      merge: true,
    });
    this.file = realpathSync(path);
    const oddSpace = findOddSpace(text, this.document);
    if (oddSpace !== undefined)
      throw new Failure(
        'config',
        `${this.file}:${this.lines.linePos(oddSpace).line}: The line has a no-break space or the like, which YAML does not take for a space. Replace each with a plain space.`,
      );
    const [syntax] = this.document.errors;
    if (syntax)
      throw new Failure('config', `${this.file}:${this.lines.linePos(syntax.pos[0]).line}: ${syntax.message}.`);
    // An argument such as 007 or 1.10 must reach its program as it was written.
    visit(this.document, {
      Scalar: (_, node) =>
        void (typeof node.value === 'number' && String(node.value) !== node.source && (node.value = node.source)),
    });
    const parsed = configSchema.safeParse(this.at([], () => this.document.toJS() as unknown) ?? {});
    if (!parsed.success) {
      const issue = parsed.error.issues[0]!;
      if (issue.code !== 'unrecognized_keys')
        throw this.fault(issue.path, `${issue.message.replace('Invalid input: ', '')}.`);
      throw this.fault(
        [...issue.path, issue.keys[0]!],
        `there is no such key.${suggestion(issue.keys[0]!, keysAt(issue.path))}`,
      );
    }
    this.config = parsed.data;
    for (const [name, entry] of Object.entries(this.config.servers ?? {})) this.checkServer(name, entry);
  }

  get serverNames(): string[] {
    return Object.keys(this.config.servers ?? {});
  }

  serverId(name: string): SessionId {
    return { name, configFile: this.file };
  }

  browserClaims(): Claim[] {
    return Object.entries(this.config.browser ?? {}).flatMap(([key, value]) => {
      const variables = wordsOf(value).flatMap((word) =>
        [...String(word).matchAll(VARIABLE)].flatMap(([, name]) => name ?? []),
      );
      const risk = riskOf(key, value, variables);
      if (!risk) return [];
      const text = key === 'config' && textOfConfig(() => resolve(dirname(this.file), fill(value, {})));
      return { key: `browser.${key}`, line: this.lineOf(['browser', key]), risk, value: [value, text] };
    });
  }

  serverClaim(name: string): Claim {
    const value = this.config.servers![name]!;
    const risk = value.url ? 'connects to a server' : 'runs a program';
    return { key: `servers.${name}`, line: this.lineOf(['servers', name]), risk, value };
  }

  requireTrust(): void {
    requireTrust(this.file, this.browserClaims());
  }

  browser(): StartDefaults {
    this.requireTrust();
    const variables: Variables = {};
    const given = this.options('browser', variables);
    return { options: this.at(['browser'], () => normalise(given)), variables };
  }

  /** The options of `start` come apart from the others, as they rank below the server's variables. */
  test(flags: TestOptions = {}): { suite: TestOptions; start: StartDefaults } {
    const variables: Variables = {};
    const given = this.options('test', variables, flags);
    const suite = Object.fromEntries(Object.entries(given).filter(([name]) => name in suiteKeys));
    return {
      suite: { ...suite, appFolder: dirname(this.file) },
      start: { options: this.at(['test'], () => normalise(given)), variables },
    };
  }

  /** What `run` takes from `test:`. A flow may not need a value whose `${VAR}` is unset, so that one is left out. */
  flowDefaults(flags: Pick<TestOptions, 'var' | 'baseUrl'>, notes: string[]): Pick<TestOptions, 'var' | 'baseUrl'> {
    const usable = Object.entries(this.config.test ?? {}).flatMap(([key, value]) => {
      const words = camelCase(key) in flowParams ? wordsOf(value).filter((word) => !lacksVariable(word)) : [];
      if (camelCase(key) === 'baseUrl' && words.length === 0 && flags.baseUrl === undefined)
        notes.push(this.testFault(key, 'it is left out, as it needs a variable that is not set.').message);
      return words.length > 0 ? [[key, words] as const] : [];
    });
    const file = this.options('test', {}, { ...flags }, Object.fromEntries(usable));
    return { baseUrl: flags.baseUrl ?? file.baseUrl, var: [...(file.var ?? []), ...(flags.var ?? [])] };
  }

  /** Reads each key as its flag would be read, so that a fault names the key's line. What `flags` replace is not read. */
  private options(
    section: 'browser' | 'test',
    variables: Variables,
    flags: TestOptions = {},
    keys: object = this.config[section] ?? {},
  ): TestOptions {
    const folder = dirname(this.file);
    const options: TestOptions = {};
    for (const [key, value] of Object.entries(keys)) {
      this.at([section, key], () => {
        const name = camelCase(key);
        const kept = wordsOf(value).filter((word) => !isReplaced(name, word, flags));
        if (kept.length === 0 && flags[name] !== undefined) return;
        const words = kept.map((word) => fill(word, variables));
        if (section === 'test' && name in suiteKeys && words.some((word) => word.trim() === ''))
          throw new Error('it is empty. Give it a value, or remove it.');
        const option: TestOptions = { [name]: optionFromWords(name, words, 'It', folder, testKeys) };
        normalise(option);
        checkTestOptions(option);
        if (option.baseUrl) option.baseUrl = toUrl(option.baseUrl, { cwd: folder });
        Object.assign(options, option);
      });
    }
    return options;
  }

  /** For a value under `test:` that turns out to be wrong only when it is used. */
  testFault(name: string, message: string): Failure {
    return this.fault(['test', name], message);
  }

  server(name: string): { launch: ServerLaunch; daemon: boolean } {
    const entry = this.config.servers![name]!;
    const variables: Variables = {};
    const one = (value: unknown, ...path: Path): string =>
      this.at(['servers', name, ...path], () => fill(value, variables));
    const all = (key: 'env' | 'headers'): Variables =>
      Object.fromEntries(Object.entries(entry[key] ?? {}).map(([each, value]) => [each, one(value, key, each)]));
    const folder = dirname(this.file);
    const endpoint: ServerEndpoint = entry.url
      ? { url: one(entry.url, 'url'), headers: all('headers') }
      : {
          command: one(entry.command, 'command'),
          args: (entry.args ?? []).map((word, at) => one(word, 'args', at)),
          env: all('env'),
          cwd: resolve(folder, one(entry.cwd ?? '.', 'cwd')),
        };
    if ('url' in endpoint && !(URL.canParse(endpoint.url) && /^https?:/.test(endpoint.url)))
      throw this.fault(['servers', name, 'url'], 'expected an http or https URL.');
    const shown = entry.url
      ? [entry.url.replace(/\/\/[^/]*@/, '//***@').replace(/\?.*/, '?***')]
      : [entry.command!, ...(entry.args ?? []).map(String)];
    const launch = {
      kind: 'server',
      id: this.serverId(name),
      endpoint,
      shown,
      variables,
      ...this.timeouts(name, entry),
    } as const;
    return { launch, daemon: entry.daemon ?? true };
  }

  private timeouts(name: string, entry: ServerEntry): { idleTimeoutMs: number; startupTimeoutMs: number } {
    const read = (key: 'idleTimeout' | 'startupTimeout', fallback: string): number =>
      this.at(['servers', name, key], () => parseDuration(String(entry[key] ?? fallback), 'It'));
    return {
      idleTimeoutMs: read('idleTimeout', '30m'),
      startupTimeoutMs: read('startupTimeout', '60s') || parseDuration('500h'),
    };
  }

  private checkServer(name: string, entry: ServerEntry): void {
    if (!entry.url === !entry.command) throw this.fault(['servers', name], 'give either command or url.');
    const misplaced = (entry.url ? (['args', 'env', 'cwd'] as const) : (['headers'] as const)).find(
      (key) => entry[key] !== undefined,
    );
    if (misplaced)
      throw this.fault(['servers', name, misplaced], `it does not go with ${entry.url ? 'url' : 'command'}.`);
    this.timeouts(name, entry);
  }

  private at<Value>(path: Path, work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw this.fault(path, messageOf(error));
    }
  }

  private lineOf(path: Path): number {
    let [node, offset]: [unknown, number] = [this.document.contents, 0];
    for (const key of path) {
      const pair = isMap(node)
        ? node.items.find((each) => isScalar(each.key) && String(each.key.value) === key)
        : undefined;
      node = isSeq(node) ? node.items[key as number] : pair?.value;
      offset = ((pair?.key ?? node) as Node | undefined)?.range?.[0] ?? offset;
    }
    return this.lines.linePos(offset).line;
  }

  private fault(path: Path, message: string): Failure {
    return new Failure(
      'config',
      `${this.file}:${this.lineOf(path)}: ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`,
    );
  }
}

/** A flag replaces a key of the suite as a whole, but `--var` only the variable that it names. */
function isReplaced(name: string, word: unknown, flags: TestOptions): boolean {
  if (name !== 'var') return name in suiteKeys && flags[name] !== undefined;
  return (flags.var ?? []).some((pair) => String(word).startsWith(`${parseVariable(pair)[0]}=`));
}

/** A mapping, which only `var` takes, stands for a list of NAME=VALUE. */
function wordsOf(value: unknown): unknown[] {
  if (typeof value !== 'object' || Array.isArray(value)) return [value].flat();
  return Object.entries(value as Variables).map(([name, each]) => `${name}=${each}`);
}

function lacksVariable(word: unknown): boolean {
  return [...String(word).matchAll(VARIABLE)].some(
    ([, name, fallback]) => name !== undefined && fallback === undefined && process.env[name] === undefined,
  );
}

/** `${VAR:-text}` has a default, and `$${` is a literal `${`. What the environment gave is noted in `used`. */
function fill(value: unknown, used: Variables): string {
  return String(value).replace(VARIABLE, (_, name?: string, fallback?: string) => {
    if (name === undefined) return '${';
    const found = process.env[name];
    if (!found && fallback !== undefined) return fallback;
    if (found === undefined) throw new Error(`the environment variable ${name} is not set.`);
    return (used[name] = found);
  });
}
