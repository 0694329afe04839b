import { domainToASCII } from 'node:url';
import { badInput } from '../errors.js';
import { isUnreadableFile } from './file-type.js';
import { Globs } from './glob.js';
import { domainOf, hostnameOf, siteOf } from './site.js';

export interface ScopeSettings {
  scope: 'any' | 'domain' | 'host';
  /** When there are any, a URL must match one. */
  include: string[];
  exclude: string[];
  tld: string[];
  /** File endings that a plugin can read. */
  extensions: string[];
}

export type ScopeRefusal = 'out-of-scope' | 'excluded' | 'tld' | 'file-type';

const bare = (ending: string): string =>
  ending
    .trim()
    .replace(/^\*?\./, '')
    .toLowerCase();

function suffixOf(tld: string): string {
  const ascii = domainToASCII(bare(tld));
  if (!/^[\w-]+(\.[\w-]+)*$/.test(ascii)) throw badInput(`--tld takes domain endings, such as ru,su; got "${tld}"`);
  return `.${ascii}`;
}

/** Which URLs a crawl may request, judged by the URL alone. */
export class Scope {
  /** What a URL must share with a seed. */
  readonly #placeOf?: (url: string) => string;
  readonly #places = new Set<string>();
  readonly #include?: Globs;
  readonly #exclude?: Globs;
  readonly #suffixes: string[];
  readonly #readable: Set<string>;

  constructor({ scope, include, exclude, tld, extensions }: ScopeSettings) {
    if (scope !== 'any') this.#placeOf = scope === 'host' ? siteOf : (url) => domainOf(hostnameOf(url));
    if (include.length > 0) this.#include = new Globs(include);
    if (exclude.length > 0) this.#exclude = new Globs(exclude);
    this.#suffixes = tld.map(suffixOf);
    this.#readable = new Set(extensions.map(bare));
  }

  addSeed(url: string): void {
    if (this.#placeOf) this.#places.add(this.#placeOf(url));
  }

  refusal(url: string): ScopeRefusal | undefined {
    if (this.#placeOf && !this.#places.has(this.#placeOf(url))) return 'out-of-scope';
    if (this.#suffixes.length > 0) {
      const name = `.${hostnameOf(url)}`;
      if (!this.#suffixes.some((suffix) => name.endsWith(suffix))) return 'tld';
    }
    if (this.#exclude?.match(url) || this.#include?.match(url) === false) return 'excluded';
    return isUnreadableFile(url, this.#readable) ? 'file-type' : undefined;
  }
}
