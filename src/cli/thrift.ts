import { setTimeout as sleep } from 'node:timers/promises';

const SHORT_CRAWL = 8000;

/**
 * V8 lets a heap grow to four times what it holds. Collecting sooner slows a short crawl, but keeps a long one's memory
 * level and 200 MB lower. The setting is the whole process's, so the library leaves it alone.
 */
export async function saveMemoryLater(): Promise<void> {
  await sleep(SHORT_CRAWL, undefined, { ref: false });
  const [{ setFlagsFromString }, { runInNewContext }] = await Promise.all([import('node:v8'), import('node:vm')]);
  setFlagsFromString('--heap-growing-percent=50');
  // It counts from the next collection.
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}
