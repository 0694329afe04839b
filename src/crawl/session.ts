import { createRequire } from 'node:module';
import { unescape as percentDecoded } from 'node:querystring';
import type { CookieJar } from 'tough-cookie';
import { hostOf } from '../url/site.js';

/** Passwords and cookies. They live in memory only, and go to no host but their own. */
export class Session {
  readonly #logins = new Map<string, { header: string; httpsOnly: boolean }>();
  #jar: CookieJar | undefined;

  /** The hosts that a password was given for. */
  get protectedHosts(): string[] {
    return [...this.#logins.keys()];
  }

  /** Keeps a seed's user name and password, and returns the seed without them. */
  takeLogin(seed: string): string {
    if (!seed.includes('@')) return seed;
    const url = new URL(seed);
    if (!url.username && !url.password) return seed;
    const login = Buffer.from(`${percentDecoded(url.username)}:${percentDecoded(url.password)}`);
    this.#logins.set(url.host, { header: `Basic ${login.toString('base64')}`, httpsOnly: url.protocol === 'https:' });
    url.username = '';
    url.password = '';
    return url.href;
  }

  takeCookies(url: string, cookies: string[]): void {
    if (cookies.length === 0) return;
    // Loaded on the first cookie, which many crawls never see.
    const tough: typeof import('tough-cookie') = createRequire(import.meta.url)('tough-cookie');
    this.#jar ??= new tough.CookieJar(undefined, { looseMode: true });
    for (const cookie of cookies) this.#jar.setCookieSync(cookie, url, { ignoreError: true });
  }

  headersFor(url: string): Record<string, string> | undefined {
    const login = this.#logins.size > 0 ? this.#logins.get(hostOf(url)) : undefined;
    const authorization = login && (!login.httpsOnly || url.startsWith('https:')) && login.header;
    const cookie = this.#jar?.getCookieStringSync(url);
    if (!authorization && !cookie) return undefined;
    return { ...(authorization && { authorization }), ...(cookie && { cookie }) };
  }
}
