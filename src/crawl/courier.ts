import { Line } from '../fetch/line.js';
import type { Host } from '../frontier/hosts.js';
import type { Lease, Outcome } from '../visit/lease.js';
import { now } from './clock.js';
import type { Parts } from './parts.js';

/** Takes leases to the visitors and brings their outcomes back, and keeps the politeness clocks as it does. */
export class Courier {
  inFlight = 0;
  /** When the bandwidth cap allows the next request. */
  lineFreeAt = 0;
  readonly #parts: Parts;
  readonly #wake: () => void;
  /** Each worker paces its own reading. This holds the cap over all of them. */
  readonly #line: Line | undefined;
  #arrivals: (() => void)[] = [];

  /** `wake` is called whenever there may be something new to do. */
  constructor(parts: Parts, wake: () => void) {
    this.#parts = parts;
    this.#wake = wake;
    const { bandwidth } = parts.corpus.settings;
    this.#line = bandwidth ? new Line(bandwidth) : undefined;
  }

  /** Deals with the outcomes that have come in, and returns how many there were. */
  receive(): number {
    const arrivals = this.#arrivals;
    this.#arrivals = [];
    for (const arrival of arrivals) arrival();
    return arrivals.length;
  }

  send(id: number, host: Host, lease: Lease, conclude: (outcome: Outcome) => void): void {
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
        if (this.#line && !cached) this.lineFreeAt = now() + this.#line.take(exchange.bytes, exchange.elapsed);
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
}
