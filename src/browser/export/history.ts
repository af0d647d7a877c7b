import type { Args } from '../../commands/spec';
import { leadingRef } from '../../syntax/target';
import type { RecordedCommand } from './writer';

const MOST_ENTRIES = 1000;
const MOST_CHARACTERS = 10_000_000;

export interface HistoryEntry {
  spec: RecordedCommand;
  args: Args;
  timeoutMs?: number;
  /** The kind of widget that the command found, and put among its arguments. */
  widget?: string;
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
  private size = 0;

  /** `locators` has a stable form for each target that needs one. */
  add(spec: RecordedCommand, given: Args, locators: Map<string, string>, timeoutMs?: number): void {
    const stable = (target: string): string => locators.get(target) ?? target;
    const kept = Object.entries(given).filter(
      ([name, value]) => value !== undefined && name in spec.params && !spec.params[name]!.unrecorded,
    );
    const args = Object.fromEntries(
      kept.map(([name, value]) => [
        name,
        spec.params[name]!.kind !== 'target'
          ? value
          : Array.isArray(value)
            ? value.map(stable)
            : stable(value as string),
      ]),
    );
    this.entries.push({ spec, args, timeoutMs, widget: given.widget as string | undefined });
    this.size += JSON.stringify(args).length;
    while (this.entries.length > MOST_ENTRIES || (this.size > MOST_CHARACTERS && this.entries.length > 1)) {
      this.size -= JSON.stringify(this.entries.shift()!.args).length;
      this.dropped++;
    }
  }
}

/** A ref names nothing in another session. One is left only if its element was gone before it could be described. */
export function hasRef({ spec, args }: HistoryEntry): boolean {
  return Object.entries(args).some(
    ([name, value]) =>
      spec.params[name]!.kind === 'target' && [value].flat().some((each) => leadingRef(each as string)),
  );
}
