import { type WorkerOptions, worker } from '../index.js';
import { print } from './print.js';
import { watched } from './watch.js';

export async function run(options: WorkerOptions): Promise<void> {
  const onNews = (message: string): void => print([message], process.stderr);
  await watched(({ signal, onWarning }) => worker({ ...options, signal, onWarning, onNews }));
}
