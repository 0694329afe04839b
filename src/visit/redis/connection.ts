import { Redis } from 'ioredis';
import { badInput, messageOf, OntocrawlError, type Warn } from '../../errors.js';
import { within } from '../../time-limit.js';

/** Commands go through one connection. A second one listens, and its subscriptions show who is there. */
export interface Connection {
  commands: Redis;
  listener: Redis;
  /** Without the password. */
  address: string;
  close(): void;
}

/** Fails at once if Redis is not there. Later it waits for Redis to come back, however long that takes. */
export async function connect(given: string, warn: Warn): Promise<Connection> {
  const url = URL.parse(given.includes('://') ? given : `redis://${given}`);
  if (!url?.host || !/^rediss?:$/.test(url.protocol)) {
    throw badInput('--redis expects a URL such as redis://HOST:6379 or rediss://:PASSWORD@HOST');
  }
  const address = `${url.protocol}//${url.host}`;
  let wasUp = false;
  let cause: unknown;
  const options = {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries: number) => (wasUp ? Math.min(tries * 100, 1000) : null),
  };
  const [commands, listener] = [new Redis(url.href, options), new Redis(url.href, options)];
  const close = (): void => {
    for (const redis of [commands, listener]) redis.disconnect();
  };
  for (const redis of [commands, listener]) {
    redis.on('error', (error) => {
      cause ??= error;
    });
  }
  try {
    await Promise.all([commands.connect(), listener.connect()]);
    await commands.ping();
  } catch (error) {
    close();
    const reason = messageOf(cause ?? error) || (cause as NodeJS.ErrnoException).code;
    throw new OntocrawlError('redis', `cannot use Redis at ${address}: ${reason}`);
  }
  wasUp = true;
  const onLoss = (): void => {
    warn(`lost Redis at ${address}; waiting for it to come back`);
    commands.once('ready', () => commands.once('reconnecting', onLoss));
  };
  commands.once('reconnecting', onLoss);
  return { commands, listener, address, close };
}

/** Tidying up must not wait for a Redis that is gone. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await within(2000, work).catch(() => undefined);
}
