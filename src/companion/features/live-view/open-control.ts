import type { CDPSession } from 'playwright-core';
import { callIn, type Held } from '../../page-calls/page-code';
import type { Tab } from '../../session/tab';
import { readAtFocus } from './focused-frame';
import type { OpenQuestion } from './open-question';
import { MAC, PLAIN, sendKey } from './raw-keys';

const KEY_CODES = { Enter: 13, Escape: 27, End: 35, Home: 36, ArrowUp: 38, ArrowDown: 40 };
type KeyName = keyof typeof KEY_CODES;

/** The list of a `<select>`, or the picker of a date or a colour. */
export async function findOpenControl(tab: Tab, before?: OpenQuestion): Promise<OpenQuestion | undefined> {
  const found = await readAtFocus(tab, (frame) => callIn(frame, 'openControl'));
  if (!found) return undefined;
  const { element, asked } = found;
  return {
    about:
      JSON.stringify([element, asked]) === JSON.stringify([before?.about, before?.asked]) ? before!.about : element,
    asked,
    async settle({ accept, text = '' }) {
      const cdp = (await tab.cdp)!;
      // With nothing open, the keys would go to the page.
      if (!(await element.call('hasOpenPicker'))) return;
      if (accept && asked.kind === 'list' && !MAC) return chooseByKeys(cdp, element, Number(text));
      await press(cdp, 'Escape');
      if (!accept) return;
      if (asked.kind === 'picker') return element.call('setPicked', text);
      // On macOS the list is a menu of the system, which keys do not reach.
      return element.withHandle((list) => list.selectOption({ index: Number(text) }));
    },
  };
}

/** Only the press is sent, as the release of a key that closes the list would go to the page. */
function press(cdp: CDPSession, key: KeyName): Promise<unknown> {
  return sendKey(cdp, { ...PLAIN, motion: 'down', key, code: key, keyCode: KEY_CODES[key] });
}

/** The open list takes the keys, so the page gets just the trusted events of a person's choice. */
async function chooseByKeys(cdp: CDPSession, list: Held, wanted: number): Promise<void> {
  const choices = (await list.call('choicesOf')).filter(({ disabled }) => !disabled);
  const above = choices.findIndex(({ index }) => index === wanted);
  if (above < 0) return;
  const below = choices.length - 1 - above;
  const [start, step, steps] =
    above <= below ? (['Home', 'ArrowDown', above] as const) : (['End', 'ArrowUp', below] as const);
  const keys: KeyName[] = [start, ...Array.from({ length: steps }, () => step), 'Enter'];
  await Promise.all(keys.map((key) => press(cdp, key)));
}
