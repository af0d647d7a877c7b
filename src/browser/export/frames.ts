import type { Support, Writer } from './writer';

const SUM_OVER_FRAMES: Support = {
  top: `// Adds up over the page, or over its visible frames if the page itself has no match.
async function sumOverFrames(page, find, measure) {
  if (await find(page).count()) return Number(await measure(find(page)));
  const isShown = async (frame) => !frame.parentFrame() || ((await isShown(frame.parentFrame())) && (await frame.frameElement()).isVisible());
  const inFrame = async (frame) => ((await isShown(frame)) ? Number((await measure(find(frame))) ?? NaN) : 0);
  // A lazy frame has no document to ask.
  const loaded = page.frames().filter((frame) => frame.parentFrame() && frame.url());
  const sum = (await Promise.all(loaded.map((frame) => inFrame(frame).catch(() => NaN)))).reduce((a, b) => a + b, 0);
  // A frame that was changing is asked again.
  return Number.isNaN(sum) ? sumOverFrames(page, find, measure) : sum;
}`,
};

/** An expression for a check that is about no one frame. `measure` is the source of a function of a locator. */
export function sumOverFrames(locator: string, measure: string, write: Writer): string {
  write.use(SUM_OVER_FRAMES);
  return `sumOverFrames(page, (page) => ${locator}, ${measure})`;
}
