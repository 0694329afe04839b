import { isLoopbackHost, isPrivateAddress } from '../fetch/address.js';
import type { Database } from '../store/database.js';
import { type HostRecord, loadHosts, saveHost } from '../store/hosts.js';
import { hostnameOf, hostOf, originOf } from '../url/site.js';
import { Gate } from './gate.js';

const DEFAULT_DELAY = 1000;
const LONGEST_PAUSE = 86_400_000;

export interface Host {
  readonly number: number;
  readonly record: HostRecord;
  /** A request needs all of these open. The first is the host's own. */
  gates?: Gate[];
  /** Why its URLs are skipped for the rest of this run. */
  givenUp?: string;
  /** Its address has been looked at in this run. */
  located?: boolean;
  /** Whether its name alone shows a private address, once that has been asked. */
  isPrivate?: boolean;
}

export interface Politeness {
  delay: number | undefined;
  perHost: number;
  /** When an earlier run may last have asked a host for something. */
  lastRun: number;
  /** By host or address. Crawls that follow one another share them. */
  gates: Map<string, Gate>;
}

/** The origins that the crawl has URLs on, numbered as they were found, and their politeness clocks. */
export class Hosts {
  readonly all: Host[];
  readonly #index: Database;
  readonly #politeness: Politeness;
  readonly #byOrigin = new Map<string, Host>();
  /** Hosts from this number on were never asked by an earlier run. */
  readonly #firstNew: number;

  private constructor(index: Database, politeness: Politeness, records: HostRecord[]) {
    this.#index = index;
    this.#politeness = politeness;
    this.all = records.map((record, number) => ({ number, record }));
    this.#firstNew = records.length;
    for (const host of this.all) this.#byOrigin.set(host.record.origin, host);
  }

  static async load(index: Database, politeness: Politeness): Promise<Hosts> {
    return new Hosts(index, politeness, await loadHosts(index));
  }

  find(url: string): Host | undefined {
    return this.#byOrigin.get(originOf(url));
  }

  of(url: string): Host {
    let host = this.find(url);
    if (!host) {
      // A copy, since a substring would keep all of a page's links alive.
      host = { number: this.all.length, record: { origin: Buffer.from(originOf(url)).toString() } };
      this.all.push(host);
      this.#byOrigin.set(host.record.origin, host);
      this.update(host, {});
    }
    return host;
  }

  update(host: Host, changes: Partial<HostRecord>): void {
    saveHost(this.#index, host.number, Object.assign(host.record, changes));
  }

  gatesOf(host: Host): Gate[] {
    if (host.gates) return host.gates;
    const { origin, address, crawlDelay = 0, pausedUntil = 0 } = host.record;
    const own = this.#gate(host, hostOf(`${origin}/`));
    own.crawlDelay = Math.max(own.crawlDelay, crawlDelay);
    own.pausedUntil = Math.max(own.pausedUntil, pausedUntil);
    host.gates = address ? [own, this.#gate(host, `@${address}`)] : [own];
    return host.gates;
  }

  /** Hosts that share a public address share a limit too. */
  locate(host: Host, address: string | undefined, now: number): void {
    if (!address || host.located) return;
    host.located = true;
    if (host.record.address || isPrivateAddress(address)) return;
    this.update(host, { address });
    const shared = this.#gate(host, `@${address}`);
    // The request that showed the address counts against it.
    shared.enter();
    shared.sent(now);
    shared.leave();
    this.gatesOf(host).splice(1, 0, shared);
  }

  setCrawlDelay(host: Host, crawlDelay: number | undefined): void {
    this.gatesOf(host)[0].crawlDelay = crawlDelay ?? 0;
    if (crawlDelay !== host.record.crawlDelay) this.update(host, { crawlDelay });
  }

  /** Its URLs are skipped for the rest of this run. */
  giveUp(host: Host, reason: string, trouble: string): void {
    host.givenUp = reason;
    this.update(host, { trouble });
  }

  pause(host: Host, until: number): void {
    const [own] = this.gatesOf(host);
    own.pausedUntil = Math.max(own.pausedUntil, Math.min(until, Date.now() + LONGEST_PAUSE));
    this.update(host, { pausedUntil: own.pausedUntil });
  }

  #gate(host: Host, key: string): Gate {
    const { gates, delay, perHost, lastRun } = this.#politeness;
    let gate = gates.get(key);
    if (!gate) {
      const usual = isLoopbackHost(hostnameOf(`${host.record.origin}/`)) ? 0 : DEFAULT_DELAY;
      gate = new Gate(delay ?? usual, perHost, host.number < this.#firstNew ? lastRun : Number.NEGATIVE_INFINITY);
      gates.set(key, gate);
    }
    return gate;
  }
}
