// Each function tells when waiting for a frame would show nothing, and says no when in doubt.
import { workReport, type WorkReport } from '../injected/page-script/ask';

/** What the page script says of a page in which nothing is about to move. With no page script, that cannot be known. */
export function reportIfStill(): WorkReport | undefined {
  const SOON_MS = 50;
  const report = workReport();
  const moves =
    report?.work.some(({ kind, leftMs }) => (kind === 'timer' || kind === 'interval' ? leftMs! < SOON_MS : true)) ||
    document.getAnimations().some(({ playState }) => playState === 'running');
  return report && !moves ? report : undefined;
}

/** Whether the next frame could set nothing off: no callback, no observer, no scrolling, no lazy load and no autofocus. */
export function isFrameIdle(): boolean {
  const report = reportIfStill();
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
