import { readFile, writeFile } from 'node:fs/promises';
import { gzipSync, inflateRawSync } from 'node:zlib';
import { Failure } from '../system/errors';

const END_MARK = Buffer.from('PK\x05\x06', 'latin1');
/** The sizes of a zip's records, without their names. */
const [LOCAL_SIZE, LISTING_SIZE, END_SIZE] = [30, 46, 22];
/** Beyond these, a zip needs the 64-bit form of its records. */
const [MOST_ENTRIES, MOST_BYTES] = [0xfffe, 0xfffffffe];
const SIZES_FOLLOW_DATA = 0x8;
/** Where these stand among an entry's fields. */
const [METHOD, CHECKSUM, PACKED_SIZE, SIZE] = [4, 10, 14, 18];
const DEFLATED = 8;

interface Entry {
  name: string;
  /** The fields that both of an entry's records have, from its version to its sizes. */
  fields: Buffer;
  compressed: Buffer;
}

/** Playwright's viewer shows every `NAME.trace` of a zip on one timeline. The other files are named by their content. */
export async function mergeTraces(parts: string[], destination: string): Promise<void> {
  const entries = new Map<string, Entry>();
  for (const [index, part] of parts.entries()) {
    for (const entry of readZip(await readFile(part))) {
      const name = index > 0 && entry.name.startsWith('trace.') ? `${index}-${entry.name}` : entry.name;
      entries.set(name, { ...entry, name });
    }
  }
  await writeFile(destination, zipOf([...entries.values()]));
}

function requireSmall(entries: number, bytes: number): void {
  if (entries <= MOST_ENTRIES && bytes <= MOST_BYTES) return;
  throw new Failure('tool-error', 'The traces of the contexts are too large for one zip. Trace a shorter stretch.');
}

export function readZip(zip: Buffer): Entry[] {
  const end = zip.lastIndexOf(END_MARK);
  const count = zip.readUInt16LE(end + 10);
  let at = zip.readUInt32LE(end + 16);
  requireSmall(count, at);
  return Array.from({ length: count }, () => {
    const listing = zip.subarray(at);
    const [nameLength, local] = [listing.readUInt16LE(28), listing.readUInt32LE(42)];
    const data = local + LOCAL_SIZE + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    const fields = listing.subarray(6, 28);
    fields.writeUInt16LE(fields.readUInt16LE(2) & ~SIZES_FOLLOW_DATA, 2);
    at += LISTING_SIZE + nameLength + listing.readUInt16LE(30) + listing.readUInt16LE(32);
    return {
      name: listing.toString('utf8', LISTING_SIZE, LISTING_SIZE + nameLength),
      fields,
      compressed: zip.subarray(data, data + listing.readUInt32LE(20)),
    };
  });
}

export function contentOf({ fields, compressed }: Entry): Buffer {
  return fields.readUInt16LE(METHOD) === DEFLATED ? inflateRawSync(compressed) : compressed;
}

export function withContent(entry: Entry, content: Buffer): Entry {
  // A gzip is the deflated data between a header and its CRC-32, for which older Nodes have no function.
  const gzip = gzipSync(content);
  const [compressed, fields] = [gzip.subarray(10, -8), Buffer.from(entry.fields)];
  fields.writeUInt16LE(DEFLATED, METHOD);
  gzip.subarray(-8, -4).copy(fields, CHECKSUM);
  fields.writeUInt32LE(compressed.length, PACKED_SIZE);
  fields.writeUInt32LE(content.length, SIZE);
  return { ...entry, fields, compressed };
}

/** The entries are copied as they were compressed. */
export function zipOf(entries: Entry[]): Buffer[] {
  const [body, listings]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const { name, fields, compressed } of entries) {
    const nameBytes = Buffer.from(name);
    const [local, listing] = [Buffer.alloc(LOCAL_SIZE), Buffer.alloc(LISTING_SIZE)];
    local.write('PK\x03\x04', 'latin1');
    fields.copy(local, 4);
    local.writeUInt16LE(nameBytes.length, 26);
    listing.write('PK\x01\x02\x14', 'latin1');
    local.copy(listing, 6, 4);
    listing.writeUInt32LE(offset, 42);
    body.push(local, nameBytes, compressed);
    listings.push(listing, nameBytes);
    offset += LOCAL_SIZE + nameBytes.length + compressed.length;
    requireSmall(entries.length, offset);
  }
  const directory = Buffer.concat(listings);
  const end = Buffer.concat([END_MARK], END_SIZE);
  end.writeUInt16LE(entries.length, 8);
  end.writeUInt16LE(entries.length, 10);
  end.writeUInt32LE(directory.length, 12);
  end.writeUInt32LE(offset, 16);
  return [...body, directory, end];
}
