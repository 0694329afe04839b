import { badInput, warnOf } from '../errors.js';
import { type Given, parseOptions } from '../settings/declare.js';
import { workerOptions } from '../settings/options.js';
import { loadPlugins } from '../settings/plugin.js';
import type { RunOptions } from './crawl.js';

export type WorkerOptions = Given<typeof workerOptions> &
  Omit<RunOptions, 'onProgress'> & {
    redis: string;
    /** Told when the worker joins or leaves a crawl. */
    onNews?(message: string): void;
  };

/** Fetches and analyses pages for the crawls on a Redis, until `signal` aborts. */
export async function worker({ signal, onWarning, onNews, ...given }: WorkerOptions): Promise<{ visits: number }> {
  const { redis, ...options } = parseOptions(workerOptions, given);
  if (!redis) throw badInput('--redis is required: the URL of the Redis that the crawls use');
  await loadPlugins(options.plugin);
  const { serve } = await import('../visit/redis/serve.js');
  return { visits: await serve({ ...options, redis, signal, onNews, warn: warnOf({ onWarning }) }) };
}
