import { statSync } from 'node:fs';
import { bestPages } from '../corpus/best.js';
import { Corpus } from '../corpus/corpus.js';
import { badInput, type Warn } from '../errors.js';
import { readHost } from '../store/hosts.js';
import { resolveLink } from '../url/resolve.js';
import { parseSeed, readSeeds } from '../url/seeds.js';
import type { Session } from './session.js';

/** How many of an earlier crawl's pages become seeds. */
const BEST_PAGES = 100;

export type Seeds = string | URL | readonly (string | URL)[];

/** Checks all seeds, so that a bad one is refused before anything is written. Their passwords go to the session. */
export async function collectSeeds(
  given: Seeds,
  sources: string[],
  session: Session,
  warn?: Warn,
): Promise<{ seeds: string[]; untrusted: Set<string> }> {
  const untrusted = new Set<string>();
  const seeds: string[] = [];
  const add = (seed: string): void => {
    const bare = session.takeLogin(seed);
    const url = resolveLink(bare, bare);
    if (!url) throw badInput(`the seed ${bare.slice(0, 80)} is too long for a URL`);
    seeds.push(url);
  };
  for (const seed of [given].flat()) {
    if (typeof seed !== 'string' && !(seed instanceof URL))
      throw badInput('the first argument must be a URL or a list of URLs');
    add(parseSeed(String(seed)));
  }
  for (const source of sources) {
    const isFolder = source !== '-' && statSync(source, { throwIfNoEntry: false })?.isDirectory();
    for await (const batch of isFolder ? [] : readSeeds(source, warn)) batch.forEach(add);
    for (const { url, trusted } of isFolder ? await seedsFrom(source) : []) {
      seeds.push(url);
      if (!trusted) untrusted.add(url);
    }
  }
  return { seeds, untrusted };
}

function seedsFrom(folder: string): Promise<{ url: string; trusted: boolean }[]> {
  return Corpus.read(folder, async (corpus) => {
    const best = await bestPages(corpus, BEST_PAGES);
    if (best.length === 0) throw badInput(`the crawl in ${folder} has no on-topic pages to start from`);
    const { index, urls } = corpus.store;
    return best.map(({ id, url }) => ({
      url,
      trusted: corpus.settings.allowPrivate || readHost(index, urls.host(id))?.trusted === true,
    }));
  });
}
