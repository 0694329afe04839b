import { isUtf8 } from 'node:buffer';
import { targetOf } from '../url/site.js';
import { matchesWildcards } from '../url/wildcard.js';

/** How much of a robots.txt is read. */
export const ROBOTS_MAX_BYTES = 500 * 1024;

/** What a robots.txt says to one agent. Plain data. */
export interface Robots {
  /** The most specific first. A pattern is in the form that `comparable` gives, and must match a whole path. */
  rules: [pattern: string, allow: boolean][];
  /** Milliseconds. */
  crawlDelay?: number;
  /** As written: they may be relative. */
  sitemaps: string[];
  /** Yandex's `Clean-param`: parameters that do not change the pages under a path. */
  cleanParams: [pattern: string, names: string[]][];
}

interface Group {
  rules: { path: string; allow: boolean }[];
  delay?: number;
}

/** The first word of a user agent, by which robots.txt and robots tags name it. */
function tokenOf(agent: string): string {
  return /^\s*(\*|[\w-]*)/.exec(agent)?.[1].toLowerCase() ?? '';
}

const bytesOf = (text: string): string => Buffer.from(text).toString('latin1');

/**
 * One spelling for a path, a character a byte: escapes are decoded, but for those of delimiters and of `*` and `$`.
 * In a query, `/` delimits nothing.
 */
function comparable(path: string): string {
  const query = path.indexOf('?');
  return path.replace(/%([\da-f]{2})?|\$/gi, (match, hex: string | undefined, at: number) => {
    if (!hex) return match === '$' ? '%24' : '%25';
    const byte = String.fromCharCode(Number.parseInt(hex, 16));
    const kept = query >= 0 && at > query ? '%*$&=+#' : '%*$/?#';
    return kept.includes(byte) ? match.toUpperCase() : byte;
  });
}

function patternOf(path: string): string {
  const pattern = path.endsWith('$') ? comparable(path.slice(0, -1)) : `${comparable(path)}*`;
  return pattern.replace(/\*+/g, '*');
}

function comparableTarget(url: string): string {
  const target = targetOf(url);
  return /[%$*]|[^ -~]/.test(target) ? comparable(bytesOf(target)).replaceAll('*', '%2A') : target;
}

/** A rule saved in a legacy charset must also meet paths, which links send in UTF-8. */
function spellings(path: string): string[] {
  if (!/[\x80-\xff]/.test(path)) return [path];
  const bytes = Buffer.from(path, 'latin1');
  if (isUtf8(bytes)) return [path];
  return [path, ...['windows-1251', 'gb18030'].map((charset) => bytesOf(new TextDecoder(charset).decode(bytes)))];
}

function linesOf(body: Uint8Array): string[] {
  const bytes = Buffer.from(body.subarray(0, ROBOTS_MAX_BYTES));
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  const text = isUtf16 ? bytesOf(bytes.toString('utf16le')) : bytes.toString('latin1');
  const lines = text.replace(/^\xef\xbb?\xbf?/, '').split(/\r\n?|\n/);
  // Half a rule would say more than the whole one.
  return body.length >= ROBOTS_MAX_BYTES ? lines.slice(0, -1) : lines;
}

/** `trim` would also take the byte A0, which ends many a UTF-8 letter. */
function trimEnd(value: string): string {
  let end = value.length;
  while (end > 0 && value.charCodeAt(end - 1) <= 32) end--;
  return value.slice(0, end);
}

const octets = (path: string): number => path.replace(/%[\da-f]{2}/gi, '%').length;

function rulesOf(group: Group): Robots['rules'] {
  return group.rules
    .flatMap(({ path, allow }) => spellings(path).map((one) => ({ path: one, allow, length: octets(one) })))
    .sort((a, b) => b.length - a.length || Number(b.allow) - Number(a.allow))
    .map(({ path, allow }) => [patternOf(path), allow]);
}

/** Reads a robots.txt by RFC 9309, with the slips of the pen that the large crawlers forgive. */
export function parseRobots(body: Uint8Array, userAgent: string): Robots {
  const token = tokenOf(userAgent);
  const groups = new Map<string, Group>();
  const robots: Robots = { rules: [], sitemaps: [], cleanParams: [] };
  const current = new Set<Group>();
  let state: 'agents' | 'delay' | 'rules' = 'rules';
  for (const line of linesOf(body)) {
    // By the RFC only a rule ends a list of agents, but a delay and then a blank line plainly mean to.
    if (state === 'delay' && line.trim() === '') state = 'rules';
    const [, name, rest] = /^[ \t]*(user[ _-]?agent|[a-z-]+)(?:[ \t]*:|[ \t])[ \t]*([^#]*)/i.exec(line) ?? [];
    if (!name) continue;
    const field = name.toLowerCase().replace(/[ _-]/g, '');
    const value = trimEnd(rest);
    if (field === 'useragent') {
      if (state === 'rules') current.clear();
      state = 'agents';
      const agent = tokenOf(value);
      if (agent === '*' || (agent && agent === token)) {
        const group = groups.get(agent) ?? { rules: [] };
        groups.set(agent, group);
        current.add(group);
      }
    } else if (/^(allow|diss?all?ow|diasllow|disallaw)$/.test(field)) {
      state = 'rules';
      if (value) for (const group of current) group.rules.push({ path: value, allow: field === 'allow' });
    } else if (field === 'crawldelay') {
      if (state === 'agents') state = 'delay';
      const delay = Math.min(Math.round(Number.parseFloat(value.replace(',', '.')) * 1000), Number.MAX_SAFE_INTEGER);
      if (delay >= 0) for (const group of current) group.delay = Math.max(delay, group.delay ?? 0);
    } else if (field === 'sitemap' && value) {
      robots.sitemaps.push(Buffer.from(value, 'latin1').toString());
    } else if (field === 'cleanparam' && value) {
      const [names, path = '/'] = value.split(/[ \t]+/);
      robots.cleanParams.push([patternOf(path), names.split('&').filter(Boolean)]);
    }
  }
  const group = groups.get(token) ?? groups.get('*');
  if (group) robots.rules = rulesOf(group);
  if (group?.delay) robots.crawlDelay = group.delay;
  // Substrings would keep the whole file alive.
  return structuredClone(robots);
}

export function allows(robots: Robots, url: string): boolean {
  if (robots.rules.length === 0) return true;
  const target = comparableTarget(url);
  return target === '/robots.txt' || (robots.rules.find(([pattern]) => matchesWildcards(pattern, target))?.[1] ?? true);
}

/** The parameters that the site says make no difference to this page, for `urlKey`. */
export function ignoredParams(robots: Robots, url: string): string[] {
  if (robots.cleanParams.length === 0) return [];
  const [path] = comparableTarget(url).split('?', 1);
  return robots.cleanParams.flatMap(([pattern, names]) => (matchesWildcards(pattern, path) ? names : []));
}

/** What a page's meta tags (name and content) and `X-Robots-Tag` headers forbid this agent. */
export function robotsTags(
  entries: [name: string, content: string][],
  xRobotsTag: string[],
  userAgent: string,
): { noindex: boolean; nofollow: boolean } {
  const tags = { noindex: false, nofollow: false };
  if (entries.length + xRobotsTag.length === 0) return tags;
  const token = tokenOf(userAgent);
  const isOurs = (name: string): boolean => ['robots', 'x-robots-tag', token].includes(name.trim().toLowerCase());
  for (const list of [...entries.filter(([name]) => isOurs(name)).map(([, content]) => content), ...xRobotsTag]) {
    let applies = true;
    let isValue = false;
    for (const [, word, colon] of list.toLowerCase().matchAll(/([\w-]+)(\s*:)?/g)) {
      if (isValue) isValue = false;
      else if (colon && /^(max-|unavailable)/.test(word)) isValue = true;
      // "otherbot: noindex, nofollow" speaks to one agent; "15:00" in a date names none.
      else if (colon) applies = /^\d[\dt-]*$/.test(word) ? applies : isOurs(word);
      else if (applies) {
        tags.noindex ||= word === 'noindex' || word === 'none';
        tags.nofollow ||= word === 'nofollow' || word === 'none';
      }
    }
  }
  return tags;
}
