import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Failure, messageOf, systemCode, type ErrorCode } from './errors';

export function formatBytes(bytes: number): string {
  return `${bytes / 1024 / 1024} MiB`;
}

/** UTF-8, or what a BOM says. */
export function decodeText(bytes: Uint8Array, name: string, code: ErrorCode = 'usage'): string {
  const text = legacyHookDecode(bytes, 'utf-8');
  // The decoder puts this character for bytes that it cannot read.
  if (!text.includes('\uFFFD') || isUtf8(bytes)) return text;
  throw new Failure(code, `${name} is not UTF-8 text. Save it as UTF-8.`);
}

export function tooLarge(path: string, maxBytes: number, code: ErrorCode = 'usage'): Failure {
  return new Failure(code, `${path} is larger than the limit of ${formatBytes(maxBytes)}.`);
}

const CHUNK_BYTES = 64 * 1024;

/** Counts what it reads, since a pipe or a device has no size to ask for. Gives `undefined` past the limit. */
function readUpTo(path: string, maxBytes: number): Buffer | undefined {
  const file = openSync(path, 'r');
  try {
    const chunks: Buffer[] = [];
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let size = 0; size <= maxBytes;) {
      const count = readSync(file, buffer);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(buffer.subarray(0, count)));
      size += count;
    }
    return undefined;
  } finally {
    closeSync(file);
  }
}

export function readTextFile(path: string, maxBytes: number, code: ErrorCode = 'usage'): string {
  let bytes: Buffer | undefined;
  try {
    bytes = readUpTo(path, maxBytes);
  } catch (error) {
    const why = systemCode(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new Failure(code, `Cannot read ${path}: ${why}.`);
  }
  if (!bytes) throw tooLarge(path, maxBytes, code);
  return decodeText(bytes, path, code);
}

/** Text that was copied from a chat or a README may still have the fence of its code block around it. */
export function refuseCodeFence(text: string, name: string, code: ErrorCode = 'usage'): void {
  if (/^\s*```/.test(text))
    throw new Failure(
      code,
      `${name} begins with the \`\`\` of a Markdown code block. Remove that line and the closing one.`,
    );
}

export function parseJson(text: string, name: string, code: ErrorCode = 'usage'): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 quotes the text around the fault, which may be a secret.
    throw new Failure(code, `${name} is not valid JSON: ${messageOf(error).replace(/, (\.\.\.)?".*/s, '')}.`);
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
