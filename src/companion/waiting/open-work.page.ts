import { LIMITS } from '../../protocol/limits';
import { askToSkip, workReport, type ReportedWork, type WorkReport } from '../injected/page-script/ask';
import { finiteAnimations } from '../injected/page-script/rendering';

/** Where there is no page script, animations are all that can be seen. */
export function openWork(): WorkReport {
  const seen = (): WorkReport['work'] =>
    finiteAnimations().map((each) => ({ kind: 'animation', causeAgeMs: each.ageMs, ...each }));
  // The page may have tampered with its script, so what it says is only data.
  const {
    documentAgeMs,
    unchangedMs,
    work,
    ignoredTalks = [],
  }: WorkReport = workReport() ?? {
    documentAgeMs: performance.now(),
    work: seen(),
  };
  return {
    documentAgeMs,
    unchangedMs,
    ignoredTalks: [...ignoredTalks].map(String),
    work: [...work.filter((each) => each.causeAgeMs >= 0), ...redirectTimer()],
  };
}

/** A `<meta>` that sends the page on is a timer that the browser sets at the load. One with no address is a poll. */
function redirectTimer(): ReportedWork[] {
  const content = document.head?.querySelector<HTMLMetaElement>('meta[http-equiv=refresh i]')?.content;
  const seconds = /^\s*(\d+)[\d.]*\s*[;,]\s*\S/.exec(content ?? '')?.[1];
  if (seconds === undefined) return [];
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const [now, delayMs] = [performance.now(), Number(seconds) * 1000];
  const ageMs = now - (load?.loadEventEnd || now);
  // It may lead to a download, and then the document stays.
  if (ageMs > delayMs + LIMITS.announcementMs) return [];
  return [{ kind: 'timer', ageMs, causeAgeMs: ageMs, delayMs, leftMs: Math.max(0, delayMs - ageMs) }];
}

/** Moves the animations on by this time, and so finishes those that end within it. */
export function skipAnimations(ms: number): void {
  if (!askToSkip(ms)) for (const each of finiteAnimations()) each.skip(ms);
}
