// The entry of the bundle that each document gets once. Page code may import only other page code: this folder, the
// files named `*.page.ts`, and plain data from `protocol/` and `syntax/`.
import { engineMatches, setEngine, type Engine } from '../playwright/engine.page';
import { onlyCssMatch } from '../targets/matches.page';
import * as functions from './functions';
import { decode, encode } from './wire';

export { idOf } from './wire';

export async function receive(request: string, engine?: Engine): Promise<string> {
  try {
    if (engine) setEngine(engine);
    const { name, args, css, parsed } = decode(request);
    const work = (functions as unknown as Record<string, ((...given: unknown[]) => unknown) | undefined>)[name ?? ''];
    const matches = parsed ? engineMatches(parsed) : css === undefined ? undefined : onlyCssMatch(css);
    if (!matches) return encode({ value: await work!(...args) });
    const element = matches.length === 1 ? matches[0] : undefined;
    return encode({ count: matches.length, element, value: element && (await work?.(element, ...args)) });
  } catch (error) {
    return encode({ thrown: String((error as Error).message ?? error) });
  }
}
