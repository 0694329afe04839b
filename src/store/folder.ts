// A crawl's databases are open once in a process: for one run, or for any number of readers.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, OntocrawlError } from '../errors.js';
import { Database, storageError } from './database.js';
import { lock } from './lock.js';
import type { PageDatabases } from './pages.js';
import { type Amendments, amend } from './series.js';

export const FORMAT = 2;
/** In the order of their `!amendments`. */
const SERIES = ['urls', 'pages', 'links'] as const;

export type Access = 'read' | 'write';
export type Databases = PageDatabases & { urls: Database };

export interface OpenFolder {
  databases: Databases;
  close(): Promise<void>;
}

interface Use {
  access: Access;
  users: number;
  opening: Promise<OpenFolder>;
  closing?: Promise<void>;
}

const uses = new Map<string, Use>();

export async function openFolder(folder: string, access: Access): Promise<OpenFolder> {
  const path = realpathSync.native(folder);
  while (uses.get(path)?.closing) await uses.get(path)?.closing;
  const use = uses.get(path) ?? { access, users: 0, opening: openDatabases(path) };
  if (use.users > 0 && (access === 'write' || use.access === 'write')) {
    const user = use.access === 'write' ? 'a crawl that this program is running' : 'a reader in this program';
    throw new OntocrawlError('in-use', `${folder}: the folder is in use by ${user}`);
  }
  uses.set(path, use);
  use.users++;
  try {
    const { databases, close } = await use.opening;
    let left = false;
    const leave = async (): Promise<void> => {
      if (!left && --use.users === 0) use.closing = close().finally(() => uses.delete(path));
      left = true;
      await use.closing;
    };
    return { databases, close: leave };
  } catch (error) {
    if (uses.get(path) === use) uses.delete(path);
    throw error instanceof OntocrawlError ? new OntocrawlError(error.code, `${folder}: ${error.message}`) : error;
  }
}

async function openDatabases(path: string): Promise<OpenFolder> {
  const unlock = await lock(path);
  const open: Partial<Databases> = {};
  const close = async (): Promise<void> => {
    await Promise.allSettled(Object.values(open).map((database) => database.close()));
    unlock();
  };
  try {
    // First and alone, since its lock stands for the whole folder.
    open.index = await Database.open(join(path, 'index'), true, 16 << 20);
    const format = open.index.getJson<number>('!format');
    if (format !== undefined && format !== FORMAT) throw otherFormat(format);
    const opening = (['documents', ...SERIES] as const).map(async (name) => {
      const isPacked = name === 'documents';
      const part = join(isPacked ? '' : 'index', name);
      // LevelDB would start it afresh, and the crawl would seem to be empty.
      if (format && !existsSync(join(path, part, 'CURRENT'))) throw storageError(`its folder ${part} is missing`);
      open[name] = await Database.open(join(path, part), !isPacked, isPacked ? 4 << 20 : 2 << 20);
    });
    await Promise.allSettled(opening);
    await Promise.all(opening);
    const databases = open as Databases;
    const amendments = databases.index.getJson<Amendments[]>('!amendments') ?? [];
    for (const [at, changes] of amendments.entries()) await amend(databases[SERIES[at]], changes);
    return { databases, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function otherFormat(format: number): OntocrawlError {
  const advice = format > FORMAT ? 'upgrade ontocrawl' : 'export it with the ontocrawl that made it';
  return badInput(`the store is in format ${format}, and this ontocrawl reads format ${FORMAT}: ${advice}`);
}
