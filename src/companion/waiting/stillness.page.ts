// These functions are sent to our own world as text, so each must stand alone. Each tells when waiting for a frame
// would show nothing, and says no when in doubt.

import type { askPageScript, WorkReport } from '../injected/page-script/script';

/** What the page script says of a page in which nothing is about to move. With no page script, that cannot be known. */
export function reportIfStill(ask: typeof askPageScript, question: string): WorkReport | undefined {
  const SOON_MS = 50;
  const report = JSON.parse(ask(null, question) ?? 'null') as WorkReport | null;
  const moves =
    report?.work.some(({ kind, leftMs }) => (kind === 'timer' || kind === 'interval' ? leftMs! < SOON_MS : true)) ||
    document.getAnimations().some(({ playState }) => playState === 'running');
  return report && !moves ? report : undefined;
}

/** Whether the next frame could set nothing off: no callback, no observer, no scrolling, no lazy load and no autofocus. */
export function isFrameIdle(report: WorkReport | undefined): boolean {
  const all = document.getElementsByTagName('*');
  // On a large page the frame costs less than the look.
  if (!report || report.observesLayout || all.length > 1000) return false;
  const unfocused = document.activeElement === document.body;
  if (document.querySelector(`[loading=lazy i], video, audio${unfocused ? ', [autofocus]' : ''}`)) return false;
  return [...all].every((element) => {
    if (element.shadowRoot) return false;
    const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
    if (!overflows || element.localName === 'input') return true;
    return element !== document.scrollingElement && /^(visible|clip)$/.test(getComputedStyle(element).overflow);
  });
}
