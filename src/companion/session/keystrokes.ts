import type { Task } from './task';

/** Playwright has keys only for the US layout, and enters any other character without key events. */
export async function typeCharacter({ tab, page }: Task, character: string): Promise<void> {
  const isForeign = !/^\p{ASCII}$/u.test(character);
  if (isForeign && tab.bidi) return tab.bidi.press(character);
  const cdp = isForeign ? await tab.cdp : undefined;
  if (!cdp) return page.keyboard.type(character);
  await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', key: character, text: character });
  await cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', key: character });
}
