import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunOptions } from '../crawl/crawl.js';
import { type Comparison, compare } from './compare.js';

/** About half of the bundled pages. */
const BUDGET = 40;

export async function demo({ out, ...options }: RunOptions & { out?: string } = {}): Promise<Comparison> {
  const sites = await (await import('../demo/serve.js')).serveDemo();
  try {
    const folder = out ?? mkdtempSync(join(tmpdir(), 'ontocrawl-demo-'));
    return await compare(sites.seeds, {
      ...options,
      out: folder,
      ontology: 'java',
      allowPrivate: true,
      threads: 2,
      maxPages: BUDGET,
    });
  } finally {
    await sites.close();
  }
}
