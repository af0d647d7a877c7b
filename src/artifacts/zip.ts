import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { open, type Entry, type Options, type ZipFile as ZipReader } from 'yauzl';
import { ZipFile } from 'yazl';

const QUICK_LEVEL = 3;

export interface Zipped {
  name: string;
  /** The content can be read until the next entry is asked for. */
  content: AsyncIterable<Buffer>;
  /** It is compressed already, as a picture is. */
  isPacked?: boolean;
}

export async function* readZip(path: string): AsyncGenerator<Zipped> {
  const zip = await promisify<string, Options, ZipReader>(open)(path, { lazyEntries: true, autoClose: false });
  const read = promisify<Entry, Readable>(zip.openReadStream.bind(zip));
  async function* contentOf(entry: Entry): AsyncGenerator<Buffer> {
    yield* await read(entry);
  }
  try {
    for (let left = zip.entryCount; left > 0; left--) {
      const entry = await new Promise<Entry>((resolve, reject) =>
        zip.removeAllListeners().once('entry', resolve).once('error', reject).readEntry(),
      );
      yield { name: entry.fileName, content: contentOf(entry) };
    }
  } finally {
    zip.close();
  }
}

/** Holds one piece of one entry in memory at a time. */
export async function writeZip(path: string, entries: AsyncIterable<Zipped> | Zipped[]): Promise<void> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on('error', (error: Error) => output.destroy(error));
  const fill = async (): Promise<void> => {
    for await (const { name, content, isPacked } of entries) {
      const source = Readable.from(content, { objectMode: false });
      zip.addReadStream(source, name, { compressionLevel: isPacked ? 0 : QUICK_LEVEL });
      await new Promise((done, fail) => source.once('end', done).once('error', fail));
    }
    zip.end();
  };
  fill().catch((error: Error) => output.destroy(error));
  await pipeline(output, createWriteStream(path));
}
