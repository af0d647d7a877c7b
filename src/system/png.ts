/** Reads the header alone, so that a plain screenshot never loads an image library. */
export function pngSize(image: Buffer): { width: number; height: number } | undefined {
  if (image.length < 24 || image.toString('latin1', 1, 4) !== 'PNG') return undefined;
  return { width: image.readUInt32BE(16), height: image.readUInt32BE(20) };
}
