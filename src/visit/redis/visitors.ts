import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { Queue } from 'bullmq';
import { messageOf, OntocrawlError, type Warn } from '../../errors.js';
import { decompress } from '../../store/compress.js';
import { version } from '../../version.js';
import { failed, type Lease, type Outcome, type Visitors } from '../lease.js';
import { briefly, type Connection, connect } from './connection.js';
import {
  capacityOf,
  type JobData,
  LIFETIME,
  type Notice,
  type Order,
  orderKey,
  outcomeKey,
  PREFIX,
  runChannel,
  sweep,
} from './protocol.js';

const AUDIT_INTERVAL = 500;
/** Audits with no worker before the user is told. */
const LONELY = 3;

interface Visit extends JobData {
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
  onSent?(): void;
  startedAt?: number;
  /** Audits in a row that found no job for it. */
  missed: number;
}

/** Hands visits to `worker` processes. Redis may lose anything at any time: the store and this map are the truth. */
export class RedisVisitors implements Visitors {
  capacity = 0;
  readonly #run = `run-${randomUUID()}`;
  readonly #redis: Connection;
  readonly #order: Order;
  readonly #warn: Warn;
  readonly #queue: Queue<JobData>;
  readonly #visits = new Map<string, Visit>();
  readonly #refusals = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #tickets = 0;
  #lonely = 0;
  #emptiedAt = 0;
  #closed = false;

  private constructor(redis: Connection, order: Order, warn: Warn) {
    this.#redis = redis;
    this.#order = order;
    this.#warn = warn;
    this.#queue = new Queue(this.#run, {
      connection: redis.commands,
      prefix: PREFIX,
      streams: { events: { maxLen: 10 } },
      defaultJobOptions: { attempts: 1, removeOnComplete: true, removeOnFail: true },
    });
    // The connection reports its own loss, once.
    this.#queue.on('error', () => undefined);
  }

  static async start(url: string, order: Order, warn: Warn): Promise<RedisVisitors> {
    const redis = await connect(url, warn);
    const visitors = new RedisVisitors(redis, order, warn);
    try {
      redis.listener.on('message', (_, notice) => visitors.#hear(JSON.parse(notice)));
      await redis.listener.subscribe(runChannel(redis.commands, { id: visitors.#run, version }));
      await sweep(redis.commands);
      await visitors.#audit();
    } catch (error) {
      await visitors.close();
      throw visitors.#errorOf(error);
    }
    visitors.#auditLater();
    return visitors;
  }

  visit(lease: Lease, onSent?: () => void): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#add({ lease, timed: onSent !== undefined, onSent, resolve, reject, missed: 0 });
    });
  }

  async close(): Promise<void> {
    const { commands, listener, close } = this.#redis;
    this.#closed = true;
    clearTimeout(this.#timer);
    await briefly(listener.unsubscribe().then(() => sweep(commands)));
    await briefly(this.#queue.close());
    close();
  }

  #add(visit: Visit): void {
    const jobId = `visit-${this.#tickets++}`;
    const { lease, timed } = visit;
    this.#visits.set(jobId, visit);
    this.#queue.add('visit', { lease, timed }, { jobId }).catch((error: unknown) => this.#fail(error));
  }

  #hear(notice: Notice): void {
    if ('joined' in notice) this.#countWorkers().catch((error: unknown) => this.#fail(error));
    else if ('refused' in notice) {
      if (!this.#refusals.has(notice.refused)) this.#warn(`a worker cannot serve this crawl: ${notice.refused}`);
      this.#refusals.add(notice.refused);
    } else {
      const visit = this.#visits.get(notice.job);
      if (visit && notice.step === 'started') visit.startedAt = Date.now();
      else if (notice.step === 'sent') visit?.onSent?.();
      else if (notice.step === 'done') {
        this.#collect(notice.job, true).catch((error: unknown) => this.#fail(error));
      }
    }
  }

  /** Takes a job's outcome, if it is there. Without one, a visit that is `over` has failed. */
  async #collect(job: string, over: boolean): Promise<void> {
    const key = outcomeKey(this.#run, job);
    const [bytes] = await Promise.all([this.#redis.commands.getBuffer(key), this.#redis.commands.unlink(key)]);
    if (!bytes && !over) return;
    this.#visits
      .get(job)
      ?.resolve(bytes ? deserialize(decompress(bytes)) : failed('worker', 'its worker or Redis lost it'));
    this.#visits.delete(job);
  }

  #auditLater(): void {
    if (this.#closed) return;
    this.#timer = setTimeout(() => {
      this.#audit()
        .catch((error: unknown) => this.#fail(error))
        .finally(() => this.#auditLater());
    }, AUDIT_INTERVAL);
  }

  /** Finds the visits whose jobs are gone: failed by BullMQ as stalled, or lost with all else that Redis held. */
  async #audit(): Promise<void> {
    const { commands } = this.#redis;
    if (!(await commands.expire(orderKey(this.#run), LIFETIME))) {
      this.#emptiedAt = Date.now();
      if (!this.#closed) await commands.set(orderKey(this.#run), serialize(this.#order), 'EX', LIFETIME);
    }
    await this.#countWorkers();
    this.#lonely = this.capacity > 0 ? 0 : this.#lonely + 1;
    if (this.#lonely === LONELY) {
      this.#warn(`no worker has joined; waiting for \`ontocrawl worker --redis ${this.#redis.address}\``);
    }
    await Promise.all(
      [...this.#visits].map(async ([job, visit]) => {
        visit.missed = (await commands.exists(this.#queue.toKey(job))) ? 0 : visit.missed + 1;
        // One miss may only mean that a notice is on its way.
        if (visit.missed < 2 || !this.#visits.has(job) || this.#closed) return;
        if (visit.startedAt === undefined) {
          // No request was made, so this is no retry.
          this.#visits.delete(job);
          return this.#add({ ...visit, missed: 0 });
        }
        // A worker whose job vanished under it is still fetching, and its host must not be asked twice at once.
        const patience = visit.startedAt > this.#emptiedAt ? 0 : this.#order.settings.network.timeout || 60_000;
        await this.#collect(job, Date.now() > visit.startedAt + patience);
      }),
    );
  }

  async #countWorkers(): Promise<void> {
    this.capacity = await capacityOf(this.#redis.commands, this.#run);
  }

  /** Commands wait out a lost connection, so an error is one that Redis gave, such as for want of memory. */
  #fail(error: unknown): void {
    if (this.#closed || /^(LOADING|NOSCRIPT|Connection is closed)/.test(messageOf(error))) return;
    for (const { reject } of this.#visits.values()) reject(this.#errorOf(error));
  }

  #errorOf(error: unknown): OntocrawlError {
    return new OntocrawlError('redis', `Redis at ${this.#redis.address} refused: ${messageOf(error)}`);
  }
}
