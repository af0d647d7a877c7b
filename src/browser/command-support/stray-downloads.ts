import { downloadName } from '../../artifacts/download-name';
import type { ResultFiles } from '../../artifacts/result-files';
import type { Secrets } from '../../artifacts/secrets';
import type { DownloadNews } from '../../protocol/companion';
import { messageOf } from '../../system/errors';

const MOST_NOTES = 20;
const MOST_PLACES = 100;

/** The downloads that no command waits for. The daemon names them, as only it knows the secrets. */
export class StrayDownloads {
  private readonly underWay = new Map<string, { url: string; destination?: string; suffix: string }>();
  private readonly moving = new Set<Promise<unknown>>();
  private readonly notes: string[] = [];
  private readonly latest: { url: string; destination?: string }[] = [];

  constructor(
    private readonly files: ResultFiles,
    private readonly secrets: Secrets,
    private readonly onUnsaved: (message: string) => void,
  ) {}

  hear(news: DownloadNews): void {
    if (news.state === 'started') return this.begin(news.scratch, news.url, news.name);
    const { url, ...place } = this.underWay.get(news.scratch)!;
    this.underWay.delete(news.scratch);
    if (news.state === 'failed') return this.note(`The download of ${url} failed: ${news.why}.`);
    const move = this.files.deliver({ ...place, kind: 'download' }, news.scratch).catch((error: unknown) => {
      this.note(messageOf(error));
      this.onUnsaved(messageOf(error));
    });
    this.moving.add(move);
    void move.then(() => this.moving.delete(move));
  }

  /** Where a download of this URL goes. `back` is 1 for the latest, 2 for the one before it. */
  placeOf(url: string, back: number): string | undefined {
    return this.latest.filter((each) => each.url === url).at(-back)?.destination;
  }

  takeNotes(): string[] {
    return this.notes.splice(0);
  }

  /** Returns when the finished ones are in place, with the notes that no command has shown. */
  async finish(): Promise<string[]> {
    await Promise.all(this.moving);
    for (const { url } of this.underWay.values()) this.note(`The download of ${url} had not finished.`);
    return this.takeNotes();
  }

  private begin(scratch: string, url: string, name: string): void {
    const suffix = `-${downloadName(name, this.secrets)}`;
    let destination: string | undefined;
    try {
      destination = this.files.prepare({ kind: 'download', suffix });
      this.note(
        `A download started, and will be saved as ${destination}. \`browsecli download TARGET\` waits for one.`,
      );
    } catch {
      // Its delivery meets the same fault, and says where the file is instead.
      this.note('A download started. `browsecli download TARGET` waits for one.');
    }
    this.underWay.set(scratch, { url, destination, suffix });
    if (this.latest.push({ url, destination }) > MOST_PLACES) this.latest.shift();
  }

  private note(text: string): void {
    if (this.notes.length < MOST_NOTES) this.notes.push(text);
  }
}
