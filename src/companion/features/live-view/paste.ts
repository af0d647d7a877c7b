import type { CDPSession } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { poll } from '../../../system/time';
import { callIn, type ResultOf } from '../../page-calls/page-code';
import type { Tab } from '../../session/tab';
import { readAtFocus } from './focused-frame';
import { PLAIN, sendKey } from './raw-keys';

/** Mail and authenticator apps set a code off with spaces of any kind, and with marks that take no room. */
const BLANKS = /[\s\p{Cf}]/gu;
const CODE = /^[a-z\d]{4,16}$/i;
const DIGITS = /^\d{4,10}$/;

type Field = ResultOf<'focusedField'>;

/** The characters to type, if the text is a code. What sets it off is dropped only for a field that has no use for it. */
export function codeIn(text: string, field: Field): string | undefined {
  if (!field) return DIGITS.test(text) ? text : undefined;
  const joined = text.replace(BLANKS, '');
  const bare = joined.replace(/\p{Pd}/gu, '');
  const lacksRoom = ({ length }: string): boolean => field.room > 0 && field.room < length;
  if (!CODE.test(bare)) return undefined;
  if (field.isBox || lacksRoom(joined)) return field.isBox && field.room < 0 && !DIGITS.test(joined) ? undefined : bare;
  if (lacksRoom(text) || (field.isNumeric && DIGITS.test(joined))) return joined;
  return DIGITS.test(text.trim()) ? text.trim() : undefined;
}

/** A code is typed, since a page may have a box for each character and move the focus along. */
export async function paste(tab: Tab, cdp: CDPSession, text: string): Promise<void> {
  const field = (): Promise<Field> => readAtFocus(tab, (frame) => callIn(frame, 'focusedField'));
  const code = codeIn(text, await field());
  if (!code) return void (await cdp.send('Input.insertText', { text }));
  let movesOn = true;
  for (const [at, key] of [...code].entries()) {
    if (at > 0 && movesOn)
      movesOn = !(await poll(field, (now) => !now?.isFull, { until: performance.now() + LIMITS.nextBoxMs }))?.isFull;
    const capital = key.toUpperCase();
    const name = /\d/.test(key) ? `Digit${key}` : /[A-Z]/.test(capital) ? `Key${capital}` : '';
    for (const motion of ['down', 'up'] as const)
      await sendKey(cdp, { ...PLAIN, motion, key, code: name, keyCode: name ? capital.charCodeAt(0) : 0 });
  }
}
