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

/** Posts the messages of one turn of the event loop together. */
export function batching<Message>(port: { postMessage(batch: Message[]): void }): (message: Message) => void {
  let batch: Message[] = [];
  const flush = (): void => {
    if (batch.length > 0) port.postMessage(batch);
    batch = [];
  };
  return (message) => {
    const size = batch.push(message);
    if (size === BATCH) flush();
    else if (size === 1) setImmediate(flush);
  };
}
