import type { Tracker, Work, WorkKind } from './tracker';

export interface RunningAnimation {
  ageMs: number;
  leftMs: number;
  /** Lets it count as `ms` further on. If that is its end, it jumps there, which fires its events as if it had run. */
  skip(ms: number): void;
}

/** The time that each has been let off, so that they still end in their order. */
const skipped = new WeakMap<Animation, number>();

/** The finite animations that are running. It needs no page script, so it also serves where there is none. */
export function finiteAnimations(
  roots: (Document | ShadowRoot)[] = [document],
  isBackground: (element: Element) => boolean = () => false,
): RunningAnimation[] {
  return roots
    .flatMap((root) => root.getAnimations())
    .flatMap((animation) => {
      const { effect, playState, currentTime, playbackRate } = animation;
      const [end, element] = [effect?.getComputedTiming().endTime, (effect as KeyframeEffect | null)?.target];
      if (playState !== 'running' || typeof end !== 'number' || end === Infinity || (element && isBackground(element)))
        return [];
      const [done, left] =
        playbackRate < 0 ? [0, Number(currentTime)] : [Number(currentTime), end - Number(currentTime)];
      const leftMs = Math.max(0, left / Math.abs(playbackRate) - (skipped.get(animation) ?? 0));
      const skip = (ms: number): void => {
        if (leftMs > ms + 1) return void skipped.set(animation, (skipped.get(animation) ?? 0) + ms);
        skipped.delete(animation);
        animation.finish();
      };
      return { ageMs: done / Math.abs(playbackRate), leftMs, skip };
    });
}

/** Follows smooth scrolling and a page's messages to itself. Gives a way to list the animations that may be work. */
export function watchRendering(tracker: Tracker): () => RunningAnimation[] {
  const [RUN_GAP_MS, MOST_ROOTS] = [100, 2000];
  const { open, now } = tracker;

  /** For a run of events, of which only the next can tell whether one was the last. */
  const runOf = (kind: WorkKind, endedBy?: string): (() => void) => {
    let work: Work | undefined;
    if (endedBy) tracker.listen(window, endedBy, () => open.delete(work!));
    return () => {
      if (!work || work.expires! < now()) work = (open.delete(work!), tracker.begin(kind));
      work.expires = now() + RUN_GAP_MS;
      open.add(work);
    };
  };
  tracker.listen(window, 'scroll', runOf('animation', 'scrollend'));
  // `postMessage` itself is left alone: through a wrapper, the message would name another window as its source.
  const onOwnMessage = runOf('slice');
  tracker.listen(window, 'message', (event) => (event as MessageEvent).source === window && onOwnMessage());

  // An element that is animated again and again with no input in between is driven by the background.
  const starts = new WeakMap<object, { at: number; inputs: number; unprompted: number }>();
  let inputs = 0;
  tracker.listen(window, 'pointerdown pointerover keydown input change wheel', () => inputs++);
  tracker.listen(window, 'transitionrun animationstart', ({ target }) => {
    const last = starts.get(target!);
    if (last && now() - last.at < 20) return;
    const recent = last && now() - last.at < 2000;
    const unprompted = recent ? last.unprompted + Number(last.inputs === inputs) : 0;
    starts.set(target!, { at: now(), inputs, unprompted });
  });

  // A document does not list the animations in its shadow roots.
  let roots: WeakRef<ShadowRoot>[] = [];
  tracker.wrap(Element.prototype, 'attachShadow', (proceed) => {
    const root = proceed() as ShadowRoot;
    if (roots.push(new WeakRef(root)) > 2 * MOST_ROOTS) roots = roots.slice(-MOST_ROOTS);
    return root;
  });
  return () =>
    finiteAnimations(
      [document, ...roots.flatMap((root) => root.deref() ?? [])],
      (element) => (starts.get(element)?.unprompted ?? 0) >= 2,
    );
}
