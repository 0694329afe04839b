import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { OntocrawlError, type Warn } from '../../errors.js';
import { proxiesFrom } from '../../fetch/proxies.js';
import { version } from '../../version.js';
import { localVisitors } from '../threads.js';
import { briefly, type Connection, connect } from './connection.js';
import { liveRuns, type Order, orderKey, type Run, sweep } from './protocol.js';
import { Shift, tell } from './shift.js';

const POLL_INTERVAL = 200;
/** Polls that must miss a run before it counts as over. After a restart of Redis, coordinators need time to come back. */
const [GONE, GONE_WHILE_BUSY] = [2, 15];

export interface Service {
  redis: string;
  threads: number;
  plugin: string[];
  noSandbox: boolean;
  signal?: AbortSignal;
  warn: Warn;
  onNews?(message: string): void;
}

/** Serves every crawl that appears on a Redis, until the signal comes. Resolves to the number of visits made. */
export async function serve(service: Service): Promise<number> {
  const { signal, threads, onNews } = service;
  const redis = await connect(service.redis, service.warn);
  const shifts = new Map<string, { shift: Shift; missed: number }>();
  const refused = new Set<string>();
  let visits = 0;
  const end = async (id: string, shift: Shift, wanted: boolean): Promise<void> => {
    shifts.delete(id);
    await shift.end(wanted);
    visits += shift.visits;
    onNews?.(`left a crawl after ${shift.visits} visits`);
  };
  const poll = async (): Promise<void> => {
    const runs = await liveRuns(redis.commands);
    for (const [id, entry] of shifts) {
      entry.missed = runs.some((run) => run.id === id) ? 0 : entry.missed + 1;
      if (entry.missed < (entry.shift.busy ? GONE_WHILE_BUSY : GONE)) continue;
      await end(id, entry.shift, false);
      await sweep(redis.commands);
    }
    for (const run of runs.filter(({ id }) => !shifts.has(id) && !refused.has(id))) {
      const shift = await join(redis, run, service);
      if (shift instanceof Shift) {
        shifts.set(run.id, { shift, missed: 0 });
        onNews?.('joined a crawl');
      } else if (shift) {
        refused.add(run.id);
        await tell(redis, run, { refused: shift });
        if (runs.every((other) => other.version !== version)) throw new OntocrawlError('redis', shift);
        service.warn(`cannot serve a crawl: ${shift}`);
      }
    }
    const live = [...shifts.values()].filter(({ missed }) => missed === 0);
    for (const { shift } of live) await shift.offer(Math.max(1, Math.floor(threads / live.length)));
  };
  try {
    onNews?.(`waiting for crawls on ${redis.address}`);
    while (!signal?.aborted) {
      await untilAborted(poll(), signal);
      await sleep(POLL_INTERVAL, undefined, { signal }).catch(() => undefined);
    }
  } finally {
    await Promise.all([...shifts].map(([id, { shift, missed }]) => end(id, shift, missed === 0)));
    await briefly(sweep(redis.commands));
    redis.close();
  }
  return visits;
}

/** A shift for the run, or why this worker cannot serve it, or undefined while its order is not there yet. */
async function join(redis: Connection, run: Run, { plugin, noSandbox }: Service): Promise<Shift | string | undefined> {
  if (run.version !== version) {
    return `the crawl runs ontocrawl ${run.version} and the worker ${version}: install the same version on both`;
  }
  const bytes = await redis.commands.getBuffer(orderKey(run.id));
  if (!bytes) return undefined;
  const { settings, plugins: names }: Order = deserialize(bytes);
  const plugins = names.map((name) => plugin.find((file) => basename(file) === name));
  if (plugins.includes(undefined)) return `start the worker with --plugin ${names[plugins.indexOf(undefined)]}`;
  const { network } = settings;
  const proxies = network.proxies.http || network.proxies.https ? network.proxies : proxiesFrom(undefined, process.env);
  // Whether a browser may run without its sandbox is for this machine's owner to say.
  const own = { ...settings, sandbox: !noSandbox, network: { ...network, proxies } };
  return new Shift(redis, run, await localVisitors(own, { plugins: plugins as string[] }));
}

/** A command waits for as long as Redis is away, which must not keep the worker from leaving. */
function untilAborted(work: Promise<void>, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const leave = (): void => resolve();
    signal?.addEventListener('abort', leave);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', leave));
  });
}
