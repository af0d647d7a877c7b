// In Chromium each page believes that it has the focus. In Firefox one window has it, and the others hear of its loss.
import type { Wire } from './bidi-wire';

/** After one of these, it is not known where the focus is. */
const MOVES = ['contextCreated', 'contextDestroyed', 'downloadWillBegin', 'userPromptClosed'];

export class Focus {
  /** The tab that is known to have it. */
  holder?: string;
  /** Has the next page open as a tab in the background, and not as a window that takes the focus. */
  opensAside = false;

  constructor(wire: Wire) {
    wire.standIn('browsingContext.create', (params: object) => {
      const manner = this.opensAside && { type: 'tab', background: true };
      this.opensAside = false;
      return wire.ask('browsingContext.create', { ...params, ...manner });
    });
    wire.standIn('browsingContext.activate', (params: { context: string }) => {
      this.holder = params.context;
      return wire.ask('browsingContext.activate', params);
    });
    for (const move of MOVES)
      wire.on(`browsingContext.${move}`, ({ parent }: { parent?: string | null }) => {
        if (!parent) this.holder = undefined;
      });
  }
}
