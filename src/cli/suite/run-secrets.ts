import { Secrets } from '../../artifacts/secrets';
import type { Attempt } from '../../flows/results';
import { ignore } from '../../system/errors';
import type { Host } from './run';

/** These may wait for long, and give the app no secret that their session does not know yet. */
const ONLY_WAITS = /^(expect|wait|spawn)\b/;

/** The secrets of all tests of a run. They share the app, so its output under one test may hold those of any. */
export class RunSecrets {
  private readonly secrets = new Secrets();
  private readonly inFlight = new Set<Promise<unknown>>();

  /** Gives a `send` whose answers bring the session's secrets along. */
  learningFrom(cli: Host): Host['send'] {
    return (handle, invocation, signal) => {
      this.secrets.addAll(Object.values(invocation.secrets ?? {}).flat());
      const sent = cli.send(handle, { ...invocation, wantsSecrets: true }, signal).then(({ secrets, ...outcome }) => {
        this.secrets.addAll(secrets ?? []);
        return outcome;
      });
      if ('command' in invocation && !ONLY_WAITS.test(invocation.command)) {
        const ended: Promise<unknown> = sent.catch(ignore).then(() => this.inFlight.delete(ended));
        this.inFlight.add(ended);
      }
      return sent;
    };
  }

  hide(text: string): string {
    return this.secrets.redact(text);
  }

  async hideInScenes({ failures }: Pick<Attempt, 'failures'>): Promise<void> {
    for (const { scene } of failures) {
      if (!scene?.printed.length) continue;
      // The app may have printed a password before the command that typed it has answered.
      await Promise.all(this.inFlight);
      scene.printed = this.hide(scene.printed.join('\n')).split('\n');
    }
  }
}
