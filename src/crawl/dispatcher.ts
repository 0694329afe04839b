import { allows, ignoredParams, type Robots } from '../fetch/robots.js';
import { PINNED } from '../frontier/frontier.js';
import { Gate } from '../frontier/gate.js';
import type { Host } from '../frontier/hosts.js';
import { backOff, retryRule } from '../frontier/retry.js';
import { Flag } from '../store/urls.js';
import { identify } from '../url/identity.js';
import { resolveLink } from '../url/resolve.js';
import type { FailureResult, Lease, Outcome } from '../visit/lease.js';
import { now } from './clock.js';
import { Doorman } from './doorman.js';
import type { Parts } from './parts.js';
import { RenderRecord } from './render-record.js';

/** A URL that holds a charge comes before all others, since a spent budget lets nothing else through. */
export const RETRY = PINNED + 1;

/** Sends URLs out as leases, politely, and decides what follows from each outcome. */
export class Dispatcher {
  inFlight = 0;
  /** When the bandwidth cap allows the next request. */
  lineFreeAt = 0;
  readonly #parts: Parts;
  readonly #wake: () => void;
  readonly #doorman: Doorman;
  readonly #renders: RenderRecord;
  readonly #failures = new Map<number, number>();
  readonly #retries = new Set<NodeJS.Timeout>();
  readonly #mapped = new Set<Host>();
  #arrivals: (() => void)[] = [];

  /** `wake` is called whenever there may be something new to do. */
  constructor(parts: Parts, wake: () => void) {
    const { settings, store } = parts.corpus;
    this.#parts = parts;
    this.#wake = wake;
    this.#doorman = new Doorman(store.index, parts.hosts, settings.ignoreRobots && !settings.sitemaps);
    this.#renders = new RenderRecord(settings.render);
  }

  get busy(): boolean {
    return this.inFlight > 0 || this.#retries.size > 0;
  }

  /** Deals with the frontier's best URL: leases it, refuses it, or asks its host for robots.txt first. */
  take(id: number, at: number): void {
    const { corpus, hosts, frontier, queue, ledger, budget } = this.#parts;
    const { urls } = corpus.store;
    const host = hosts.all[urls.host(id)];
    const rules = host.givenUp ? undefined : this.#doorman.rulesOf(host, at);
    if (typeof rules === 'string') return this.#askForRobots(id, host, rules);
    frontier.remove(id);
    if (!rules) return ledger.skip(id, host.givenUp as string, true);
    const url = urls.url(id);
    const isSitemap = urls.has(id, Flag.sitemap);
    if (corpus.settings.sitemaps && !isSitemap) this.#queueSitemaps(host, rules, id);
    if (!corpus.settings.ignoreRobots && !allows(rules, url)) return ledger.skip(id, 'robots');
    if (this.#foldParams(id, url, rules)) return;
    if (!isSitemap) budget.charge(id);
    queue.leased.add(id);
    const lease = this.#leaseOf(isSitemap ? 'sitemap' : 'page', url);
    const stored = ledger.stored(id)?.record;
    if (stored && !urls.has(id, Flag.again)) {
      const { etag, lastModified } = stored;
      lease.headers = {
        ...lease.headers,
        ...(etag && { 'if-none-match': etag }),
        ...(lastModified && { 'if-modified-since': lastModified }),
      };
    }
    lease.lenient = (this.#failures.get(id) ?? 0) >= (retryRule('short-body')?.tries ?? 0) - 1;
    this.#send(id, host, lease, (outcome) => this.#conclude(id, host, url, outcome));
  }

  /** Deals with the outcomes that have come in, and returns how many there were. */
  receive(): number {
    const arrivals = this.#arrivals;
    this.#arrivals = [];
    for (const arrival of arrivals) arrival();
    return arrivals.length;
  }

  cancelRetries(): void {
    for (const timer of this.#retries) clearTimeout(timer);
  }

  #leaseOf(kind: Lease['kind'], url: string): Lease {
    const { hosts, session } = this.#parts;
    const trusted = hosts.find(url)?.record.trusted === true;
    return { kind, url, headers: session.headersFor(url), trusted, render: this.#renders.hintFor(url) };
  }

  #askForRobots(id: number, host: Host, url: string): void {
    // However many requests the host allows at once, none may go before the answer.
    const lock = new Gate(0, 1, 0);
    this.#parts.hosts.gatesOf(host).push(lock);
    this.#send(id, host, this.#leaseOf('robots', url), ({ result }) => {
      host.gates = host.gates?.filter((gate) => gate !== lock);
      this.#doorman.answer(host, result, now());
    });
  }

  #send(id: number, host: Host, lease: Lease, conclude: (outcome: Outcome) => void): void {
    const { hosts, frontier, visitors, session, corpus, trial } = this.#parts;
    const gates = [...hosts.gatesOf(host)];
    // A reply from the cache is no request, so it starts no delay.
    const cached = trial?.cache.has(lease.url) === true;
    let sent = false;
    const onSent = (): void => {
      if (sent) return;
      sent = true;
      for (const gate of gates) {
        gate.sent(cached ? Number.NEGATIVE_INFINITY : now());
        frontier.reopen(gate);
      }
      this.#wake();
    };
    const arrive = (outcome: Outcome): void => {
      const { exchange } = outcome;
      onSent();
      this.inFlight--;
      if (exchange) {
        session.takeCookies(lease.url, exchange.cookies);
        if (!cached) gates[0].observe(exchange.latency);
        if (lease.url.startsWith(`${host.record.origin}/`)) hosts.locate(host, exchange.address, now());
        corpus.progress.bytes += exchange.bytes;
        const { bandwidth } = corpus.settings;
        if (bandwidth && !cached) {
          this.lineFreeAt = Math.max(this.lineFreeAt, now() - exchange.elapsed) + (1000 * exchange.bytes) / bandwidth;
        }
      }
      const parent = corpus.store.urls.parent(id);
      trial?.timeline.add({ id, parent, host: host.number, delay: gates[0].delay, elapsed: exchange?.elapsed ?? 0 });
      conclude(outcome);
      for (const gate of gates) {
        gate.leave();
        frontier.reopen(gate);
      }
    };
    for (const gate of gates) gate.enter();
    this.inFlight++;
    const timed = gates.some((gate) => gate.delay > 0) || lease.kind === 'robots';
    const later = (arrival: () => void): void => {
      this.#arrivals.push(arrival);
      this.#wake();
    };
    visitors.visit(lease, timed ? onSent : undefined).then(
      (outcome) => later(() => arrive(outcome)),
      (error: unknown) =>
        later(() => {
          throw error;
        }),
    );
  }

  #conclude(id: number, host: Host, url: string, { result }: Outcome): void {
    const { ledger, queue } = this.#parts;
    this.#doorman.note(host, result.kind !== 'failure' || !retryRule(result.reason)?.strike);
    if (result.kind === 'failure' && this.#retry(id, host, result)) return;
    this.#failures.delete(id);
    queue.leased.delete(id);
    switch (result.kind) {
      case 'page':
        if (result.renderHelped !== undefined) this.#renders.note(url, result.renderHelped);
        return ledger.page(id, url, result);
      case 'listing':
        return ledger.listing(id, url, result);
      case 'redirect':
        return ledger.redirect(id, identify(result.target));
      case 'failure':
        if (result.reason === 'private-address') return ledger.skip(id, result.reason, true);
        return ledger.fail(id, result.reason, result.detail, retryRule(result.reason) !== undefined);
      default:
        return ledger.unchanged(id);
    }
  }

  /** Returns whether the URL gets another try. */
  #retry(id: number, host: Host, { reason, retryAfter = 0 }: FailureResult): boolean {
    const { hosts, queue } = this.#parts;
    const rule = retryRule(reason);
    const failures = (this.#failures.get(id) ?? 0) + 1;
    if (rule?.pausesHost && retryAfter) hosts.pause(host, now() + retryAfter);
    if (!rule || failures >= rule.tries) return false;
    this.#failures.set(id, failures);
    const wait = backOff(rule, failures);
    if (rule.pausesHost && !retryAfter) hosts.pause(host, now() + wait);
    const requeue = (): void => {
      queue.leased.delete(id);
      queue.pin(id, RETRY);
    };
    if (rule.pausesHost) requeue();
    else {
      const timer = setTimeout(() => {
        this.#retries.delete(timer);
        requeue();
        this.#wake();
      }, wait);
      this.#retries.add(timer);
    }
    return true;
  }

  #queueSitemaps(host: Host, { sitemaps }: Robots, id: number): void {
    if (this.#mapped.has(host)) return;
    this.#mapped.add(host);
    for (const href of sitemaps.length > 0 ? sitemaps : ['/sitemap.xml']) {
      const url = resolveLink(href, `${host.record.origin}/`);
      if (url) this.#parts.discovery.sitemap(url, id);
    }
  }

  /** A URL with parameters that its site says do not matter is treated as a redirect to the one without them. */
  #foldParams(id: number, url: string, rules: Robots): boolean {
    const ignored = url.includes('?') ? ignoredParams(rules, url) : [];
    const target = ignored.length > 0 ? identify(url, ignored) : undefined;
    if (!target || this.#parts.corpus.store.urls.fingerprints.find(...target.fingerprint) === id) return false;
    this.#parts.ledger.redirect(id, target);
    return true;
  }
}
