import { askToSkip, workReport, type WorkReport } from '../injected/page-script/ask';
import { finiteAnimations } from '../injected/page-script/rendering';

/** Where there is no page script, animations are all that can be seen. */
export function openWork(): WorkReport {
  const seen = (): WorkReport['work'] =>
    finiteAnimations().map((each) => ({ kind: 'animation', causeAgeMs: each.ageMs, ...each }));
  // The page may have tampered with its script, so what it says is only data.
  const { documentAgeMs, unchangedMs, work }: WorkReport = workReport() ?? {
    documentAgeMs: performance.now(),
    work: seen(),
  };
  return { documentAgeMs, unchangedMs, work: work.filter((each) => each.causeAgeMs >= 0) };
}

/** Moves the animations on by this time, and so finishes those that end within it. */
export function skipAnimations(ms: number): void {
  if (!askToSkip(ms)) for (const each of finiteAnimations()) each.skip(ms);
}
