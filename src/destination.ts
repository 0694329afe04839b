import {
  createWriteStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { badInput, messageOf, OntocrawlError } from './errors.js';

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of that path is a file, not a folder',
  EEXIST: 'a part of that path is a file, not a folder',
  ENAMETOOLONG: 'the name is too long',
  EROFS: 'the disk is read-only',
};

/** What `--out` and `--force` say. Every command that writes a user's file does it through here. */
interface Destination {
  out: string;
  force?: boolean;
}

type Kind = 'file' | 'folder';
type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export function isGzipName(out: string): boolean {
  return /\.gz$/i.test(out);
}

export function saveFile(destination: Destination, chunks: Chunks, zip = isGzipName(destination.out)): Promise<void> {
  return saveWhole(destination, 'file', (path) => {
    const file = createWriteStream(path, { highWaterMark: 1 << 20 });
    return zip ? pipeline(chunks, createGzip(), file) : pipeline(chunks, file);
  });
}

export function saveFolder(destination: Destination, fill: (path: string) => Promise<void>): Promise<void> {
  return saveWhole(destination, 'folder', fill);
}

/**
 * Has `write` make a file or fill a folder under another name, and moves the result to `out` once it is whole. A failure
 * or an interruption leaves `out` as it was.
 */
async function saveWhole(destination: Destination, kind: Kind, write: (path: string) => Promise<void>): Promise<void> {
  const { out } = destination;
  let stage: string | undefined;
  try {
    const existing = statSync(out, { throwIfNoEntry: false });
    // A pipe or a device can be neither replaced nor left half written.
    if (kind === 'file' && existing && !existing.isFile() && !existing.isDirectory()) return await write(out);
    const target = existing ? realpathSync(out) : resolve(out);
    check(destination, kind, target);
    const merges = kind === 'folder' && existing !== undefined;
    mkdirSync(dirname(target), { recursive: true });
    stage = mkdtempSync(join(merges ? target : dirname(target), 'ontocrawl-unfinished-'));
    const part = join(stage, 'part');
    if (kind === 'folder') mkdirSync(part);
    await write(part);
    if (merges) for (const name of readdirSync(part)) renameSync(join(part, name), join(target, name));
    else renameSync(part, target);
  } catch (error) {
    const { syscall, code = '' } = error as NodeJS.ErrnoException;
    if (!syscall || code === 'EPIPE') throw error;
    const message = `cannot write ${out}: ${CAUSES[code] ?? messageOf(error)}`;
    throw new OntocrawlError(stage || syscall === 'write' ? 'storage' : 'bad-input', message, { cause: error });
  } finally {
    if (stage) rmSync(stage, { recursive: true, force: true });
  }
}

function check({ out, force }: Destination, kind: Kind, target: string): void {
  const holder = kind === 'folder' ? target : dirname(target);
  if (existsSync(join(holder, 'CURRENT')) && existsSync(join(holder, 'LOCK'))) {
    throw badInput(`${out} is inside a crawl's database, ${basename(holder)}: choose another --out`);
  }
  const existing = statSync(target, { throwIfNoEntry: false });
  if (kind === 'file' && (existing?.isDirectory() || /[\\/]$/.test(out))) {
    throw badInput(`cannot write ${out}: it is a folder, so give --out a file's name`);
  }
  if (!existing) return;
  if (kind === 'folder' && !existing.isDirectory()) {
    throw badInput(
      `${out} is a file: give --out a folder for a file per page, or a name that ends in .md for one file`,
    );
  }
  if (force) return;
  if (kind === 'file' && existing.size > 0) {
    throw badInput(`${out} already exists: choose another --out, or add --force to replace it`);
  }
  if (kind === 'folder' && readdirSync(target).length > 0) {
    throw badInput(`${out} is not empty: choose another --out, or add --force to replace files of the same names`);
  }
}
