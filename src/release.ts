import { MessageChannel } from 'node:worker_threads';

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees bytes now, unless they share their memory. Left to the collector, pages' bytes pile up outside the heap and set
 * off one full collection after another. Node 20 has no `ArrayBuffer.transfer`, so they are sent to a closed port.
 */
export function release({ buffer, byteLength }: ArrayBufferView): void {
  if (byteLength > 0 && byteLength === buffer.byteLength) nowhere.postMessage(null, [buffer as ArrayBuffer]);
}
