interface Point {
  x: number;
  y: number;
}

interface Rectangle extends Point {
  width: number;
  height: number;
}

type Named = Rectangle & { ref: string };

export interface PlacedTag {
  label: Named;
  tag: Rectangle;
  /** Where a line from the tag ends, if the tag had to stand away from its control. */
  leader?: Point;
}

const [TAG_HEIGHT, CHARACTER_WIDTH, PADDING] = [13, 6.7, 4];
/** How many tags' widths and heights away a free place is looked for. */
const FARTHEST = 24;
const BAND_HEIGHT = 32;

function overlaps(one: Rectangle, other: Rectangle): boolean {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** Rectangles by the strips of the image that they touch, so that a tag is compared only with those near it. */
class Bands {
  private readonly bands: Rectangle[][];

  constructor(imageHeight: number) {
    this.bands = Array.from({ length: Math.ceil((imageHeight + TAG_HEIGHT) / BAND_HEIGHT) }, () => []);
  }

  add(rectangle: Rectangle): void {
    for (const band of this.touchedBy(rectangle)) band.push(rectangle);
  }

  under(tag: Rectangle): Rectangle[] {
    return this.touchedBy(tag).flatMap((band) => band.filter((other) => overlaps(tag, other)));
  }

  private touchedBy({ y, height }: Rectangle): Rectangle[][] {
    const bandAt = (top: number): number => Math.floor(Math.max(top, 0) / BAND_HEIGHT);
    return this.bands.slice(bandAt(y), bandAt(y + height) + 1);
  }
}

/** Ring by ring, the places around a point. */
function* around({ x, y }: Point, width: number): Generator<Point> {
  for (let ring = 1; ring <= FARTHEST; ring++) {
    for (let across = 0; across <= ring / 2; across++) {
      const down = ring - 2 * across;
      for (const [left, up] of [
        [1, -1],
        [1, 1],
        [-1, -1],
        [-1, 1],
      ] as const)
        yield { x: x + left * across * (width + 1), y: y + up * down * (TAG_HEIGHT + 1) };
    }
  }
}

/** Gives each label's tag a place in the image that no other tag has: at its control if it can, or else close by. */
export function placeTags(labels: Named[], image: { width: number; height: number }): PlacedTag[] {
  const [taken, controls] = [new Bands(image.height), new Bands(image.height)];
  for (const label of labels) controls.add(label);
  return labels.map((label) => {
    const { x, y } = label;
    const width = Math.ceil(CHARACTER_WIDTH * label.ref.length + PADDING);
    const at = (point: Point): Rectangle => ({
      x: Math.round(clamp(point.x, 0, image.width - width)),
      y: Math.round(clamp(point.y, 0, image.height - TAG_HEIGHT)),
      width,
      height: TAG_HEIGHT,
    });
    const isFree = (tag: Rectangle): boolean => taken.under(tag).length === 0;
    // A tag on another control would be taken for that one's.
    const middle = { x: x + label.width / 2, y: y + label.height / 2, width: 0.1, height: 0.1 };
    const isClear = (tag: Rectangle): boolean =>
      isFree(tag) && controls.under(tag).every((other) => overlaps(other, middle));
    const beside = [
      { x, y: y - TAG_HEIGHT },
      { x: x - width, y },
      { x: x + label.width, y },
      { x, y: y + label.height },
      { x, y },
    ].map(at);
    const near = beside.find(isClear) ?? (label.width >= width ? [at(label)].find(isFree) : undefined);
    const far = (fits: typeof isFree): Rectangle | undefined => [...around(label, width)].map(at).find(fits);
    const tag = near ?? far(isClear) ?? far(isFree) ?? at(label);
    taken.add(tag);
    if (near) return { label, tag };
    const inset = Math.min(label.width, label.height, 12) / 2;
    const leader = {
      x: clamp(tag.x + width / 2, x + inset, x + label.width - inset),
      y: clamp(tag.y + TAG_HEIGHT / 2, y + inset, y + label.height - inset),
    };
    return { label, tag, leader };
  });
}
