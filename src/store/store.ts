import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, messageOf, OntocrawlError } from '../errors.js';
import { Database } from './database.js';
import { Notes } from './notes.js';
import { type PageDatabases, Pages } from './pages.js';
import type { Amendments, Series } from './series.js';
import { Urls } from './urls.js';

const FORMAT = 2;
const MOST_NAMED = 10;
const FOLDERS = ['index', 'documents'];

type Databases = PageDatabases & { urls: Database };

/** A crawl's folder. Whatever is changed between two commits is stored together or not at all. */
export class Store {
  readonly folder: string;
  readonly index: Database;
  readonly urls: Urls;
  readonly notes: Notes;
  readonly pages: Pages;
  readonly #databases: Databases;
  readonly #series: Series[];

  private constructor(folder: string, databases: Databases) {
    this.folder = folder;
    this.index = databases.index;
    this.#databases = databases;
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
    const databases = await openDatabases(folder);
    const taken = holdsWork(databases.index);
    await closeAll(databases);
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
    const databases = await openDatabases(folder);
    const { index } = databases;
    if (holdsWork(index)) {
      await closeAll(databases);
      throw badInput(
        `${folder} already holds a crawl: carry on with \`ontocrawl resume ${folder}\`, or choose another --out`,
      );
    }
    // A start that was killed while it stored its seeds may have left some.
    if (index.get('!urls')) await index.clear();
    return new Store(folder, databases);
  }

  static async open(folder: string): Promise<Store> {
    if (!Store.exists(folder)) throw noCrawl(folder);
    const databases = await openDatabases(folder);
    const { index } = databases;
    const format = index.getJson<number>('!format');
    if (format === FORMAT) {
      const store = new Store(folder, databases);
      await store.#amend(index.getJson('!amendments'));
      return store;
    }
    await closeAll(databases);
    if (format === undefined) throw noCrawl(folder);
    throw badInput(
      `${folder} is in store format ${format}, and this ontocrawl reads format ${FORMAT}: ${format > FORMAT ? 'upgrade ontocrawl' : 'export it with the ontocrawl that made it'}`,
    );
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
    await Promise.all([this.#amend(amendments), dropReplaced()]);
  }

  async #amend(amendments: Amendments[] = []): Promise<void> {
    await Promise.all(amendments.map((changes, at) => this.#series[at].amend(changes)));
  }

  async close(): Promise<void> {
    this.notes.close();
    await closeAll(this.#databases);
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

async function closeAll(databases: Partial<Databases>): Promise<void> {
  await Promise.all(Object.values(databases).map((database) => database.close()));
}

async function openDatabases(folder: string): Promise<Databases> {
  const open: Partial<Databases> = {};
  try {
    // First and alone, since its lock stands for the whole folder.
    open.index = await Database.open(join(folder, 'index'), true, 16 << 20);
    const opening = (['documents', 'pages', 'links', 'urls'] as const).map(async (name) => {
      const isPacked = name === 'documents';
      open[name] = await Database.open(
        join(folder, isPacked ? '' : 'index', name),
        !isPacked,
        isPacked ? 4 << 20 : 2 << 20,
      );
    });
    await Promise.allSettled(opening);
    await Promise.all(opening);
    return open as Databases;
  } catch (error) {
    await closeAll(open);
    throw error instanceof OntocrawlError ? new OntocrawlError(error.code, `${folder}: ${error.message}`) : error;
  }
}
