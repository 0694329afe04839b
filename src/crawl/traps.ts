import type { Host, Hosts } from '../frontier/hosts.js';
import { keyOf } from '../store/database.js';
import type { PageRecord } from '../store/pages.js';
import type { Store } from '../store/store.js';
import { Flag } from '../store/urls.js';
import { hashOf } from '../text/hash.js';
import { shapeOf } from '../url/variable.js';
import type { Kind, Likeness } from '../visit/likeness.js';
import { SessionIds } from './session-ids.js';

/** Barren pages in a row that a family's links may lead to. */
const PATIENCE = { copy: 20, token: 8, nested: 3, future: 6, past: 12 };
/** An archive may have long gaps, so each dated page of a host that had something to say buys more patience. */
const PATIENCE_PER_DATED_PAGE = 4;
const MOST_DATED_PAGES = 40;
const MOST_HELD = 500;

/** A host's pages that say the same. All but the first are barren. */
interface Family {
  kind: Kind | 'copy';
  /** The shapes of the URLs of the barren pages that its links have led to, since they last led to a new one. */
  barren: number[];
  /** New pages that they have led to. */
  fruit: number;
  /** Its links that were skipped. */
  held: number[];
}

/**
 * Stops following what leads nowhere. A link that only barren pages hold is doubted, and is skipped once such links
 * have led to nothing new for long. That is never final: it is taken up again when a new page holds it, or when
 * another link of its family bears fruit. A link on a page with something to say is never doubted.
 */
export class Traps {
  readonly #store: Store;
  readonly #hosts: Hosts;
  readonly #sessionIds: SessionIds;

  constructor(store: Store, hosts: Hosts) {
    this.#store = store;
    this.#hosts = hosts;
    this.#sessionIds = new SessionIds(store.index, hosts);
  }

  /** Whether to skip a URL that is about to be fetched. */
  catches(id: number, host: Host, url: string): boolean {
    const { urls, index } = this.#store;
    if (urls.page(id) >= 0 || urls.parent(id) < 0) return false;
    if (this.#sessionIds.repeats(host, url, urls.parent(id))) return true;
    const key = this.#doubterOf(id);
    const family = key && index.getJson<Family>(key);
    if (!family || !isSpent(family, host, url)) return false;
    if (family.held.length < MOST_HELD) index.putJson(key, { ...family, held: [...family.held, id] });
    return true;
  }

  /** Takes note of a new page and its links. Returns the skipped URLs that deserve a fetch after all. */
  note(record: PageRecord, { frame, series }: Likeness, links: Int32Array, firstNew: number): number[] {
    const { urls, index, pages } = this.#store;
    const { id, url, digest, duplicateOf, noindex } = record;
    const host = this.#hosts.all[urls.host(id)];
    const said = duplicateOf === undefined ? digest : pages.get(duplicateOf).record.digest;
    const content = `${frame} ${said}`;
    const tokenless = series?.kind === 'token' ? series.gist : undefined;
    this.#sessionIds.note(host, url, urls.parent(id), { content, tokenless });
    // Any other page is known to be new without a look.
    const mayRepeat = series !== undefined || duplicateOf !== undefined || noindex || !digest;
    const byGist = series && (series.kind !== 'token' || duplicateOf === undefined);
    const key = `t${host.number} ${series?.kind} ${byGist ? series.gist : content}`;
    const isBarren = mayRepeat && !this.#found(key, series?.kind ?? 'copy', host);
    const freed = isBarren || duplicateOf === undefined ? this.#credit(record, isBarren) : [];
    for (const link of links) {
      if (isBarren && link >= firstNew) {
        urls.setFlag(link, Flag.doubted, true);
        index.put(keyOf('q', link), Buffer.from(key));
      } else if (!isBarren && urls.has(link, Flag.doubted)) {
        urls.setFlag(link, Flag.doubted, false);
        freed.push(link);
      }
    }
    return freed;
  }

  /** A redirect's target is doubted as the link was. */
  passOn(from: number, to: number): void {
    const key = this.#doubterOf(from);
    if (!key) return;
    this.#store.urls.setFlag(to, Flag.doubted, true);
    this.#store.index.put(keyOf('q', to), Buffer.from(key));
  }

  /** Founds a family, and returns whether it is new. */
  #found(key: string, kind: Family['kind'], host: Host): boolean {
    const { index } = this.#store;
    if (index.get(key)) return false;
    index.putJson(key, { kind, barren: [], fruit: 0, held: [] } satisfies Family);
    const { datedPages = 0 } = host.record;
    if (kind === 'past' && datedPages < MOST_DATED_PAGES) this.#hosts.update(host, { datedPages: datedPages + 1 });
    return true;
  }

  /** Tells the family that led to a page what came of it. */
  #credit({ id, url }: PageRecord, isBarren: boolean): number[] {
    const { index } = this.#store;
    const key = this.#doubterOf(id);
    const family = key && index.getJson<Family>(key);
    if (!family) return [];
    const { barren, fruit, held } = family;
    index.putJson(key, {
      ...family,
      ...(isBarren ? { barren: [...barren, hashOf(shapeOf(url))] } : { barren: [], fruit: fruit + 1, held: [] }),
    });
    return isBarren ? [] : held;
  }

  #doubterOf(id: number): string | undefined {
    const { urls, index } = this.#store;
    return urls.has(id, Flag.doubted) ? index.get(keyOf('q', id))?.toString() : undefined;
  }
}

function isSpent({ kind, barren, fruit }: Family, { record: { datedPages = 0 } }: Host, url: string): boolean {
  const patience = PATIENCE[kind] + 2 * fruit + (kind === 'past' ? PATIENCE_PER_DATED_PAGE * datedPages : 0);
  if (barren.length < patience) return false;
  // A list's next page may be barren while its items are not, so a link of another shape still gets its turn.
  const shape = hashOf(shapeOf(url));
  return barren.length >= 2 * patience || barren.filter((other) => other === shape).length > 1;
}
