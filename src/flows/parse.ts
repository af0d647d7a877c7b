import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { MAX_INPUT_BYTES } from '../protocol/messages';
import { commandLines, fillIn, LineFault, namesInSingleQuotes, typographyNote } from '../syntax/flow-words';
import { checkSelector, targetCheckFor, type TargetCheck } from '../syntax/target';
import { Failure, messageOf } from '../system/errors';
import { formatBytes, readTextFile } from '../system/text-file';
import { keywordOf, readHeaderLine, shownPath, type Header } from './header';
import { hideGivenSecrets } from './secret-variables';
import { allSteps, assignedIn, parseStep, type Block, type Step } from './step';
import { lend, literalsOf, UNIQUE, type Values } from './variables';

const MOST_STEPS = 50_000;
const MOST_DEPTH = 20;
const LONGEST_LINE = 1_000_000;
const MOST_FAULTS = 10;

export interface FlowSettings {
  variables: Record<string, string | undefined>;
  baseUrl?: string;
  /** For the steps that have no `--timeout` of their own. */
  timeoutMs?: number;
  /** The flow is read as a test, so it will not run if it has `@helper` or `@skip`, and may then lack variables. */
  asTest?: boolean;
  /** Is told of each file that the flow is made of, before that is read, and also if it is missing. */
  onRead?: (path: string) => void;
}

export interface Flow extends Header {
  name: string;
  /** What its paths are relative to. */
  folder: string;
  body: Block;
  /** Every step that may run, those of the flows that it runs included. */
  steps: Step[];
  /** On lines that are valid, but may not mean what they seem to. */
  notes: string[];
}

export async function readFlow(file: string, settings: FlowSettings): Promise<Flow> {
  const path = resolve(file);
  settings.onRead?.(path);
  return loadFlow(readTextFile(path, MAX_INPUT_BYTES), shownPath(path), dirname(path), settings);
}

/** `parseFlow`, with the check that the flow's targets need. */
export async function loadFlow(text: string, name: string, folder: string, settings: FlowSettings): Promise<Flow> {
  const values = Object.values(settings.variables).map((value) => value ?? '');
  // The flows that it runs are not read yet, and may hold a locator.
  const unread = /^\s*(npx\s+)?(browsecli\s+)?run\s/m.test(text) ? 'locator(' : '';
  return parseFlow(text, name, folder, settings, await targetCheckFor([text, unread, ...values]));
}

/** Checks every line, in the flows that it runs too, and names each one that is wrong. */
export function parseFlow(
  text: string,
  name: string,
  folder: string,
  settings: FlowSettings,
  checkTarget = checkSelector,
): Flow {
  const reader = new FlowReader(name, settings, checkTarget);
  const { header, block } = reader.read({ text, name, folder, real: realPath(name) }, []);
  if (reader.faults.length > 0) throw new Failure('usage', hideGivenSecrets(reader.faults.join('\n'), settings));
  const allowedErrors = [...reader.allowedErrors];
  return { ...header, allowedErrors, name, folder, body: block, steps: allSteps(block), notes: [...reader.notes] };
}

interface FlowFile {
  text: string;
  name: string;
  folder: string;
  /** Tells whether two names are one file. */
  real: string;
}

/** A `run` line. */
interface Caller {
  file: FlowFile;
  line: number;
}

/** Undoes links, as far as there is such a file. */
function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** A flow is read anew for each `run` line, since its lines are checked with the variables that it has there. */
class FlowReader {
  readonly faults: string[] = [];
  readonly notes = new Set<string>();
  /** Those of the flows that it runs count too. */
  readonly allowedErrors = new Set<string>();
  private readonly known: Values;
  private readonly faultyLines = new Set<string>();
  private readonly size = { steps: 0, bytes: 0 };
  private columns: string[] = [];
  private lenient = false;
  private givenUp = false;

  constructor(
    private readonly name: string,
    private readonly settings: FlowSettings,
    private readonly checkTarget: TargetCheck,
  ) {
    this.known = new Map(Object.entries(settings.variables));
    if (!this.known.get(UNIQUE)) this.known.set(UNIQUE, undefined);
  }

  read(file: FlowFile, callers: Caller[]): { header: Header; block: Block } {
    const header: Header = { tags: [], helper: false, options: {} };
    const block: Block = { steps: [], cleanup: [] };
    const faultsBefore = this.faultyLines.size;
    const lines = this.linesOf(file, callers);
    if (callers.length === 0 && this.settings.asTest)
      this.lenient = lines.some(({ source }) => /^@(helper|skip)\b/.test(source));
    let into = block.steps;
    let begun = false;
    for (const { number: line, source } of lines) {
      if (this.givenUp) break;
      const place = `${file.name}:${line}`;
      try {
        if (source.length > LONGEST_LINE)
          throw new Error(`The line is longer than the limit of ${LONGEST_LINE} characters.`);
        if (source.startsWith('@')) {
          if (begun) throw new Error('An @ line holds for the whole flow, so it goes before the first command.');
          if (callers.length === 0) this.readOwnHeader(header, source, file, place);
          else this.readOtherHeader(header, source, file, place);
          continue;
        }
        begun = true;
        if (source === 'finally') {
          if (into === block.cleanup) throw new Error('A flow has one finally line.');
          into = block.cleanup;
        } else into.push(this.readStep(file, line, source, callers));
      } catch (error) {
        const hint = source.length > LONGEST_LINE ? undefined : (typographyNote(source) ?? this.columnNote(source));
        this.fault(place, `${messageOf(error)}${hint ? `\n${hint}` : ''}`, callers);
        // Without its columns, each line that uses one would be a fault too.
        if (keywordOf(source) === '@data') this.lenient = true;
      }
    }
    if (block.steps.length + block.cleanup.length === 0 && this.faultyLines.size === faultsBefore && !this.givenUp)
      this.faults.push(`${file.name} has no commands.${calledFrom(callers)}`);
    for (const text of header.allowedErrors ?? []) this.allowedErrors.add(text);
    return { header, block };
  }

  private linesOf({ text, name }: FlowFile, callers: Caller[]): { number: number; source: string }[] {
    let lines;
    try {
      lines = [...commandLines(text)];
    } catch (error) {
      if (!(error instanceof LineFault)) throw error;
      this.fault(`${name}:${error.line}`, error.message, callers);
      return [];
    }
    const tooMany = (this.size.steps += lines.length) > MOST_STEPS;
    if (!tooMany && (this.size.bytes += Buffer.byteLength(text)) <= MAX_INPUT_BYTES) return lines;
    const limit = tooMany ? `${MOST_STEPS} commands` : formatBytes(MAX_INPUT_BYTES);
    const others = callers.length > 0 ? ', with the flows that it runs' : '';
    this.faults.push(`${this.name} has more than the limit of ${limit}${others}.`);
    this.givenUp = true;
    return [];
  }

  private fault(place: string, message: string, callers: Caller[]): void {
    if (this.faultyLines.has(place)) return;
    this.faultyLines.add(place);
    if (this.faults.push(`${place}: ${message}${calledFrom(callers)}`) >= MOST_FAULTS) this.givenUp = true;
  }

  private readOwnHeader(header: Header, source: string, { folder, text }: FlowFile, place: string): void {
    const used = keywordOf(source) === '@data' ? [...text.matchAll(/\$\{(\w+)/g)].map(([, name]) => name!) : [];
    readHeaderLine(header, source, folder, this.known, this.lenient, [...new Set(used)], this.settings.onRead);
    if (keywordOf(source) !== '@data') return;
    this.columns = Object.keys(header.data?.rows[0]?.variables ?? {});
    for (const column of this.columns) {
      const given = this.known.get(column);
      if (given !== undefined && given !== process.env[column])
        this.notes.add(`${place}: The column ${column} takes the place of --var ${column}.`);
      this.known.set(column, undefined);
    }
  }

  /** With a column `user`, `${USER}` would be the environment's. One that the flow gives a value is meant as it is. */
  private columnNote(source: string): string | undefined {
    if (this.columns.length === 0) return undefined;
    for (const [, name = ''] of source.matchAll(/\$\{(\w+)/g)) {
      if (this.known.has(name) && this.known.get(name) === undefined) continue;
      const column = this.columns.find((each) => each.toLowerCase() === name.toLowerCase());
      if (column && column !== name) return `\${${name}} is not the column ${column}, as case counts in a name.`;
    }
    return undefined;
  }

  private readOtherHeader(header: Header, source: string, { folder }: FlowFile, place: string): void {
    const keyword = keywordOf(source);
    if (keyword === '@data') throw new Error('A flow with @data cannot be run by another. Give it values with --var.');
    readHeaderLine(header, source, folder, this.known, true);
    if (keyword === '@skip' || keyword === '@options')
      this.notes.add(`${place}: ${keyword} has no effect where another flow runs this one.`);
  }

  private readStep(file: FlowFile, line: number, source: string, callers: Caller[]): Step {
    const { known, checkTarget, lenient } = this;
    const { name, folder } = file;
    const step = { file: name, folder, line, source, ...parseStep(source, { folder, known, checkTarget, lenient }) };
    const literal = namesInSingleQuotes(source).find((each) => known.has(each));
    const unexpanded =
      literal && `\${${literal}} is plain text inside single quotes. For its value, use double quotes.`;
    for (const note of [typographyNote(source), unexpanded, this.columnNote(source)])
      if (note) this.notes.add(`${name}:${line}: ${note}`);
    if (step.runs) step.runs.block = this.readCalled(step, [{ file, line }, ...callers]);
    return step;
  }

  private readCalled({ runs, variables, folder }: Step, callers: Caller[]): Block | undefined {
    const literals = literalsOf(variables, this.known, true);
    const named = fillIn(runs!.file, literals);
    if (named === undefined && this.lenient) return undefined;
    if (named === undefined)
      throw new Error('The flow to run is read before anything runs, so its name cannot come from a step or a row.');
    const path = resolve(folder, named);
    const [name, real] = [shownPath(path), realPath(path)];
    const again = callers.findIndex(({ file }) => file.real === real);
    if (again >= 0) {
      const ring = callers.slice(0, again + 1).map(({ file }) => file.name);
      throw new Error(`A flow cannot run itself: ${[...ring.reverse(), name].join(' runs ')}.`);
    }
    if (callers.length > MOST_DEPTH) throw new Error(`Flows run each other deeper than the limit of ${MOST_DEPTH}.`);
    this.settings.onRead?.(path);
    const text = readTextFile(path, MAX_INPUT_BYTES);
    const takeBack = lend(
      this.known,
      runs!.variables.map(([variable, value]) => [variable, fillIn(value, literals)]),
    );
    const { block } = this.read({ text, name, folder: dirname(path), real }, callers);
    takeBack(assignedIn(block));
    return block;
  }
}

function calledFrom(callers: Caller[]): string {
  return callers.map(({ file, line }) => `\n  run from ${file.name}:${line}`).join('');
}
