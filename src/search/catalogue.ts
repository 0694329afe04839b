import type { Corpus } from '../corpus/corpus.js';
import { type Traits, traitsOf } from '../corpus/selection.js';
import { bytesOf, type Database, intsOf } from '../store/database.js';

/** What a search must know of every page without reading its record. */
export interface Catalogue {
  /** Each combination that some page has. */
  traits: Traits[];
  /** By page: its place in `traits`. */
  kinds: Int32Array;
  /** By page: a number that changes when its title or text does. */
  editions: Int32Array;
}

/** Any run may change the verdict on any page, so the stored catalogue serves only until the crawl next moves. */
export async function catalogueOf(corpus: Corpus, database: Database): Promise<Catalogue> {
  const { pages } = corpus.store;
  const stamp = JSON.stringify([pages.size, corpus.progress]);
  const saved = database.getJson<{ stamp: string; traits: Traits[] }>('!catalogue');
  const [kinds, editions] = ['!kinds', '!editions'].map((key) => database.get(key));
  if (saved?.stamp === stamp && kinds && editions) {
    return { traits: saved.traits, kinds: intsOf(kinds), editions: intsOf(editions) };
  }

  const fresh: Catalogue = { traits: [], kinds: new Int32Array(pages.size), editions: new Int32Array(pages.size) };
  const known = new Map<string, number>();
  for await (const batch of pages.all()) {
    for (const page of batch) {
      const traits = traitsOf(page.record, corpus.verdictOf(page));
      const name = JSON.stringify([traits.standing, traits.lang, traits.concepts.toSorted()]);
      const kind = known.get(name) ?? fresh.traits.push(traits) - 1;
      known.set(name, kind);
      fresh.kinds[page.number] = kind;
      fresh.editions[page.number] = page.record.digest?.[0] ?? page.record.fetchedAt;
    }
  }
  database.putJson('!catalogue', { stamp, traits: fresh.traits });
  database.put('!kinds', bytesOf(fresh.kinds));
  database.put('!editions', bytesOf(fresh.editions));
  await database.commit();
  return fresh;
}
