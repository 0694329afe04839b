import type { RunOptions, Status } from '../index.js';
import { counted, Exit, number, percent, time, warn } from './print.js';

/** Runs work that Ctrl-C stops cleanly, with a live progress line where there is a terminal. */
export async function watched<T>(work: (options: RunOptions & { signal: AbortSignal }) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const line = process.stderr.isTTY
    ? (await import('log-update')).createLogUpdate(process.stderr, { showCursor: true })
    : undefined;
  const interrupt = (): void => {
    // All that is committed is safe, so a second Ctrl-C need not wait.
    if (controller.signal.aborted) process.exit(Exit.interrupted);
    process.exitCode = Exit.interrupted;
    controller.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    return await work({
      signal: controller.signal,
      onProgress: line && ((status) => line(progressLine(status))),
      onWarning(message) {
        line?.clear();
        warn(message);
      },
    });
  } finally {
    line?.clear();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

function progressLine({ strategy, fetched, relevant, harvestRate, queued, failed, seconds }: Status): string {
  return [
    `${strategy}: ${counted(fetched, 'page')}`,
    `${number(relevant)} on topic (${percent(harvestRate)})`,
    `${number(queued)} queued`,
    failed > 0 && `${number(failed)} failed`,
    time(seconds),
  ]
    .filter(Boolean)
    .join(' · ');
}
