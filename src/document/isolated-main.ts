import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { messageOf } from '../errors.js';
import type { Answer, Job } from './isolated.js';

const MOST_MEMORY = 1024 ** 3;

async function answer({ format, body }: Job): Promise<Answer> {
  try {
    const read = format === 'pdf' ? (await import('./pdf.js')).readPdf : (await import('./docx.js')).readDocx;
    return { document: await read(body) };
  } catch (error) {
    return { error: messageOf(error).split('\n', 1)[0].slice(0, 200) };
  }
}

if (isMainThread) {
  new Worker(new URL(import.meta.url), { workerData: process.ppid }).unref();
  // Ctrl-C reaches every process of a terminal, and it is for the crawl to decide what is finished first.
  process.on('SIGINT', () => {});
  // PDF.js rejects promises that nobody awaits when a file is damaged.
  process.on('unhandledRejection', () => {});
  process.on('disconnect', () => process.exit());
  process.on('message', async (job: Job) => process.send?.(await answer(job)));
  process.send?.('ready');
} else {
  // The watchdog has its own thread, since a hostile file may never let the main one go.
  setInterval(() => {
    if (process.memoryUsage.rss() > MOST_MEMORY || process.ppid !== workerData) process.kill(process.pid, 'SIGKILL');
  }, 50);
}
