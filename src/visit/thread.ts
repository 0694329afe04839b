import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { nounClass } from '../ontology/noun-classes.js';
import type { RenderJob, RenderResult } from '../render/job.js';
import type { Visitors } from './lease.js';
import { batching, type FromThread, type Preparation, type ThreadData, type ToThread } from './messages.js';
import { createVisitor } from './visit.js';

const port = parentPort as MessagePort;
const send = batching<FromThread>(port);
const renders = new Map<number, (result: RenderResult) => void>();
let tickets = 0;

function render(job: RenderJob): Promise<RenderResult> {
  const ticket = tickets++;
  send({ ticket, job });
  return new Promise((resolve) => renders.set(ticket, resolve));
}

function take(visitor: Visitors, messages: ToThread[]): void {
  for (const message of messages) {
    const { ticket } = message;
    if ('lease' in message) {
      const onSent = message.timed ? () => send({ ticket, sent: true }) : undefined;
      void visitor.visit(message.lease, onSent).then((outcome) => {
        send({ ticket, outcome }, outcome.result.kind === 'page' ? outcome.result.content : undefined);
      });
    } else {
      renders.get(ticket)?.(message.rendered);
      renders.delete(ticket);
    }
  }
}

// The first look-up reads the whole dictionary.
if ((workerData as Preparation | undefined)?.topical) nounClass('');

port.once('message', ({ settings, plugins, cache }: ThreadData) => {
  // An empty batch says that the code is loaded.
  port.postMessage([]);
  const visitor = createVisitor(settings, { plugins, cache, render });
  port.on('message', async (messages: ToThread[]) => take(await visitor, messages));
});
