import { expect, test } from 'vitest';
import { placeTags } from '../../src/artifacts/tag-places';

test.each([8, 14, 24, 60])('tags on a grid of controls %i pixels wide stay apart and in the image', (size) => {
  const labels = Array.from({ length: 100 }, (_, at) => ({
    ref: `e${at + 1}`,
    x: (at % 10) * size,
    y: Math.floor(at / 10) * size,
    width: size,
    height: size,
  }));
  const tags = placeTags(labels, { width: 800, height: 600 }).map(({ tag }) => tag);
  for (const one of tags) {
    expect(one.x >= 0 && one.y >= 0 && one.x + one.width <= 800 && one.y + one.height <= 600).toBe(true);
    const touching = tags.filter(
      ({ x, y, width, height }) =>
        x < one.x + one.width && one.x < x + width && y < one.y + one.height && one.y < y + height,
    );
    expect(touching).toEqual([one]);
  }
});
