import { statSync } from 'node:fs';
import { sep } from 'node:path';
import { flowsUnder } from '../../flows/discover';
import { readFlow, type Flow, type FlowSettings } from '../../flows/parse';
import { messageOf } from '../../system/errors';
import { realPath } from './plan';

/** Differs after any save, whether that wrote into the file or put another in its place. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return 'missing';
  }
}

/**
 * Files as they were when they were read. Asking for their stamps works where the system's events do not: in a
 * container's mounts, on network drives, and through links.
 */
export class ReadFiles {
  private readonly stamps = new Map<string, string>();

  readonly note = (path: string): void => void (this.stamps.has(path) || this.stamps.set(path, stampOf(path)));

  /** Gives a line for each file that has changed, which changes again with each further write. */
  changes(only?: RegExp): string[] {
    return [...this.stamps].flatMap(([path, before]) => {
      const now = only && !only.test(path) ? before : stampOf(path);
      return now === before ? [] : `${path} ${now}`;
    });
  }
}

export interface WatchedFlow {
  file: string;
  read: ReadFiles;
  flow?: Flow;
  fault?: string;
}

/** The flows under some paths, each with the parts and the data that it is made of. */
export class WatchedFlows {
  private entries = new Map<string, WatchedFlow>();
  private listed: string[] = [];
  private folders?: Map<string, string | undefined>;

  constructor(
    private readonly paths: string[],
    /** The setup and the teardown. */
    private readonly leftOut: string[],
    private readonly settings: FlowSettings,
    /** Throws if the flow cannot run. */
    private readonly check: (flow: Flow) => void,
  ) {}

  get all(): WatchedFlow[] {
    return [...this.entries.values()];
  }

  /** What is not as `refresh` last saw it. */
  changes(only?: RegExp): string[] {
    const files = new Set(this.list());
    return [
      ...[...files].filter((file) => !this.entries.has(file)).map((file) => `${file} ${stampOf(file)}`),
      ...this.all.flatMap(({ file, read }) => (files.has(file) ? read.changes(only) : `${file} gone`)),
    ];
  }

  /** Reads the flows that are new or have changed, and gives them. */
  async refresh(): Promise<{ saved: WatchedFlow[]; removed: WatchedFlow[] }> {
    const before = this.entries;
    const saved: WatchedFlow[] = [];
    this.entries = new Map();
    for (const file of this.list()) {
      let entry = before.get(file);
      if (!entry || entry.read.changes().length > 0) saved.push((entry = await this.read(file)));
      this.entries.set(file, entry);
    }
    return { saved, removed: [...before.values()].filter(({ file }) => !this.entries.has(file)) };
  }

  private async read(file: string): Promise<WatchedFlow> {
    const read = new ReadFiles();
    try {
      const flow = await readFlow(file, { ...this.settings, asTest: true, onRead: read.note });
      if (!flow.helper) this.check(flow);
      return { file, read, flow };
    } catch (error) {
      return { file, read, fault: messageOf(error) };
    }
  }

  /** Walks the folders only if one of them has gained or lost an entry. */
  private list(): string[] {
    const now = new Map([...(this.folders?.keys() ?? [])].map((folder) => [folder, stampOf(folder)]));
    if (this.folders && [...now].every(([folder, stamp]) => this.folders!.get(folder) === stamp)) return this.listed;
    const walked = [...this.paths];
    try {
      const found = this.paths.flatMap((path) => {
        const stats = statSync(path, { throwIfNoEntry: false });
        if (!stats?.isDirectory()) return stats ? path : [];
        const seen = new Set<string>();
        const files = flowsUnder(path, seen);
        for (const folder of seen) walked.push(folder);
        return files;
      });
      const leftOut = this.leftOut.map(realPath);
      const tests = found.filter((file) => !leftOut.includes(realPath(file)));
      this.listed = [...new Set(tests.map((file) => file.replaceAll(sep, '/')))].sort();
      // A new folder had no stamp before it was read, so it is read once more.
      this.folders = new Map(walked.map((folder) => [folder, now.get(folder)]));
    } catch (error) {
      // A folder may go away while it is walked.
      if (!['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
    return this.listed;
  }
}
