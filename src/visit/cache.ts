import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { RenderResult } from '../render/job.js';
import type { Download } from './download.js';

interface Kinds {
  reply: Download;
  render: RenderResult;
}

/** Replies and renders on disk, one file each, which the crawls of a comparison share. */
export class Cache {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  has(url: string): boolean {
    return existsSync(this.#fileOf('reply', url));
  }

  /** The kept value, or else a new one, which is kept if it `lasts`. */
  async through<Kind extends keyof Kinds>(
    kind: Kind,
    url: string,
    make: () => Promise<Kinds[Kind]>,
    lasts: (value: Kinds[Kind]) => boolean,
  ): Promise<Kinds[Kind]> {
    const file = this.#fileOf(kind, url);
    if (existsSync(file)) return deserialize(readFileSync(file));
    const value = await make();
    if (lasts(value)) {
      writeFileSync(`${file}.part`, serialize('exchange' in value ? withoutCookies(value) : value));
      renameSync(`${file}.part`, file);
    }
    return value;
  }

  #fileOf(kind: keyof Kinds, url: string): string {
    return join(this.folder, `${createHash('sha1').update(url).digest('hex')}.${kind}`);
  }
}

function withoutCookies({ reply, exchange }: Exclude<Download, { failure: string }>): Download {
  return { reply, exchange: { ...exchange, cookies: [] } };
}
