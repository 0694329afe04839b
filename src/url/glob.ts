import { unescape as percentDecode } from 'node:querystring';
import { domainToUnicode } from 'node:url';
import { badInput } from '../errors.js';
import { hostnameOf, hostOf, siteOf, targetOf } from './site.js';
import { matchesWildcards } from './wildcard.js';

const MAX_ALTERNATIVES = 1000;

const readable = (text: string): string => (text.includes('%') ? percentDecode(text) : text);

/** Spells out `{a,b}`, and `**` as a folder, which may also stand for no folder at all. */
function alternativesOf(glob: string): string[] {
  const done: string[] = [];
  const open = [glob.replace(/\/\*\*(?=\/|$)/g, '{,/*}')];
  for (let one = open.pop(); one !== undefined; one = open.pop()) {
    const [, before, choices, after] = /^(.*)\{([^{},]*,[^{}]*)\}(.*)$/s.exec(one) ?? [];
    if (choices) open.push(...choices.split(',').map((choice) => before + choice + after));
    else if (one) done.push(one);
    if (done.length > MAX_ALTERNATIVES)
      throw badInput(`The pattern "${glob}" has over ${MAX_ALTERNATIVES} alternatives`);
  }
  return done;
}

/** A pattern that names a page also covers its queries, and one that names a folder covers what is in it. */
function withEndings(pattern: string): string[] {
  if (pattern.endsWith('*')) return [pattern];
  if (pattern.endsWith('*/')) return [pattern, `${pattern}?*`];
  if (pattern.endsWith('/')) return [`${pattern}*`];
  return [pattern, `${pattern}/*`, pattern.includes('?') ? `${pattern}&*` : `${pattern}?*`];
}

/**
 * Users' URL patterns. `*` is any run of characters, slashes included, and `?` is itself. A pattern that starts with
 * `/` is for the path, one with `://` for the whole URL, and any other may start at the host or at any folder.
 */
export class Globs {
  readonly #forPath: string[] = [];
  readonly #forUrl: string[] = [];
  readonly #forHost: string[] = [];

  constructor(globs: string[]) {
    for (const pattern of globs.flatMap((glob) => alternativesOf(readable(glob.trim()))).flatMap(withEndings)) {
      if (pattern.startsWith('/')) this.#forPath.push(pattern);
      else if (/^[a-z*]+:\/\//i.test(pattern)) {
        this.#forUrl.push(pattern.replace(/^[^/]+\/\/[^/]*/, (origin) => origin.toLowerCase()));
      } else {
        this.#forHost.push(pattern);
        if (!pattern.startsWith('*')) this.#forPath.push(pattern.startsWith('?') ? `*${pattern}` : `*/${pattern}`);
      }
    }
  }

  match(url: string): boolean {
    const matches = (patterns: string[], text: string): boolean => patterns.some((one) => matchesWildcards(one, text));
    const target = readable(targetOf(url) + (url.includes('#') ? url.slice(url.indexOf('#')) : ''));
    if (matches(this.#forPath, target)) return true;
    if (this.#forUrl.length + this.#forHost.length === 0) return false;
    const scheme = url.slice(0, url.indexOf(':') + 3);
    const hosts = new Set([hostOf(url), hostnameOf(url), siteOf(url)]);
    if (url.includes('xn--'))
      for (const host of [...hosts]) hosts.add(host.replace(/^[^:]+/, (name) => domainToUnicode(name)));
    for (const host of hosts) {
      if (matches(this.#forHost, host + target) || matches(this.#forUrl, scheme + host + target)) return true;
    }
    return false;
  }
}
