import { urlSecrets } from '../../artifacts/credentials';
import { isLoginCookie } from '../../artifacts/secret-names';
import { Secrets } from '../../artifacts/secrets';
import type { HistoryEntry } from './history';

/** A shorter one was made up for a test, which should run with no variable to set. */
const SHORTEST_TOKEN = 16;

/** The session's secrets, and the real tokens and login cookies that its commands may hold. */
export function secretsForExport(entries: HistoryEntry[], session: Secrets): Secrets {
  const inUrls = entries.flatMap(({ args }) => (typeof args.url === 'string' ? urlSecrets(args.url) : []));
  const tokens = [...session.known(), ...inUrls].filter(
    ([name, value]) => value.length >= SHORTEST_TOKEN && isLoginCookie(name.replace(/^COOKIE_/, '')),
  );
  return new Secrets()
    .addAll(session.values.map((value) => [session.nameOf(value)!, value]))
    .addAll(tokens.map(([name, value]) => [name.toUpperCase(), value]));
}
