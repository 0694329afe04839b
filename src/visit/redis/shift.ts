import { randomUUID } from 'node:crypto';
import { serialize } from 'node:v8';
import { type Job, Worker } from 'bullmq';
import { compress } from '../../store/compress.js';
import type { Visitors } from '../lease.js';
import { briefly, type Connection } from './connection.js';
import {
  type JobData,
  LIFETIME,
  type Notice,
  outcomeKey,
  PREFIX,
  type Run,
  runChannel,
  workerChannel,
} from './protocol.js';

/** A killed worker's jobs fail within about twice this many milliseconds. */
const LOCK = 4000;

/** Resolves to whether the coordinator heard. */
export async function tell({ commands }: Connection, run: Run, notice: Notice): Promise<boolean> {
  return (await commands.publish(runChannel(commands, run), JSON.stringify(notice))) > 0;
}

/** One worker's work for one run of a crawl. */
export class Shift {
  visits = 0;
  readonly #id = randomUUID();
  readonly #redis: Connection;
  readonly #run: Run;
  readonly #visitors: Visitors;
  readonly #worker: Worker<JobData>;
  readonly #underWay = new Set<Promise<void>>();
  #channel: string | undefined;

  constructor(redis: Connection, run: Run, visitors: Visitors) {
    this.#redis = redis;
    this.#run = run;
    this.#visitors = visitors;
    this.#worker = new Worker<JobData>(run.id, (job) => this.#track(this.#process(job)), {
      connection: redis.commands,
      prefix: PREFIX,
      lockDuration: LOCK,
      stalledInterval: LOCK / 2,
      // A stalled job fails, and does not run again: retries are the coordinator's, which knows the host's delay.
      maxStalledCount: 0,
      drainDelay: 1,
      runRetryDelay: 500,
    });
    // Lost locks and jobs are to be expected, and the coordinator sees to them.
    this.#worker.on('error', () => undefined);
  }

  get busy(): boolean {
    return this.#underWay.size > 0;
  }

  /** Sets how many visits it takes at once, and lets the coordinator know. */
  async offer(threads: number): Promise<void> {
    const { commands, listener } = this.#redis;
    const channel = workerChannel(commands, this.#run.id, this.#id, threads);
    if (channel === this.#channel) return;
    this.#worker.concurrency = threads;
    await this.#withdraw();
    this.#channel = channel;
    await listener.subscribe(channel);
    await tell(this.#redis, this.#run, { joined: true });
  }

  /** `wanted`: the run goes on, so the visits under way are finished first. */
  async end(wanted: boolean): Promise<void> {
    await briefly(this.#withdraw());
    if (wanted && this.#redis.commands.status === 'ready') {
      await briefly(this.#worker.pause(true));
      await Promise.allSettled(this.#underWay);
    }
    await briefly(this.#worker.close(this.busy));
    await this.#visitors.close();
  }

  async #withdraw(): Promise<void> {
    if (this.#channel) await this.#redis.listener.unsubscribe(this.#channel);
  }

  #track(work: Promise<void>): Promise<void> {
    this.#underWay.add(work);
    return work.finally(() => this.#underWay.delete(work));
  }

  async #process({ id: job = '', data: { lease, timed } }: Job<JobData>): Promise<void> {
    const say = (step: 'started' | 'sent' | 'done'): Promise<boolean> => tell(this.#redis, this.#run, { job, step });
    // No request is made that its coordinator does not know of.
    if (!(await say('started'))) return;
    const outcome = await this.#visitors.visit(lease, timed ? () => void say('sent').catch(() => false) : undefined);
    this.visits++;
    const key = outcomeKey(this.#run.id, job);
    const bytes = await compress(serialize(outcome));
    await Promise.all([this.#redis.commands.set(key, bytes, 'EX', LIFETIME), say('done')]);
  }
}
