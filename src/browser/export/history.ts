import type { Args } from '../../commands/spec';
import { leadingRef } from '../../syntax/target';
import { checkFor, type Comparison } from './compared-reads';
import type { RecordedCommand } from './writer';

const MOST_ENTRIES = 1000;
const MOST_CHARACTERS = 10_000_000;
const MOST_READS = 100;
const LONGEST_READ = 100_000;

export interface HistoryEntry {
  spec: RecordedCommand;
  args: Args;
  timeoutMs?: number;
  /** The kind of widget that the command found, and put among its arguments. */
  widget?: string;
  /** The check stands for a read, which waits for pending work and so cannot take an old value for the new one. */
  wasRead?: boolean;
}

/** A result that a flow has put into a variable. */
interface Read {
  entry: HistoryEntry;
  text: string;
  /** The entry that was the newest then. */
  after?: HistoryEntry;
  compared?: boolean;
}

export interface ExportOptions {
  secrets: { splitForExport(text: string): (string | { name: string })[] };
  /** What paths are made relative to. */
  folder: string;
  /** What the entries' URL paths are relative to. */
  baseUrl?: string;
  /** The start options that say where the user is. */
  region?: { locale?: string; timezone?: string; geolocation?: string };
}

export interface Exported {
  text: string;
  variables: string[];
  /** What the format cannot express, and what it needs to run. */
  notes: string[];
}

/** The commands that worked, newest last. It lives in the daemon's memory only. */
export class History {
  readonly entries: HistoryEntry[] = [];
  dropped = 0;
  /** How many times `expect equal` has compared a value that no check can get from the page. */
  comparisonsLeftOut = 0;
  /** The login that a test began with, where that is not the session's. */
  login?: { file: string } | 'setup' | 'none';
  private reads: Read[] = [];
  private size = 0;

  /** `locators` has a stable form for each target that needs one. */
  add(spec: RecordedCommand, given: Args, locators: Map<string, string>, timeoutMs?: number): void {
    this.insert(this.entries.length, entryOf(spec, given, locators, timeoutMs));
  }

  addRead(spec: RecordedCommand, given: Args, locators: Map<string, string>, text: string, timeoutMs?: number): void {
    if (text.length > LONGEST_READ) return;
    const read = { entry: entryOf(spec, given, locators, timeoutMs), text, after: this.entries.at(-1) };
    this.reads = [...this.reads.slice(1 - MOST_READS), read];
  }

  /** Puts a check in the place of the read that gave the value. Of equal values, each is taken once, newest first. */
  addComparison(comparison: Comparison, commands: { get(name: string): RecordedCommand | undefined }): void {
    const alike = this.reads.filter(({ text }) => text === comparison.actual);
    const read = alike.findLast(({ compared }) => !compared) ?? alike.at(-1);
    if (read) read.compared = true;
    const check = read && checkFor(read.entry.spec.name, read.entry.args, comparison);
    if (!check) return void this.comparisonsLeftOut++;
    const { widget, timeoutMs } = read.entry;
    const entry = entryOf(commands.get(check[0])!, { ...check[1], widget }, new Map(), timeoutMs);
    let at = this.entries.lastIndexOf(read.after!) + 1;
    while (this.entries[at]?.wasRead) at++;
    this.insert(at, { ...entry, wasRead: true });
  }

  private insert(at: number, entry: HistoryEntry): void {
    this.entries.splice(at, 0, entry);
    this.size += JSON.stringify(entry.args).length;
    while (this.entries.length > MOST_ENTRIES || (this.size > MOST_CHARACTERS && this.entries.length > 1)) {
      this.size -= JSON.stringify(this.entries.shift()!.args).length;
      this.dropped++;
    }
  }
}

function entryOf(spec: RecordedCommand, given: Args, locators: Map<string, string>, timeoutMs?: number): HistoryEntry {
  const stable = (target: string): string => locators.get(target) ?? target;
  const kept = Object.entries(given).filter(
    ([name, value]) => value !== undefined && name in spec.params && !spec.params[name]!.unrecorded,
  );
  const args = Object.fromEntries(
    kept.map(([name, value]) => [
      name,
      spec.params[name]!.kind !== 'target' ? value : Array.isArray(value) ? value.map(stable) : stable(value as string),
    ]),
  );
  return { spec, args, timeoutMs, widget: given.widget as string | undefined };
}

/** A ref names nothing in another session. One is left only if its element was gone before it could be described. */
export function hasRef({ spec, args }: HistoryEntry): boolean {
  return Object.entries(args).some(
    ([name, value]) =>
      spec.params[name]!.kind === 'target' && [value].flat().some((each) => leadingRef(each as string)),
  );
}
