import type { BrowserContext, Frame, Page, Request, Response } from 'playwright-core';
import { webOrigin } from '../../../syntax/origins';
import { ignore } from '../../../system/errors';
import type { Session } from '../../session/session';
import type { OpenQuestion } from './open-question';
import type { TypedPasswords } from './typed-passwords';

const ASKS_FOR_LOGIN = /(?:^|[,\n])\s*(?:basic|digest|ntlm)(?:\s|,|$)/i;
const MOST_KEPT = 20;

interface Challenge {
  response: Response;
  /** It is the answer to a login from the view. */
  refused: boolean;
}

/** The first request of a popup has no frame until the popup is there. */
function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

const placeOf = (url: string): string => url.replace(/[?#].*/s, '');

/** The pages' demands for an HTTP login that the browser has turned down. They mostly come before the view is open. */
export class Logins {
  private readonly watched = new WeakSet<BrowserContext>();
  private challenges: Challenge[] = [];
  /** The address for which each context holds a login from the view. */
  private readonly trying = new WeakMap<BrowserContext, string>();

  constructor(
    private readonly session: Session,
    private readonly passwords: TypedPasswords,
  ) {}

  watch(context: BrowserContext): void {
    if (this.watched.has(context)) return;
    this.watched.add(context);
    context.on('response', (response) => this.hear(context, response));
    context.on('request', (request) => {
      if (request.isNavigationRequest()) this.forget((earlier) => frameOf(earlier) === frameOf(request));
    });
    context.on('close', () => this.forget((request) => frameOf(request)?.page().context() === context));
  }

  questionOf(page: Page): OpenQuestion | undefined {
    const challenge = this.challenges.find(({ response }) => frameOf(response.request()) === page.mainFrame());
    if (!challenge || /^(about|data):/.test(page.url())) return undefined;
    const { response, refused } = challenge;
    const origin = webOrigin(response.url())!;
    const realm = /realm="([^"]{0,200})/i.exec(response.headers()['www-authenticate']!)?.[1] ?? '';
    return {
      about: challenge,
      asked: { kind: 'login', origin, realm, refused },
      settle: async ({ accept, username = '', text = '' }) => {
        this.forget((request) => webOrigin(request.url()) === origin);
        if (accept) await this.logIn(page, response.request(), { origin, username, password: text });
      },
    };
  }

  private async logIn(
    page: Page,
    request: Request,
    login: { origin: string; username: string; password: string },
  ): Promise<void> {
    this.passwords.add(login.password);
    this.passwords.add(Buffer.from(`${login.username}:${login.password}`).toString('base64'));
    await page.context().setHTTPCredentials([login, ...this.session.origins.policy.boundLogins()]);
    this.trying.set(page.context(), placeOf(request.url()));
    await page.reload({ waitUntil: 'commit' });
  }

  private forget(isOver: (request: Request) => boolean): void {
    this.challenges = this.challenges.filter(({ response }) => !isOver(response.request()));
  }

  private hear(context: BrowserContext, response: Response): void {
    if (!response.request().isNavigationRequest()) return;
    const tried = this.trying.get(context) === placeOf(response.url());
    if (tried) {
      // The browser now remembers a login that was taken, for this origin and context. Playwright need not.
      this.trying.delete(context);
      context.setHTTPCredentials(this.session.origins.policy.boundLogins()).catch(ignore);
    }
    if (response.status() === 401 && ASKS_FOR_LOGIN.test(response.headers()['www-authenticate'] ?? ''))
      this.challenges = [...this.challenges, { response, refused: tried }].slice(-MOST_KEPT);
  }
}
