import type { Login, OriginSettings } from '../../protocol/origin-settings';
import { EVERY_ORIGIN, originsPattern, webOrigin } from '../../syntax/origins';

interface Rule {
  owner: string;
  allowed?: RegExp;
  blocked?: RegExp;
}

/** Which origins may be reached, and which get the credentials. Each flow of a suite has a new one. */
export class OriginPolicy {
  readonly headers: Record<string, string>;
  readonly rules: Rule[];
  private readonly logins: Login[];
  private readonly listed: Set<string>;
  private readonly named = new Set<string>();

  constructor(session: OriginSettings = {}, flow: OriginSettings = {}) {
    this.headers = flow.headers ?? session.headers ?? {};
    this.logins = flow.logins ?? session.logins ?? [];
    this.listed = new Set([...(session.credentialsOrigins ?? []), ...(flow.credentialsOrigins ?? [])]);
    this.rules = Object.entries({ session, flow })
      .map(([owner, { allowedOrigins = '', blockedOrigins = '' }]) => ({
        owner,
        allowed: originsPattern(allowedOrigins),
        blocked: originsPattern(blockedOrigins),
      }))
      .filter(({ allowed, blocked }) => allowed ?? blocked);
  }

  get hasHeaders(): boolean {
    return Object.keys(this.headers).length > 0;
  }

  get hasLogins(): boolean {
    return this.logins.length > 0;
  }

  get sendsEverywhere(): boolean {
    return this.listed.has(EVERY_ORIGIN);
  }

  /** Takes the URL's origin for one that the user chose. Gives whether that is news. */
  name(url: string | undefined): boolean {
    const origin = webOrigin(url);
    if (origin === undefined || this.named.has(origin)) return false;
    this.named.add(origin);
    return true;
  }

  /** Whether `--credentials-origin` covers the URL. */
  lists(url: string): boolean {
    return this.sendsEverywhere || this.listed.has(webOrigin(url) ?? '');
  }

  trusts(url: string): boolean {
    return this.lists(url) || this.named.has(webOrigin(url) ?? '');
  }

  headersFor(url: string): Record<string, string> {
    return this.trusts(url) ? this.headers : {};
  }

  /** Each login once for each origin that may ask for it. */
  boundLogins(): Login[] {
    if (this.sendsEverywhere) return this.logins;
    const origins = [...this.listed, ...this.named];
    return this.logins.flatMap((login) => (login.origin ? login : origins.map((origin) => ({ ...login, origin }))));
  }

  /** Why the URL may not be reached, if so. */
  refusal(url: string): string | undefined {
    // A host with a final dot is the same host.
    const origin = url.startsWith('file:') ? 'file://' : webOrigin(url)?.replace(/\.(?=(:\d+)?$)/, '');
    if (origin === undefined) return undefined;
    for (const { owner, allowed, blocked } of this.rules) {
      if (blocked?.test(origin)) return `${origin} is among the ${owner}'s --blocked-origins.`;
      if (allowed && !allowed.test(origin)) return `${origin} is not among the ${owner}'s --allowed-origins.`;
    }
    return undefined;
  }

  /** What to tell the user if the answer may come of credentials that were held back. `also` names further ones. */
  heldBack(url: string, status: number, also: string[] = []): string | undefined {
    const origin = webOrigin(url);
    if (origin === undefined || (status !== 401 && status !== 403)) return undefined;
    const hasLogin = status === 401 && this.logins.some((login) => !login.origin);
    const own = [...(this.hasHeaders ? ['--header'] : []), ...(hasLogin ? ['--http-credentials'] : [])];
    const options = [...(this.trusts(url) ? [] : own), ...also];
    if (options.length === 0) return undefined;
    return `${origin} answered ${status}, and was not sent ${options.join(' or ')}: credentials stay with the origin that you named. To send them there too, start the session or the flow with --credentials-origin ${origin}.`;
  }
}
