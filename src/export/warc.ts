import { createHash, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { WARCRecord, WARCSerializer } from 'warcio';
import type { Content } from '../store/content.js';
import { version } from '../version.js';
import type { Entry } from './extract.js';
import type { Format } from './format.js';

const warcVersion = 'WARC/1.1';
const TRUNCATED = { size: 'length', time: 'time', short: 'disconnect' };

/** With `compressed`, each record is a gzip member of its own, so that an index can point into the file. */
export async function warc(compressed: boolean): Promise<Format> {
  async function serialize(records: WARCRecord[]): Promise<Uint8Array> {
    const parts = await Promise.all(records.map((record) => WARCSerializer.serialize(record)));
    return Buffer.concat(compressed ? await Promise.all(parts.map((part) => promisify(gzip)(part))) : parts);
  }
  const info = { software: `ontocrawl/${version}`, format: 'WARC File Format 1.1' };
  return {
    head: await serialize([WARCRecord.createWARCInfo({ warcVersion }, info)]),
    page: (entry) => serialize(recordsOf(entry)),
  };
}

function recordsOf({ page, content }: Entry): WARCRecord[] {
  const id = `<urn:uuid:${randomUUID()}>`;
  const common = { url: page.url, date: page.fetchedAt, warcVersion } as const;
  const block = [headOf(content), content.body];
  const warcHeaders = {
    'WARC-Record-ID': id,
    'WARC-Block-Digest': digestOf(block),
    'WARC-Payload-Digest': digestOf([content.body]),
    ...(page.cut && { 'WARC-Truncated': TRUNCATED[page.cut] }),
  };
  const response = WARCRecord.create({ ...common, type: 'response', warcHeaders }, block);
  // The head is already in the block: warcio would merge repeated headers and change their bytes to UTF-8.
  response.httpHeaders = null;
  if (!page.rendered) return [response];
  // The body of such a page is only the shell that its scripts filled.
  const about = { 'WARC-Refers-To': id, 'Content-Type': 'text/plain; charset=utf-8' };
  return [response, WARCRecord.create({ ...common, type: 'conversion', warcHeaders: about }, [Buffer.from(page.text)])];
}

/** The stored body is de-chunked and may be cut. Headers that say otherwise are renamed, as web archives do. */
function headOf({ status, statusText, headers, body }: Content): Buffer {
  const lines = [`HTTP/1.1 ${status} ${statusText}`];
  let hasLength = false;
  for (let at = 0; at < headers.length; at += 2) {
    const [name, value] = [headers[at], headers[at + 1]];
    const isLength = /^content-length$/i.test(name);
    const untrue: boolean = isLength ? hasLength || value !== String(body.length) : /^transfer-encoding$/i.test(name);
    hasLength ||= isLength && !untrue;
    lines.push(`${untrue ? 'X-Archive-Orig-' : ''}${name}: ${value}`);
  }
  if (!hasLength) lines.push(`Content-Length: ${body.length}`);
  return Buffer.from(`${lines.map((line) => line.replace(/[\r\n]/g, ' ')).join('\r\n')}\r\n\r\n`, 'latin1');
}

function digestOf(parts: Uint8Array[]): string {
  return `sha256:${parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex')}`;
}
