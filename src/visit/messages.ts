import type { MessagePort } from 'node:worker_threads';
import type { RenderJob, RenderResult } from '../render/job.js';
import type { Lease, Outcome, VisitSettings } from './lease.js';

/** What a thread that starts ahead of its crawl can make ready meanwhile. */
export interface Preparation {
  topical: boolean;
}

/** The first message that a thread gets. */
export interface ThreadData {
  settings: VisitSettings;
  plugins: string[];
  cache?: string;
}

export type ToThread = { ticket: number } & ({ lease: Lease; timed: boolean } | { rendered: RenderResult });
export type FromThread = { ticket: number } & ({ outcome: Outcome } | { job: RenderJob } | { sent: true });

/** Enough to spread the cost of a message, and few enough that the other side does not run dry meanwhile. */
const BATCH = 6;

/** Posts the messages of one turn of the event loop together. `bulk` is memory to hand over instead of copying it. */
export function batching<Message>(
  port: Pick<MessagePort, 'postMessage'>,
): (message: Message, bulk?: Uint8Array) => void {
  let batch: Message[] = [];
  let buffers: ArrayBuffer[] = [];
  const flush = (): void => {
    if (batch.length > 0) port.postMessage(batch, buffers);
    batch = [];
    buffers = [];
  };
  return (message, bulk) => {
    if (bulk) buffers.push(bulk.buffer as ArrayBuffer);
    const size = batch.push(message);
    if (size === BATCH) flush();
    else if (size === 1) setImmediate(flush);
  };
}
