import type { FlowRun } from '../../flows/run';
import { ignore, type ErrorData } from '../../system/errors';
import type { SessionHandle } from '../client/session';
import type { Host } from './run';

type Told = Pick<FlowRun, 'steps' | 'failure' | 'failures'>;

function withTexts({ steps, failure, failures }: Told, change: (text: string) => string): Told {
  const changed = (error: ErrorData): ErrorData => ({
    ...error,
    message: change(error.message),
    expected: error.expected && change(error.expected),
    actual: error.actual && change(error.actual),
  });
  return {
    steps: steps.map((step) => ({
      ...step,
      command: change(step.command),
      via: step.via?.map((call) => ({ ...call, command: change(call.command) })),
      notes: step.notes.map(change),
      error: step.error && changed(step.error),
    })),
    failure: failure && changed(failure),
    failures: failures.map(({ error, at, scene, ...rest }) => ({
      ...rest,
      error: changed(error),
      scene: scene && { ...scene, troubles: scene.troubles.map(change), printed: scene.printed.map(change) },
      at: at.map((place) => {
        const source = change(place.source);
        return { ...place, source, mark: source === place.source ? place.mark : undefined };
      }),
    })),
  };
}

/** Hides in what a flow's steps have said the secrets that became known later, with the site's cookies and tokens. */
export async function hideLateSecrets(cli: Host, handle: SessionHandle, ran: Told): Promise<Told> {
  const said = new Set<string>();
  withTexts(ran, (text) => (said.add(text), text));
  const texts = [...said];
  const safe = await hideInSession(cli, handle, texts);
  // A session that is gone has hidden all that it knew at each step.
  if (!safe) return ran;
  const hidden = new Map(texts.map((text, at) => [text, safe[at]!]));
  return withTexts(ran, (text) => hidden.get(text)!);
}

/** Gives nothing if the session is gone. */
export async function hideInSession(cli: Host, { id }: SessionHandle, texts: string[]): Promise<string[] | undefined> {
  const outcome = await cli.send({ id }, { command: ':hide', args: { texts } }).catch(ignore);
  return outcome?.ok ? (outcome.result as string[]) : undefined;
}
