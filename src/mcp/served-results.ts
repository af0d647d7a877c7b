import { readFile } from 'node:fs/promises';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { preview } from '../artifacts/images';
import type { FileResult } from '../protocol/outcome';
import { messageOf } from '../system/errors';
import { pngSize } from '../system/png';
import { isObject } from '../system/text-file';

type Content = CallToolResult['content'];

/** What a tool call has to say. */
export interface Answer {
  isError: boolean;
  text: string;
  /** A line for each thing that an action set off. */
  effects: string[];
  notes: string[];
  files?: FileResult[];
  result?: unknown;
}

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

export async function toToolResult({ isError, text, effects, notes, files, result }: Answer): Promise<CallToolResult> {
  const images = await Promise.all(
    (files ?? [])
      .filter((file) => file.width)
      .map((file) => inlineImage(file).catch((error: unknown) => [note(`The image is left out: ${messageOf(error)}`)])),
  );
  const setOff: Content = effects.length > 0 ? [{ type: 'text', text: effects.join('\n') }] : [];
  // Some clients show structured content instead of the rest, so it has all that is said, and an image goes without it.
  const structured = files && images.length === 0 && isObject(result) ? result : undefined;
  const said = { ...(effects.length > 0 && { effects }), ...(notes.length > 0 && { notes }) };
  return {
    content: [{ type: 'text', text }, ...setOff, ...notes.map(note), ...images.flat()],
    isError,
    ...(structured && { structuredContent: { ...structured, ...said } }),
  };
}
