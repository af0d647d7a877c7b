import type { Frame } from 'playwright-core';
import { ignore } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import type { Tab } from '../../session/tab';

const READ_LIMIT_MS = 500;

async function focusedFrameIn(frame: Frame): Promise<Frame> {
  const holder = await callIn(frame, 'focusedFrame');
  const inner = await holder?.withHandle((handle) => handle.contentFrame());
  return inner ? focusedFrameIn(inner) : frame;
}

/** Reads in the frame that keys go to, of whatever origin. A page that is busy or behind a dialog gives nothing. */
export async function readAtFocus<Value>(tab: Tab, read: (frame: Frame) => Promise<Value>): Promise<Value | undefined> {
  if (tab.dialog) return undefined;
  const value = await within(READ_LIMIT_MS, focusedFrameIn(tab.page.mainFrame()).then(read).catch(ignore));
  return value === TIMED_OUT ? undefined : value;
}
