import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, messageOf, OntocrawlError } from '../errors.js';
import { Database, keyOf } from './database.js';
import { Pages } from './pages.js';
import { Urls } from './urls.js';

const FORMAT = 1;
const MOST_NAMED = 10;
const DATABASES = ['index', 'documents'];

/** A crawl's folder. Whatever is changed between two commits is stored together or not at all. */
export class Store {
  readonly folder: string;
  readonly index: Database;
  readonly urls: Urls;
  readonly pages: Pages;
  readonly #documents: Database;

  private constructor(folder: string, index: Database, documents: Database) {
    this.folder = folder;
    this.index = index;
    this.#documents = documents;
    this.urls = new Urls(index);
    this.pages = new Pages(index, documents);
  }

  static exists(folder: string): boolean {
    return existsSync(join(folder, 'index', 'CURRENT'));
  }

  /** Whether the folder has a crawl that `create` would not replace. */
  static async isTaken(folder: string): Promise<boolean> {
    if (!Store.exists(folder)) return false;
    const databases = await openDatabases(folder);
    const taken = holdsWork(databases[0]);
    await Promise.all(databases.map((database) => database.close()));
    return taken;
  }

  /** A new store counts as a crawl only from the commit after `establish`. */
  static async create(folder: string): Promise<Store> {
    const foreign = DATABASES.map((name) => join(folder, name)).find(
      (path) => existsSync(path) && !existsSync(join(path, 'LOCK')) && !isEmptyFolder(path),
    );
    if (foreign) throw badInput(`${foreign} is in the way of the crawl's own files: choose another --out`);
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw badInput(`cannot make the folder ${folder}: ${messageOf(error)}`);
    }
    const [index, documents] = await openDatabases(folder);
    if (holdsWork(index)) {
      await Promise.all([index.close(), documents.close()]);
      throw badInput(
        `${folder} already holds a crawl: carry on with \`ontocrawl resume ${folder}\`, or choose another --out`,
      );
    }
    // A start that was killed while it stored its seeds may have left some.
    if (index.get('!urls')) await index.clear();
    return new Store(folder, index, documents);
  }

  static async open(folder: string): Promise<Store> {
    if (!Store.exists(folder)) throw noCrawl(folder);
    const [index, documents] = await openDatabases(folder);
    const format = index.getJson<number>('!format');
    if (format === FORMAT) return new Store(folder, index, documents);
    await Promise.all([index.close(), documents.close()]);
    if (format === undefined) throw noCrawl(folder);
    throw badInput(
      `${folder} is in store format ${format}, and this ontocrawl reads format ${FORMAT}: upgrade ontocrawl`,
    );
  }

  establish(): void {
    this.index.putJson('!format', FORMAT);
  }

  /** One at a time, and none after one has failed. `blocks` is how much of the links' scores and notes to save too. */
  async commit(blocks = 0): Promise<void> {
    this.urls.save(blocks);
    this.pages.save();
    this.index.seal();
    await this.pages.contents.commit(() => this.index.write());
  }

  async close(): Promise<void> {
    await Promise.all([this.index.close(), this.#documents.close()]);
  }
}

/** A crawl that ended with no page, as after a mistyped seed, holds nothing to lose. */
function holdsWork(index: Database): boolean {
  const isBarren =
    index.getJson<{ stopped?: string }>('!progress')?.stopped === 'finished' && !index.get(keyOf('p', 0));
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

async function openDatabases(folder: string): Promise<[Database, Database]> {
  let index: Database | undefined;
  try {
    index = await Database.open(join(folder, 'index'), true);
    return [index, await Database.open(join(folder, 'documents'), false)];
  } catch (error) {
    await index?.close();
    throw error instanceof OntocrawlError ? new OntocrawlError(error.code, `${folder}: ${error.message}`) : error;
  }
}
