import type { Sharp, SharpOptions } from 'sharp';
import { Failure, ignore, messageOf } from '../system/errors';
import { pngSize } from '../system/png';
import type { placeTags } from './tag-places';

export type ImageFormat = 'png' | 'jpeg' | 'webp';

interface Size {
  width: number;
  height: number;
}

export interface Label {
  ref: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Difference {
  pixels: number;
  ratio: number;
  /** Says so, when the two are not of one size. */
  sizes?: string;
  drawDiff(): Promise<Buffer>;
}

/** Two images of one size, as RGBA. */
export interface PixelPair extends Size {
  expected: Uint8Array;
  actual: Uint8Array;
}

export interface PixelVerdict {
  pixels: number;
  diff: Uint8Array;
}

async function open(image: Uint8Array, options?: SharpOptions): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  return sharp(image, { limitInputPixels: false, ...options });
}

export async function imageSize(image: Buffer): Promise<Size | undefined> {
  const size =
    pngSize(image) ??
    (await open(image)
      .then((opened) => opened.metadata())
      .catch(ignore));
  return size && { width: size.width, height: size.height };
}

export async function convert(png: Buffer, format: ImageFormat, maxSize = Infinity): Promise<{ data: Buffer } & Size> {
  const size = pngSize(png)!;
  const shrinks = Math.max(size.width, size.height) > maxSize;
  if (format === 'png' && !shrinks) return { data: png, ...size };
  const image = await open(png);
  if (shrinks) image.resize(maxSize, maxSize, { fit: 'inside' });
  try {
    const { data, info } = await image
      .toFormat(format, format === 'png' ? {} : { quality: 90 })
      .toBuffer({ resolveWithObject: true });
    return { data, width: info.width, height: info.height };
  } catch (error) {
    throw new Failure(
      'tool-error',
      `Cannot make a ${format} of ${size.width}x${size.height}: ${messageOf(error)}. Try PNG, or --max-size.`,
    );
  }
}

/** A JPEG of an image in any format, with neither side longer than `maxSize`. */
export async function preview(image: Buffer, maxSize: number): Promise<{ data: Buffer } & Size> {
  const smaller = (await open(image)).resize(maxSize, maxSize, { fit: 'inside', withoutEnlargement: true });
  const { data, info } = await smaller.jpeg().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** A part of a picture, with its place in CSS pixels. */
export interface Piece extends Size {
  x: number;
  y: number;
  image: Buffer;
}

export async function stitch(pieces: Piece[]): Promise<Buffer> {
  const scale = pngSize(pieces[0]!.image)!.width / pieces[0]!.width;
  const placed = pieces.map(({ x, y, image }) => ({
    input: image,
    left: Math.floor(x * scale),
    top: Math.floor(y * scale),
  }));
  const width = Math.max(...placed.map(({ left, input }) => left + pngSize(input)!.width));
  const height = Math.max(...placed.map(({ top, input }) => top + pngSize(input)!.height));
  const first = pngSize(pieces[0]!.image)!;
  return (await open(pieces[0]!.image))
    .extend({ right: width - first.width, bottom: height - first.height, background: 'white' })
    .composite(placed)
    .png()
    .toBuffer();
}

/** A tag has the colour of its outline, which tells neighbours apart. White is legible on each. */
const TAG_COLOURS = ['#d6006c', '#0b57d0', '#0a7030', '#a34700', '#6a1b9a', '#00696f', '#333333'];

/** Drawn onto the image, so that the page is left as it was. `width` is the image's in CSS pixels. */
export async function annotate(
  png: Buffer,
  { labels, width }: { labels: Label[]; width: number },
  place: (...args: Parameters<typeof placeTags>) => Promise<ReturnType<typeof placeTags>>,
): Promise<Buffer> {
  const size = pngSize(png)!;
  const height = (size.height * width) / size.width;
  const inView = labels.filter(
    (box) => box.x < width && box.y < height && box.x + box.width > 0 && box.y + box.height > 0,
  );
  const placed = await place(inView, { width, height });
  const colour = (at: number): string => TAG_COLOURS[at % TAG_COLOURS.length]!;
  const outlines = placed.map(({ label, tag, leader }, at) => {
    const line = leader
      ? `<path d="M${tag.x + tag.width / 2} ${tag.y + tag.height / 2}L${leader.x} ${leader.y}"/><circle cx="${leader.x}" cy="${leader.y}" r="1.5"/>`
      : '';
    return `<g fill="none" stroke="${colour(at)}" stroke-width="1.25"><rect x="${label.x}" y="${label.y}" width="${label.width}" height="${label.height}"/>${line}</g>`;
  });
  const tags = placed.map(
    ({ label, tag }, at) =>
      `<rect x="${tag.x}" y="${tag.y}" width="${tag.width}" height="${tag.height}" rx="2" fill="${colour(at)}"/><text x="${tag.x + 2}" y="${tag.y + 10}">${label.ref}</text>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}" viewBox="0 0 ${width} ${height}"
    font-family="monospace" font-size="11" font-weight="bold" fill="white">${outlines.join('')}${tags.join('')}</svg>`;
  return (await open(png))
    .composite([{ input: Buffer.from(svg), limitInputPixels: false }])
    .png()
    .toBuffer();
}

/** The size of a diff, and the first of the pixels that it marks as different, which are pure red. */
export async function firstMarked(diff: Buffer): Promise<(Size & { x: number; y: number }) | undefined> {
  const { data, info } = await (await open(diff)).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  for (let at = 0; at < width * height; at++)
    if (data.readUInt32BE(4 * at) === 0xff0000ff) return { width, height, x: at % width, y: Math.floor(at / width) };
  return undefined;
}

export async function compare(
  expected: Buffer,
  actual: Buffer,
  comparePixels: (pair: PixelPair) => Promise<PixelVerdict>,
): Promise<Difference> {
  const [was, is] = [pngSize(expected)!, pngSize(actual)!];
  const [width, height] = [Math.max(was.width, is.width), Math.max(was.height, is.height)];
  const sameSize = was.width === is.width && was.height === is.height;
  const sizes = sameSize ? undefined : `the image is ${is.width}x${is.height}, the baseline ${was.width}x${was.height}`;
  const drawing = (diff?: Uint8Array) => async (): Promise<Buffer> =>
    (await open(diff ?? new Uint8Array(width * height * 4), { raw: { width, height, channels: 4 } })).png().toBuffer();
  if (expected.equals(actual)) return { pixels: 0, ratio: 0, drawDiff: drawing() };
  const pixelsOf = async (png: Buffer, own: Size): Promise<Buffer> =>
    (await open(png))
      .toColourspace('srgb')
      .ensureAlpha()
      .extend({ right: width - own.width, bottom: height - own.height, background: '#ff00ff' })
      .raw()
      .toBuffer();
  const pair = { expected: await pixelsOf(expected, was), actual: await pixelsOf(actual, is), width, height };
  const { pixels, diff } = await comparePixels(pair);
  return { pixels, ratio: pixels / (width * height), sizes, drawDiff: drawing(diff) };
}
