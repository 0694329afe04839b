import { parseRobots, type Robots } from '../fetch/robots.js';
import type { Host, Hosts } from '../frontier/hosts.js';
import { backOff, ROBOTS_UNAVAILABLE, retryRule } from '../frontier/retry.js';
import { type Database, keyOf } from '../store/database.js';
import type { Result } from '../visit/lease.js';

const DAY = 86_400_000;
const MOST_HOPS = 5;
/** Failures in a row after which a host must show that it is still there. */
const STRIKES = 3;
const MOST_IN_MEMORY = 50_000;

const NO_RULES: Robots = parseRobots(new Uint8Array(), '');

interface Terms {
  ignoreRobots: boolean;
  /** robots.txt is read for the sitemaps that it names, even if its rules are ignored. */
  sitemaps: boolean;
  /** A robots.txt that was read before this time is asked for again. */
  staleBefore: number;
}

interface Standing {
  known?: { robots: Robots; at: number };
  strikes: number;
  /** The request for robots.txt that is under way or due. */
  asking?: { url: string; hops: number; failures: number };
}

/**
 * Knows each host's robots.txt, and whether the host is alive. One request tells both: a host whose pages keep failing
 * is asked for robots.txt again, and is given up only if that fails too. So a few bad pages never cost a whole host.
 */
export class Doorman {
  readonly #index: Database;
  readonly #hosts: Hosts;
  readonly #terms: Terms;
  readonly #standings = new Map<Host, Standing>();

  constructor(index: Database, hosts: Hosts, terms: Terms) {
    this.#index = index;
    this.#hosts = hosts;
    this.#terms = terms;
  }

  /** A host's rules, or the URL that has to be asked for them first. */
  rulesOf(host: Host, now: number): Robots | string {
    const standing = this.#standingOf(host);
    const { known, strikes } = standing;
    if (strikes < STRIKES) {
      if (known && known.at > Math.max(now - DAY, this.#terms.staleBefore)) return known.robots;
      if (this.#terms.ignoreRobots && !this.#terms.sitemaps) return NO_RULES;
    }
    standing.asking ??= { url: `${host.record.origin}/robots.txt`, hops: 0, failures: 0 };
    return standing.asking.url;
  }

  /** Notes whether a request for a page reached the host. */
  note(host: Host, reached: boolean): void {
    const standing = this.#standingOf(host);
    standing.strikes = reached ? 0 : standing.strikes + 1;
  }

  /** Takes what came of the request for robots.txt. */
  answer(host: Host, result: Result, now: number): void {
    const standing = this.#standingOf(host);
    const { asking, known } = standing;
    if (!asking) return;
    if (result.kind === 'redirect' && asking.hops++ < MOST_HOPS) {
      asking.url = result.target;
      return;
    }
    let robots = result.kind === 'robots' ? result.robots : NO_RULES;
    if (result.kind === 'failure') {
      const { reason, detail, retryAfter = 0 } = result;
      const answered = reason.startsWith('http-');
      const rule = answered ? retryRule(reason) && ROBOTS_UNAVAILABLE : retryRule(reason);
      if (reason === 'private-address' && asking.hops === 0) host.givenUp = reason;
      else if (rule && answered && (known || this.#terms.ignoreRobots)) {
        robots = known?.robots ?? NO_RULES;
        if (retryAfter) this.#hosts.pause(host, now + retryAfter);
      } else if (rule && ++asking.failures < rule.tries) {
        this.#hosts.pause(host, now + Math.max(retryAfter, backOff(rule, asking.failures)));
        return;
      } else if (rule) {
        this.#hosts.giveUp(host, rule.strike ? `host-${reason}` : 'robots-unavailable', detail ?? reason);
      }
    }
    standing.asking = undefined;
    standing.strikes = 0;
    if (host.givenUp) return;
    standing.known = { robots, at: now };
    this.#index.putJson(keyOf('b', host.number), standing.known);
    this.#obey(host, robots);
  }

  #obey(host: Host, robots: Robots): void {
    if (!this.#terms.ignoreRobots) this.#hosts.setCrawlDelay(host, robots.crawlDelay);
  }

  #standingOf(host: Host): Standing {
    let standing = this.#standings.get(host);
    if (!standing) {
      if (this.#standings.size >= MOST_IN_MEMORY) {
        for (const [other, { asking }] of this.#standings) if (!asking) this.#standings.delete(other);
      }
      standing = { known: this.#index.getJson(keyOf('b', host.number)), strikes: 0 };
      this.#standings.set(host, standing);
    }
    return standing;
  }
}
