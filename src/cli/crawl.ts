import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Crawl,
  type CrawlOptions,
  crawl,
  type ResumeOptions,
  type RunOptions,
  refresh,
  resume,
} from '../index.js';
import { safeJson } from '../json.js';
import { print, printJson, write } from './print.js';
import { warnOfRedirect } from './redirect.js';
import { summaryLines } from './summary.js';
import { saveMemoryLater } from './thrift.js';
import { watched } from './watch.js';

/** How long a reader has, after Ctrl-C, to take the rest of its line. */
const GRACE = 1000;

interface Flags {
  emit?: boolean;
  json?: boolean;
}

export function runCrawl(seeds: string[], { emit, json, ...options }: CrawlOptions & Flags): Promise<void> {
  if (!emit && !json) warnOfRedirect(options);
  return drive((control) => crawl(seeds, { ...options, ...control }), { emit, json });
}

export function runResume(
  folder: string,
  logins: string[],
  { emit, json, ...options }: ResumeOptions & Flags,
): Promise<void> {
  return drive((control) => resume(folder, { ...options, logins, ...control }), { emit, json });
}

export function runRefresh(
  folder: string,
  logins: string[],
  { emit, json, ...options }: ResumeOptions & Flags,
): Promise<void> {
  return drive((control) => refresh(folder, { ...options, logins, ...control }), { emit, json }, true);
}

async function drive(start: (control: RunOptions) => Crawl, { emit, json }: Flags, refreshed = false): Promise<void> {
  void saveMemoryLater();
  const summary = await watched(async (control) => {
    const run = start(control);
    // Ctrl-C must get through while the reader is stuck.
    let giveUp: (written: boolean) => void;
    void once(control.signal, 'abort')
      .then(() => sleep(GRACE, undefined, { ref: false }))
      .then(() => giveUp?.(false));
    for await (const page of emit ? run : []) {
      if (!page.relevant || page.duplicateOf) continue;
      const written = await new Promise<boolean>((resolve) => {
        giveUp = resolve;
        void write(`${safeJson(page)}\n`).then(resolve);
      });
      if (written) continue;
      run.giveBack?.();
      break;
    }
    return run.run();
  });
  // Standard output holds nothing but pages when it is a stream of them.
  const stream = emit ? process.stderr : process.stdout;
  if (json) printJson(summary, stream);
  else print(summaryLines(summary, refreshed), stream);
  // The line that a stuck reader has not taken would keep the process alive.
  if (emit && process.stdout.writableLength > 0) process.stderr.write('', () => process.exit());
}
