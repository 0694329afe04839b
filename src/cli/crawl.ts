import { once } from 'node:events';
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
import { summaryLines } from './summary.js';
import { watched } from './watch.js';

interface Flags {
  emit?: boolean;
  json?: boolean;
}

export function runCrawl(seeds: string[], { emit, json, ...options }: CrawlOptions & Flags): Promise<void> {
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
  const summary = await watched(async (control) => {
    const run = start(control);
    // Ctrl-C must get through while the reader is stuck.
    let giveUp: (written: boolean) => void;
    void once(control.signal, 'abort').then(() => giveUp?.(false));
    for await (const page of emit ? run : []) {
      if (!page.relevant || page.duplicateOf) continue;
      const written = await new Promise<boolean>((resolve) => {
        giveUp = resolve;
        void write(`${safeJson(page)}\n`).then(resolve);
      });
      if (!written) break;
    }
    return run.run();
  });
  // Standard output holds nothing but pages when it is a stream of them.
  const stream = emit ? process.stderr : process.stdout;
  if (json) printJson(summary, stream);
  else print(summaryLines(summary, refreshed), stream);
}
