// The questions that the page script answers. Each gives `undefined` in a document that has none.
import type { Listening } from './listeners';
import type { PressHandling } from './press-handlers';
import type { Thrown } from './thrown';
import type { Work, WorkKind } from './tracker';
import type { VitalEntries } from './vital-entries';

/** One piece of open work. Times are relative to the report, so that no two clocks have to agree. */
export interface ReportedWork extends Pick<
  Work,
  'write' | 'repeats' | 'unheard' | 'outlivesPage' | 'isBeacon' | 'mayStayOpen'
> {
  kind: WorkKind;
  ageMs: number;
  /** How long ago the chain that led to it began. */
  causeAgeMs: number;
  delayMs?: number;
  leftMs?: number;
  requestMs?: number;
  looping?: boolean;
  idle?: boolean;
  byFrame?: boolean;
  /** Its chain keeps writing something new to the page. */
  advances?: boolean;
  isClock?: boolean;
  ticking?: boolean;
  trailAgeMs?: number;
  url?: string;
  signature?: string;
}

export interface WorkReport {
  documentAgeMs: number;
  /** Since the last change to the document that no loop made. */
  unchangedMs?: number;
  work: ReportedWork[];
  /** The signatures of talks with a worker that have just ended, and of which the page has used nothing. */
  ignoredTalks?: string[];
}

function ask<Answer>(subject: EventTarget | null, topic: string, detail?: number): Answer | undefined {
  let answer: Answer | undefined;
  const hear = (event: Event): void => void (answer = JSON.parse((event as CustomEvent<string>).detail) as Answer);
  visualViewport?.addEventListener(`${QUESTION}-answer`, hear);
  subject?.dispatchEvent(new CustomEvent(QUESTION + topic, { composed: true, detail }));
  visualViewport?.removeEventListener(`${QUESTION}-answer`, hear);
  return answer;
}

export const workReport = (): WorkReport | undefined => ask(visualViewport, '');

export const askToSkip = (ms: number): boolean | undefined => ask(visualViewport, '-skip', ms);

export const listeningAt = (element: Element): Listening | undefined => ask(element, '-element');

export const pressHandlersIn = (root: Document | ShadowRoot): PressHandling[] | undefined => ask(root, '-handlers');

export const editorTextAt = (input: Element): string | null | undefined => ask(input, '-editor');

export const keptVitalEntries = (): VitalEntries | undefined => ask(visualViewport, '-vitals');

export const thrownErrors = (): Thrown[] | undefined => ask(visualViewport, '-thrown');

export const sendsOnLeaving = (): boolean | undefined => ask(visualViewport, '-leaving');
