import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, extname, relative } from 'node:path';
import { annotate, compare, convert, type ImageFormat } from '../../../artifacts/images';
import type { ShotArgs } from '../../../companion/features/capture/screenshot';
import { Failure } from '../../../system/errors';
import { engineOf } from '../../../protocol/abilities';
import { fileOutput, NOTHING, type Output } from '../../../protocol/outcome';
import { cannotTell, conclude } from '../../../protocol/verdict';
import { pngSize } from '../../../system/png';
import { poll } from '../../../system/time';
import {
  choice,
  flag,
  integer,
  many,
  number,
  optional,
  path,
  required,
  target,
  unrecorded,
} from '../../../commands/params';
import type { BrowserScope } from '../../command-support/scope';
import type { Writer } from '../../export/writer';
import { saving } from '../../export/saving';
import { runJob } from '../../jobs/run-job';
import { command } from '../../command-support/define';
import { assertionOn, checkFailed, expectation, not } from '../../command-support/expectation';

const FORMATS: Record<string, ImageFormat> = { '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg', '.webp': 'webp' };

const PAPERS = ['Letter', 'Legal', 'Tabloid', 'Ledger', 'A0', 'A1', 'A2', 'A3', 'A4', 'A5', 'A6'] as const;

const framing = {
  target: target('only this element'),
  fullPage: flag('the whole page, not just the viewport'),
  mask: many(target('paint over whatever matches')),
  force: flag('go on when a mask matches nothing'),
};

function checkFraming(args: { target?: string; fullPage?: boolean }): void {
  if (args.target !== undefined && args.fullPage) throw new Failure('usage', 'Give --target or --full-page, not both.');
}

function formatOf({ filename, type }: { filename?: string; type?: ImageFormat }): ImageFormat {
  const extension = extname(filename ?? '').toLowerCase();
  const named = FORMATS[extension];
  if (!named && !type && extension !== '')
    throw new Failure('usage', `A screenshot is .png, .jpg or .webp, not ${extension}.`);
  if (named && type && named !== type)
    throw new Failure('usage', `--type ${type} does not agree with the name's ${extension}.`);
  return type ?? named ?? 'png';
}

/** With `whole`, an image that is known to lack a part is an error, unless `drawn` asks for it. */
async function shoot(
  scope: BrowserScope,
  args: Omit<ShotArgs, 'path'> & { whole?: boolean; drawn?: boolean },
): Promise<Buffer> {
  const scratch = scope.scratch('screenshot.png');
  const { labels, gaps = [] } = await scope.page('screenshot', { ...args, path: scratch });
  if (args.whole && gaps.length > 0) conclude(cannotTell(gaps.join(' '), 'drawn'), { drawn: args.drawn });
  scope.notes.push(...gaps.filter((gap) => !scope.notes.includes(gap)));
  const image = await readFile(scratch);
  if (!pngSize(image)?.width)
    throw new Failure('tool-error', 'The image came out empty. The page may be too large for one.');
  return labels
    ? annotate(image, labels, (shown, size) => runJob(scope, 'placeTags', shown.length, shown, size))
    : image;
}

interface BaselineArgs extends Omit<ShotArgs, 'path'> {
  baseline: string;
  maxDiff?: number;
  update?: boolean;
  not?: boolean;
  drawn?: boolean;
}

/** An image counts only when two in a row are the same. */
async function stableShot(
  scope: BrowserScope,
  args: BaselineArgs,
  until: number,
): Promise<{ image: Buffer; stable: boolean }> {
  // An image that equals the baseline shows nothing that the baseline hides, whatever the masks matched.
  const force = args.force || (!args.update && !args.not);
  const wanted = { ...args, force, still: true, whole: true };
  let image = await shoot(scope, wanted);
  const again = async (): Promise<boolean> => image.equals((image = await shoot(scope, { ...wanted, loaded: true })));
  const stable = await poll(again, Boolean, { until, signal: scope.signal });
  return { image, stable };
}

/** No two engines draw a page alike. Chromium's baseline has the name as it is given, and Firefox's is cart.firefox.png. */
function baselineFor({ state }: BrowserScope, given: string): string {
  const engine = engineOf(state.options);
  return engine === 'chromium' ? given : given.replace(new RegExp(`(\\.${engine})?(\\.png)$`, 'i'), `.${engine}$2`);
}

async function expectScreenshot(scope: BrowserScope, args: BaselineArgs): Promise<Output> {
  const { maxDiff = 0 } = args;
  const baseline = baselineFor(scope, args.baseline);
  const subject = `expect screenshot ${relative(scope.invocation.cwd, baseline)} failed.`;
  const until = performance.now() + scope.budget.action;
  const keep = async (kind: string, image: Buffer): Promise<string> =>
    (await scope.files.write({ kind, suffix: '.png' }, image)).path;
  if (args.update || !existsSync(baseline)) {
    const { image, stable } = await stableShot(scope, args, until);
    if (args.update && stable)
      return fileOutput({
        ...(await scope.files.write({ destination: baseline, kind: 'baseline' }, image)),
        ...pngSize(image),
      });
    const actual = await keep('actual', image);
    const why = args.update
      ? 'the page keeps changing; --mask can hide what moves'
      : 'there is no baseline yet; --update writes it';
    throw checkFailed(subject, 'a stable image like the baseline', `${why}\nimage: ${actual}`, { images: { actual } });
  }
  const expected = await readFile(baseline);
  if (!pngSize(expected)) throw new Failure('usage', `${baseline} is not a PNG image. --update replaces it.`);
  const attempt = async (): Promise<
    { image: Buffer; stable: boolean; passed: boolean } & Awaited<ReturnType<typeof compare>>
  > => {
    const shot = await stableShot(scope, args, until);
    const difference = await compare(expected, shot.image, (pair) =>
      runJob(scope, 'comparePixels', pair.width * pair.height, pair),
    );
    const alike = !difference.sizes && difference.ratio <= maxDiff;
    return { ...shot, ...difference, passed: shot.stable && alike !== Boolean(args.not) };
  };
  const last = await poll(attempt, ({ passed }) => passed, { until, signal: scope.signal });
  if (last.passed) return NOTHING;
  const images = {
    baseline,
    actual: await keep('actual', last.image),
    diff: await keep('diff', await last.drawDiff()),
  };
  const finding = last.sizes ?? `${last.pixels} pixels differ (a ratio of ${Number(last.ratio.toPrecision(2))})`;
  const actual = `${finding}${last.stable ? '' : ', and the page keeps changing'}\nimage: ${images.actual}\ndiff:  ${images.diff}`;
  const wanted = maxDiff > 0 ? `a ratio of at most ${maxDiff} of the pixels to differ` : 'the same image';
  throw checkFailed(subject, `${args.not ? 'not: ' : ''}${wanted}`, actual, { images });
}

function shotOptions(options: object, mask: string[] | undefined, write: Writer): string {
  const plain = write.options(options) || '{}';
  return mask ? `{ ...${plain}, mask: [${mask.map(write.locator).join(', ')}] }` : plain;
}

export const images = [
  command({
    name: 'screenshot',
    covers: 'take_screenshot',
    group: 'Files and recordings',
    summary: 'Take a screenshot, and print its path',
    example: 'screenshot cart.png --target "#cart" --max-size 800',
    recorded: true,
    traits: ['reads-once', 'shows'],
    params: {
      filename: optional(path('FILE', 'a .png, .jpg or .webp (default: a temp file)')),
      ...framing,
      maxSize: integer('PX', 'shrink it so that neither side is longer', 1),
      annotate: flag('label the interactive elements with their refs'),
      type: choice(['png', 'jpeg', 'webp'], "the format, when FILE's name does not say"),
      scale: choice(['css', 'device'], "one pixel for each CSS pixel (the default), or the device's own"),
    },
    check(args) {
      checkFraming(args);
      formatOf(args);
    },
    playwright(args, write) {
      const { fullPage, scale = 'css', maxSize } = args;
      const type = formatOf(args);
      if (args.annotate) write.omit('annotate');
      if (args.force) write.omit('force');
      const options = shotOptions({ type, fullPage, scale }, args.mask, write);
      let image = `await ${args.target ? write.locator(args.target) : 'page'}.screenshot(${options})`;
      if (maxSize) {
        write.use({ top: "import sharp from 'sharp';", package: 'sharp' });
        image = `await sharp(${image}).resize(${maxSize}, ${maxSize}, { fit: 'inside', withoutEnlargement: true }).toBuffer()`;
      }
      return saving(
        image,
        args.filename ? write.path(args.filename) : `test.info().outputPath('screenshot.${type}')`,
        write,
      );
    },
    async run(scope, args) {
      const format = formatOf(args);
      const image = await shoot(scope, args);
      const { data, ...size } = await convert(image, format, args.maxSize);
      const suffix = format === 'jpeg' ? '.jpg' : `.${format}`;
      return fileOutput({
        ...(await scope.files.write({ destination: args.filename, kind: 'screenshot', suffix }, data)),
        ...size,
      });
    },
  }),
  command({
    name: 'pdf',
    covers: 'pdf_save',
    group: 'Files and recordings',
    summary: 'Save the page as a PDF, and print its path',
    recorded: true,
    traits: ['reads-once'],
    params: {
      filename: optional(path('FILE', 'where to save it (default: a temp file)')),
      format: choice([...PAPERS], "the paper (default: the page's @page size, else Letter)"),
      landscape: flag('turn the paper on its side'),
    },
    playwright({ filename, format, landscape }, write) {
      const file = filename ? write.path(filename) : "test.info().outputPath('page.pdf')";
      const print = (paper: object): string =>
        `await page.pdf({ ...${write.value(paper)}, path: ${file}, printBackground: true });`;
      if (!format && !landscape) return print({ preferCSSPageSize: true });
      return [
        "await page.addStyleTag({ content: '@page { size: auto !important }' }).then(async (style) => {",
        `  ${print({ format, landscape })}`,
        '  await style.evaluate((node) => node.parentNode?.removeChild(node));',
        '});',
      ].join('\n');
    },
    async run(scope, { filename, format, landscape }) {
      const scratch = scope.scratch('page.pdf');
      await scope.page('pdf', { path: scratch, format, landscape });
      return fileOutput(await scope.files.adopt({ destination: filename, kind: 'page', suffix: '.pdf' }, scratch));
    },
  }),
  command({
    ...expectation,
    name: 'expect screenshot',
    summary: 'The page looks like the baseline image',
    details:
      'Waits for a stable image, with the caret hidden and animations stopped. A mismatch leaves the actual image and a diff.',
    traits: ['can-pass-early'],
    params: {
      baseline: required(path('BASELINE', 'a .png; for cart.png, Firefox has cart.firefox.png')),
      // A replay that wrote its own baseline could never fail.
      update: unrecorded(flag('write the baseline instead of comparing; nothing else ever writes it')),
      ...framing,
      maxDiff: number('RATIO', 'the share of pixels that may differ, from 0 (the default) to 1', {
        minimum: 0,
        maximum: 1,
      }),
      drawn: flag('take an image that lacks a part, such as the rows that a virtual list does not draw'),
      not,
    },
    check(args) {
      checkFraming(args);
      if (extname(args.baseline).toLowerCase() !== '.png') throw new Failure('usage', 'BASELINE must be named *.png.');
      if (args.update && args.not) throw new Failure('usage', 'Give --update or --not, not both.');
    },
    playwright(args, write) {
      write.use({ top: "import { cp } from 'node:fs/promises';" });
      if (args.force) write.omit('force');
      if (args.drawn) write.omit('drawn');
      const name = write.value(basename(args.baseline));
      const options = shotOptions({ fullPage: args.fullPage, maxDiffPixelRatio: args.maxDiff }, args.mask, write);
      // Playwright keeps baselines in a folder of its own, which starts with a copy of this one.
      return `await cp(${write.path(args.baseline)}, test.info().snapshotPath(${name}, { kind: 'screenshot' }), { force: false });
${assertionOn(args, write)}.toHaveScreenshot(${name}, ${options});`;
    },
    run: expectScreenshot,
  }),
];
