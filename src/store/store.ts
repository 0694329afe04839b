import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, messageOf, type OntocrawlError } from '../errors.js';
import type { Database } from './database.js';
import { type Access, type Databases, FORMAT, type OpenFolder, openFolder } from './folder.js';
import { Notes } from './notes.js';
import { Pages } from './pages.js';
import type { Series } from './series.js';
import { Urls } from './urls.js';

const MOST_NAMED = 10;
const FOLDERS = ['index', 'documents'];

/** A crawl's folder. Whatever is changed between two commits is stored together or not at all. */
export class Store {
  readonly folder: string;
  readonly index: Database;
  readonly urls: Urls;
  readonly notes: Notes;
  readonly pages: Pages;
  readonly #close: () => Promise<void>;
  readonly #series: Series[];

  private constructor(folder: string, { databases, close }: OpenFolder) {
    this.folder = folder;
    this.index = databases.index;
    this.#close = close;
    this.urls = new Urls(databases.index, databases.urls);
    this.notes = new Notes(join(folder, 'index', 'notes'), this.urls.size);
    this.pages = new Pages(databases, this.urls);
    this.#series = [this.urls.texts, this.pages.records, this.pages.outLinks];
  }

  static exists(folder: string): boolean {
    return existsSync(join(folder, 'index', 'CURRENT'));
  }

  /** Whether the folder has a crawl that `create` would not replace. */
  static async isTaken(folder: string): Promise<boolean> {
    if (!Store.exists(folder)) return false;
    const { databases, close } = await openFolder(folder, 'read');
    const taken = holdsWork(databases.index);
    await close();
    return taken;
  }

  /** A new store counts as a crawl only from the commit after `establish`. */
  static async create(folder: string): Promise<Store> {
    const foreign = FOLDERS.map((name) => join(folder, name)).find(
      (path) => existsSync(path) && !existsSync(join(path, 'LOCK')) && !isEmptyFolder(path),
    );
    if (foreign) throw badInput(`${foreign} is in the way of the crawl's own files: choose another --out`);
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw badInput(`cannot make the folder ${folder}: ${messageOf(error)}`);
    }
    return Store.#over(folder, 'write', async ({ index }) => {
      if (holdsWork(index)) {
        throw badInput(
          `${folder} already holds a crawl: carry on with \`ontocrawl resume ${folder}\`, or choose another --out`,
        );
      }
      // A start that was killed while it stored its seeds may have left some.
      if (index.get('!urls')) await index.clear();
    });
  }

  static async open(folder: string, access: Access): Promise<Store> {
    if (!Store.exists(folder)) throw noCrawl(folder);
    return Store.#over(folder, access, ({ index }) => {
      if (!index.get('!format')) throw noCrawl(folder);
    });
  }

  static async #over(folder: string, access: Access, check: (databases: Databases) => unknown): Promise<Store> {
    const open = await openFolder(folder, access);
    try {
      await check(open.databases);
      return new Store(folder, open);
    } catch (error) {
      await open.close();
      throw error;
    }
  }

  /** Reads what a run needs in memory. */
  async load(): Promise<void> {
    this.notes.trim(this.urls.size);
    await this.urls.load(true);
  }

  establish(): void {
    this.index.putJson('!format', FORMAT);
  }

  /** One at a time, and none after one has failed. `blocks` is how much of the links' scores to save too, with their notes. */
  async commit(blocks = 0): Promise<void> {
    this.urls.save(blocks);
    this.notes.save(this.urls.size, blocks > 0);
    this.pages.save();
    const amendments = this.#series.map((series) => series.seal());
    this.index.putJson('!amendments', amendments);
    this.index.seal();
    // The index goes last: what it does not name is harmless, and is overwritten after a restart.
    const [dropReplaced] = await Promise.all([
      this.pages.contents.commit(),
      ...this.#series.map((series) => series.write()),
    ]);
    await this.index.write();
    await Promise.all([...this.#series.map((series, at) => series.amend(amendments[at])), dropReplaced()]);
  }

  async close(): Promise<void> {
    this.notes.close();
    await this.#close();
  }
}

/** A crawl that ended with no page, as after a mistyped seed, holds nothing to lose. */
function holdsWork(index: Database): boolean {
  const isBarren =
    index.getJson<{ stopped?: string }>('!progress')?.stopped === 'finished' &&
    !index.getJson<{ pages: number }>('!pages')?.pages;
  return index.get('!format') !== undefined && !isBarren;
}

/** A comparison's folder has its crawls one level down. */
function noCrawl(folder: string): OntocrawlError {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).sort() : [];
  const inside = names.map((name) => join(folder, name)).filter(Store.exists);
  return badInput(
    inside.length > 0
      ? `${folder} is no crawl itself. Name one of those inside it: ${inside.slice(0, MOST_NAMED).join(', ')}`
      : `${folder} holds no crawl: start one with \`ontocrawl crawl SEED --out ${folder}\``,
  );
}

function isEmptyFolder(path: string): boolean {
  return statSync(path).isDirectory() && readdirSync(path).length === 0;
}
