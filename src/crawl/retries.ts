import { PINNED } from '../frontier/frontier.js';
import type { Host } from '../frontier/hosts.js';
import { backOff, LONGEST_WAIT, type RetryRule, retryRule } from '../frontier/retry.js';
import type { FailureResult, Result } from '../visit/lease.js';
import { now } from './clock.js';
import type { Parts } from './parts.js';

/** A URL that holds a charge comes before all others, since a spent budget lets nothing else through. */
export const RETRY = PINNED + 1;

/** Tries of a page that says "overloaded" while its host serves others. */
const TRIES_ALONE = 4;
/** URLs in a row that fail, after which each of the host's gets one try. */
const HOPELESS = 10;
/** Overload replies in a row after which a host is given up: fewer if it has never served a page. */
const MOST_OVERLOADS = { served: 8, unserved: 5 };
const OVERLOADS_BEFORE_PROBE = 4;

interface Health {
  served: number;
  /** Since it last served a page. */
  failedUrls: number;
  overloads: number;
  probed?: boolean;
  pausedAt: number;
}

/** Decides when a failed URL is tried again, and when its whole host has to wait or be given up. */
export class Retries {
  readonly #parts: Parts;
  readonly #wake: () => void;
  /** `served` is its host's count at the URL's first failure. */
  readonly #failures = new Map<number, { count: number; served: number; reason: string }>();
  readonly #health: Health[] = [];
  readonly #timers = new Set<NodeJS.Timeout>();

  constructor(parts: Parts, wake: () => void) {
    this.#parts = parts;
    this.#wake = wake;
  }

  get pending(): boolean {
    return this.#timers.size > 0;
  }

  hasFailed(id: number, reason: string): boolean {
    return this.#failures.get(id)?.reason === reason;
  }

  /** Whether a failure for this reason would be the URL's last. */
  isLastTry(id: number, reason: string): boolean {
    return (this.#failures.get(id)?.count ?? 0) + 1 >= (retryRule(reason) as RetryRule).tries;
  }

  wantsProbe(host: Host): boolean {
    const { overloads, probed } = this.#healthOf(host);
    return overloads >= OVERLOADS_BEFORE_PROBE && !probed;
  }

  probed(host: Host, result: Result): void {
    const health = this.#healthOf(host);
    health.probed = true;
    const rule = result.kind === 'failure' ? retryRule(result.reason) : undefined;
    if (!rule) this.served(host);
    else if (rule.pausesHost) {
      this.#parts.hosts.pause(host, now() + ((result as FailureResult).retryAfter ?? 0));
      this.#slowDown(host, health, rule, 1);
    }
  }

  /** The host has answered properly. */
  served(host: Host): void {
    const health = this.#healthOf(host);
    health.served++;
    health.failedUrls = 0;
    health.overloads = 0;
    health.probed = false;
  }

  forget(id: number): void {
    this.#failures.delete(id);
  }

  /** Returns whether the URL gets another try. */
  retry(id: number, host: Host, { reason, retryAfter = 0 }: FailureResult, leasedAt: number): boolean {
    const rule = retryRule(reason) as RetryRule;
    const health = this.#healthOf(host);
    const failures = this.#failures.get(id) ?? { count: 0, served: health.served, reason };
    this.#failures.set(id, failures);
    failures.reason = reason;
    if (!rule.pausesHost) {
      if (failures.count++ === 0 && rule.ofHost) health.failedUrls++;
      if (failures.count >= rule.tries || (rule.ofHost && health.failedUrls > HOPELESS)) return false;
      return this.#requeue(id, backOff(rule, failures.count));
    }
    const { hosts } = this.#parts;
    if (retryAfter) hosts.pause(host, now() + retryAfter);
    // Requests that were under way together are turned down together, and that counts once.
    if (leasedAt < health.pausedAt) return this.#requeue(id, 0);
    const pageAtFault = ++failures.count > 2 && health.served > failures.served && reason !== 'http-429';
    if (pageAtFault && failures.count >= TRIES_ALONE) return false;
    if (!pageAtFault) this.#slowDown(host, health, rule, failures.count);
    if (failures.count >= rule.tries) return false;
    const pause = Math.max(0, hosts.gatesOf(host)[0].pausedUntil - now());
    if (failures.count === 1 || pause >= LONGEST_WAIT || host.givenUp) return this.#requeue(id, 0);
    // After a second refusal other URLs go first, to show whether the page or the host is at fault.
    return this.#requeue(id, pause + (pageAtFault ? backOff(rule, failures.count) : rule.firstWait));
  }

  cancel(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }

  #slowDown(host: Host, health: Health, rule: RetryRule, failures: number): void {
    const { hosts } = this.#parts;
    health.pausedAt = now();
    if (++health.overloads >= MOST_OVERLOADS[health.served > 0 ? 'served' : 'unserved']) {
      hosts.giveUp(host, 'host-overloaded', 'it kept answering 429 or 503');
      return;
    }
    hosts.gatesOf(host)[0].narrow();
    hosts.pause(host, now() + backOff(rule, failures === 2 ? Math.max(1, health.overloads - 1) : health.overloads));
  }

  #requeue(id: number, wait: number): true {
    const { queue } = this.#parts;
    const requeue = (): void => {
      queue.leased.delete(id);
      queue.pin(id, RETRY);
    };
    if (wait === 0) requeue();
    else {
      const timer = setTimeout(() => {
        this.#timers.delete(timer);
        requeue();
        this.#wake();
      }, wait);
      this.#timers.add(timer);
    }
    return true;
  }

  #healthOf({ number }: Host): Health {
    this.#health[number] ??= { served: 0, failedUrls: 0, overloads: 0, pausedAt: 0 };
    return this.#health[number];
  }
}
