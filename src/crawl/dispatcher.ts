import { allows, ignoredParams, type Robots } from '../fetch/robots.js';
import { Gate } from '../frontier/gate.js';
import type { Host } from '../frontier/hosts.js';
import { retryRule } from '../frontier/retry.js';
import { Flag } from '../store/urls.js';
import { identify } from '../url/identity.js';
import { resolveLink } from '../url/resolve.js';
import type { FailureResult, Lease, Outcome, Result } from '../visit/lease.js';
import { now } from './clock.js';
import type { Courier } from './courier.js';
import { Doorman } from './doorman.js';
import type { Parts } from './parts.js';
import { RenderRecord } from './render-record.js';
import type { Retries } from './retries.js';

/** Decides whether a URL is fetched, and what follows from its outcome. */
export class Dispatcher {
  readonly #parts: Parts;
  readonly #courier: Courier;
  readonly #retries: Retries;
  readonly #doorman: Doorman;
  readonly #renders: RenderRecord;
  readonly #mapped = new Set<Host>();

  constructor(parts: Parts, courier: Courier, retries: Retries) {
    const { settings, store, progress } = parts.corpus;
    const { ignoreRobots, sitemaps } = settings;
    this.#parts = parts;
    this.#courier = courier;
    this.#retries = retries;
    const staleBefore = progress.refreshedAt ?? 0;
    this.#doorman = new Doorman(store.index, parts.hosts, { ignoreRobots, sitemaps, staleBefore });
    this.#renders = new RenderRecord(settings.render);
  }

  /** Deals with the frontier's best URL: leases it, refuses it, or asks its host for robots.txt first. */
  take(id: number, at: number): void {
    const { corpus, hosts, frontier, queue, ledger, budget, traps, variants } = this.#parts;
    const { urls } = corpus.store;
    const host = hosts.all[urls.host(id)];
    const rules = host.givenUp ? undefined : this.#doorman.rulesOf(host, at);
    if (typeof rules === 'string') {
      return this.#inquire(id, host, rules, (result) => this.#doorman.answer(host, result, now()));
    }
    if (rules && this.#probe(id, host)) return;
    frontier.remove(id);
    if (!rules) return ledger.skip(id, host.givenUp as string, true);
    const url = urls.url(id);
    const isSitemap = urls.has(id, Flag.sitemap);
    if (corpus.settings.sitemaps && !isSitemap) this.#queueSitemaps(host, rules, id);
    if (!corpus.settings.ignoreRobots && !allows(rules, url)) return ledger.skip(id, 'robots');
    if (this.#foldParams(id, url, rules)) return;
    if (!isSitemap && traps.catches(id, host, url)) return ledger.skip(id, 'trap');
    if (variants.isVariant(id, url) && queue.postpone(id)) return;
    if (!isSitemap) budget.charge(id);
    queue.leased.add(id);
    const lease = this.#leaseOf(isSitemap ? 'sitemap' : 'page', url);
    const stored = ledger.stored(id)?.record;
    // A script's page can change while the HTML that it starts from does not.
    if (stored && !stored.rendered && !stored.gone && !urls.has(id, Flag.again)) {
      const { etag, lastModified } = stored;
      lease.headers = {
        ...lease.headers,
        ...(etag && { 'if-none-match': etag }),
        ...(lastModified && { 'if-modified-since': lastModified }),
      };
    }
    lease.lenient = this.#retries.isLastTry(id, 'short-body');
    lease.alone = this.#retries.hasFailed(id, 'worker');
    this.#courier.send(id, host, lease, (outcome) => this.#conclude(id, host, url, outcome, at));
  }

  #leaseOf(kind: Lease['kind'], url: string): Lease {
    const { hosts, session } = this.#parts;
    const trusted = hosts.find(url)?.record.trusted === true;
    return { kind, url, headers: session.headersFor(url), trusted, render: this.#renders.hintFor(url) };
  }

  /** Asks about the host and not for a page. However many requests it allows at once, none may go before the answer. */
  #inquire(id: number, host: Host, url: string, answer: (result: Result) => void): void {
    const lock = new Gate(0, 1, 0);
    this.#parts.hosts.gatesOf(host).push(lock);
    this.#courier.send(id, host, this.#leaseOf('robots', url), ({ result }) => {
      host.gates = host.gates?.filter((gate) => gate !== lock);
      answer(result);
    });
  }

  /** A run of pages that always say "overloaded" looks like an overloaded host. A page that has worked tells which. */
  #probe(id: number, host: Host): boolean {
    const { urls } = this.#parts.corpus.store;
    const parent = urls.parent(id);
    if (parent < 0 || urls.host(parent) !== host.number || !this.#retries.wantsProbe(host)) return false;
    this.#inquire(id, host, urls.url(parent), (result) => this.#retries.probed(host, result));
    return true;
  }

  #conclude(id: number, host: Host, url: string, { result }: Outcome, leasedAt: number): void {
    const { ledger, queue } = this.#parts;
    const rule = result.kind === 'failure' ? retryRule(result.reason) : undefined;
    this.#doorman.note(host, !rule?.strike);
    if (!rule) this.#retries.served(host);
    else if (this.#retries.retry(id, host, result as FailureResult, leasedAt)) return;
    this.#retries.forget(id);
    queue.leased.delete(id);
    switch (result.kind) {
      case 'page': {
        const { urls } = this.#parts.corpus.store;
        const known = urls.size;
        ledger.page(id, url, result);
        return result.renderAdded && this.#renders.note(url, result.renderAdded, urls.size > known);
      }
      case 'listing':
        return ledger.listing(id, url, result);
      case 'redirect':
        return ledger.redirect(id, identify(result.target));
      case 'failure':
        if (result.reason === 'private-address') return ledger.skip(id, result.reason, true);
        return ledger.fail(id, result.reason, result.detail, rule !== undefined);
      default:
        return ledger.unchanged(id);
    }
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
