import type { Redis } from 'ioredis';
import type { Lease, VisitSettings } from '../lease.js';

// Each run of a crawl has a BullMQ queue of its own. Its coordinator and each of its workers subscribe to a channel,
// and Redis drops a subscription with its connection: so the channels tell who is alive, even after `kill -9`.
// Workers of every version read the channels' names and send `refused`, so those two must never change.

export const PREFIX = 'ontocrawl';
/** Seconds that a key outlives everyone who could delete it. */
export const LIFETIME = 3600;

/** What a worker needs to serve a run. */
export interface Order {
  settings: VisitSettings;
  /** The file names of the plug-ins that take part in visits. A worker loads only those that it was started with. */
  plugins: string[];
}

export interface JobData {
  lease: Lease;
  timed: boolean;
}

/** From a worker to the coordinator. */
export type Notice = { job: string; step: 'started' | 'sent' | 'done' } | { refused: string } | { joined: true };

export const orderKey = (run: string): string => `${PREFIX}:${run}:order`;
/** Outcomes are large and binary, so they travel beside their jobs and not through BullMQ's log of events. */
export const outcomeKey = (run: string, job: string): string => `${PREFIX}:${run}:outcome:${job}`;

// Unlike keys, channels are shared by all the databases of a server.
const channel = (redis: Redis, ...parts: (string | number)[]): string =>
  [PREFIX, redis.options.db ?? 0, ...parts].join('/');

export interface Run {
  id: string;
  version: string;
}

export function runChannel(redis: Redis, { id, version }: Run): string {
  return channel(redis, 'run', id, version);
}

export function workerChannel(redis: Redis, run: string, worker: string, threads: number): string {
  return channel(redis, 'worker', run, worker, threads);
}

async function listed(redis: Redis, ...parts: string[]): Promise<string[][]> {
  const names = (await redis.pubsub('CHANNELS', channel(redis, ...parts, '*'))) as string[];
  return names.map((name) => name.split('/').slice(2 + parts.length));
}

export async function liveRuns(redis: Redis): Promise<Run[]> {
  return (await listed(redis, 'run')).map(([id, version]) => ({ id, version }));
}

/** The visits that a run's workers can have under way together. */
export async function capacityOf(redis: Redis, run: string): Promise<number> {
  return (await listed(redis, 'worker', run)).reduce((sum, [, threads]) => sum + Number(threads), 0);
}

/** Deletes all that belongs to runs that have ended or were killed. */
export async function sweep(redis: Redis): Promise<void> {
  for await (const keys of redis.scanStream({ match: `${PREFIX}:run-*`, count: 1000 }) as AsyncIterable<string[]>) {
    if (keys.length === 0) continue;
    const live = new Set((await liveRuns(redis)).map(({ id }) => id));
    const dead = keys.filter((key) => !live.has(key.split(':')[1]));
    if (dead.length > 0) await redis.unlink(dead);
  }
}
