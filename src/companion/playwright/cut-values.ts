import type { Page } from 'playwright-core';
import { BidiTab } from './bidi-tab';
import { innerHalfOf } from './inner-half';
import { playwrightMoved } from './moved';
import { innerFrameOf } from './own-world';

/** A logged value as Chromium reports it: one level, and only the first 5 properties or 100 items. */
interface LoggedValue {
  type: string;
  subtype?: string;
  description?: string;
  preview?: { overflow: boolean; properties: { name: string; type: string; subtype?: string; value?: string }[] };
}

interface ProtocolSession {
  _onMessage(message: { method?: string; params?: { args: LoggedValue[] } }): void;
}

const WHOLE_AS_TEXT = ['null', 'regexp', 'date', 'node', 'error'];

let marking = false;

/** Playwright makes a message's text without what Chromium says about its cuts, so they are marked before it does. */
export function markCutValues(page: Page): void {
  if (marking || !innerFrameOf(page.mainFrame()) || BidiTab.of(page)) return;
  const client = innerHalfOf<{ delegate: { _mainFrameSession: { _client: object } } }>(page)!.delegate._mainFrameSession
    ._client;
  marking = true;
  const prototype = Object.getPrototypeOf(client) as ProtocolSession;
  const original = prototype._onMessage;
  if (!original) throw playwrightMoved('cut-values');
  prototype._onMessage = function (this: ProtocolSession, message) {
    if (message.method === 'Runtime.consoleAPICalled') message.params!.args.forEach(mark);
    original.call(this, message);
  };
}

function mark(logged: LoggedValue): void {
  const { preview, subtype, description } = logged;
  if (!preview || WHOLE_AS_TEXT.includes(subtype ?? '')) return;
  const isArray = subtype === 'array';
  if (!isArray && description !== 'Object') {
    if (preview.properties.length > 0) logged.description += ' {…}';
    return;
  }
  for (const property of preview.properties) {
    if (property.type !== 'object' || WHOLE_AS_TEXT.includes(property.subtype ?? '') || property.value?.endsWith('(0)'))
      continue;
    property.value =
      property.value === 'Object' ? '{…}' : `${property.value} ${property.subtype === 'array' ? '[…]' : '{…}'}`;
  }
  if (!preview.overflow) return;
  const shown = preview.properties.map(({ name, value }) => (isArray ? value : `${name}: ${value}`)).join(', ');
  logged.description = isArray ? `${description} [${shown}, …]` : `{${shown}, …}`;
  logged.preview = undefined;
}
