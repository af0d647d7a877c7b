import { readFile } from 'node:fs/promises';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { preview } from '../artifacts/images';
import type { FileResult, Outcome } from '../protocol/outcome';
import { messageOf } from '../system/errors';
import { pngSize } from '../system/png';
import { isObject } from '../system/text-file';

type Content = CallToolResult['content'];

/** Models refuse larger images. The bytes make 5 MiB in base64. */
const MOST_IMAGE_BYTES = 3.75 * 1024 * 1024;
const LONGEST_SIDE = 8000;

const note = (text: string): Content[number] => ({ type: 'text', text: `Note: ${text}` });

/** By the bytes, since a file's name need not tell its format. */
function imageContent(image: Buffer): Content[number] {
  const format = pngSize(image) ? 'png' : image[0] === 0xff ? 'jpeg' : 'webp';
  return { type: 'image', mimeType: `image/${format}`, data: image.toString('base64') };
}

async function inlineImage({ path, width = 0, height = 0 }: FileResult): Promise<Content> {
  const image = await readFile(path);
  const longest = Math.max(width, height);
  if (image.length <= MOST_IMAGE_BYTES && longest <= LONGEST_SIDE) return [imageContent(image)];
  for (let side = Math.min(longest, LONGEST_SIDE); ; side = Math.ceil(side / 2)) {
    const { data, ...size } = await preview(image, side);
    if (data.length > MOST_IMAGE_BYTES) continue;
    const told = `The image here is a JPEG copy of ${size.width}x${size.height}. The file has the original, of ${width}x${height}.`;
    return [note(told), imageContent(data)];
  }
}

/** A command's outcome as the result of a tool call. */
export async function toToolResult(outcome: Outcome, earlierNotes: string[]): Promise<CallToolResult> {
  const text = outcome.ok ? (outcome.text ?? 'Done.') : outcome.error.message;
  const notes = [...earlierNotes, ...outcome.notes];
  const images = await Promise.all(
    (outcome.files ?? [])
      .filter((file) => file.width)
      .map((file) => inlineImage(file).catch((error: unknown) => [note(`The image is left out: ${messageOf(error)}`)])),
  );
  // Some clients show structured content instead of the rest, so it has the notes, and an image goes without it.
  const structured = outcome.files && images.length === 0 && isObject(outcome.result) ? outcome.result : undefined;
  return {
    content: [{ type: 'text', text }, ...notes.map(note), ...images.flat()],
    isError: !outcome.ok,
    ...(structured && { structuredContent: { ...structured, ...(notes.length > 0 && { notes }) } }),
  };
}
