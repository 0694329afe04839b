import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '../errors.js';
import { timeLimit } from '../time-limit.js';
import type { Document } from './document.js';

export type Format = 'pdf' | 'docx';
export interface Job {
  format: Format;
  body: Uint8Array;
}
export type Answer = { document: Partial<Document> } | { error: string };

const IDLE_MS = 5000;

// A process, not a thread: a file that inflates without end fills memory that a thread's limits do not cover, and a
// thread that runs out of memory can take the whole crawl down with it.
let running: ChildProcess | undefined;
let idle: NodeJS.Timeout | undefined;
/** Files are read one at a time, so that each has the whole of its time and a bad one costs no other. */
let queue: Promise<unknown> = Promise.resolve();

/** Rejects if the process ends first. */
async function nextMessage(child: ChildProcess): Promise<unknown> {
  const settled = new AbortController();
  const { signal } = settled;
  const ended = once(child, 'exit', { signal }).then(() => Promise.reject(new Error('needs too much memory to read')));
  const [message] = await Promise.race([once(child, 'message', { signal }), ended]).finally(() => settled.abort());
  return message;
}

async function start(): Promise<ChildProcess> {
  const child = fork(new URL('./isolated-main.js', import.meta.url), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  child.on('error', () => child.kill('SIGKILL'));
  await nextMessage(child);
  return child;
}

function stop(): void {
  running?.kill('SIGKILL');
  running = undefined;
}

async function run(job: Job, timeLimitMs: number): Promise<Answer> {
  clearTimeout(idle);
  let isLate = false;
  let timer: NodeJS.Timeout | undefined;
  try {
    const child = running?.connected ? running : await start();
    running = child;
    child.ref();
    timer = timeLimit(timeLimitMs, () => {
      isLate = true;
      stop();
    });
    child.send(job);
    const answer = (await nextMessage(child)) as Answer;
    child.unref();
    child.channel?.unref();
    idle = setTimeout(stop, IDLE_MS).unref();
    return answer;
  } catch (error) {
    stop();
    return { error: isLate ? `not read within ${timeLimitMs / 1000} s` : messageOf(error) };
  } finally {
    clearTimeout(timer);
  }
}

/** Reads a PDF or DOCX file in a process of its own, which is killed if it takes too long or too much memory. */
export async function readIsolated(format: Format, body: Uint8Array, timeLimitMs: number): Promise<Partial<Document>> {
  const turn = queue.then(() => run({ format, body }, timeLimitMs));
  queue = turn;
  const answer = await turn;
  if ('error' in answer) throw new Error(`${format.toUpperCase()}: ${answer.error}`);
  return answer.document;
}
