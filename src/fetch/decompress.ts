import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { codeOf } from './failure.js';

export interface Decompressed {
  body: Buffer;
  cut?: 'size' | 'short';
}

const MAX_LAYERS = 4;
/** Also the limit when there is none: no longer text fits in a string. */
export const MAX_BODY = 2 ** 29 - 32;

interface Format {
  whole(bytes: Buffer, options: { maxOutputLength: number }): Buffer;
  stream(): Transform;
  /** The deflate data inside a wrapper. */
  unwrap?(bytes: Buffer): Buffer;
}

const GZIP: Format = { whole: zlib.gunzipSync, stream: zlib.createGunzip, unwrap: afterGzipHeader };
const ZLIB: Format = { whole: zlib.inflateSync, stream: zlib.createInflate, unwrap: (bytes) => bytes.subarray(2) };
const DEFLATE: Format = { whole: zlib.inflateRawSync, stream: zlib.createInflateRaw };
const BROTLI: Format = { whole: zlib.brotliDecompressSync, stream: zlib.createBrotliDecompress };

/** RFC 1952: ten bytes, then what the flags announce: extra data, a name, a comment, a checksum. */
function afterGzipHeader(bytes: Buffer): Buffer {
  const flags = bytes[3];
  let at = flags & 4 ? 12 + bytes[10] + 256 * bytes[11] : 10;
  for (const text of [8, 16]) if (flags & text) at = bytes.indexOf(0, at) + 1;
  return bytes.subarray(flags & 2 ? at + 2 : at);
}

/** Servers mix up the names of the deflate family, so its bytes decide. */
function formatOf(coding: string, bytes: Buffer): Format {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return GZIP;
  if (coding === 'br') return BROTLI;
  return (bytes[0] & 0x8f) === 8 && (bytes[0] * 256 + bytes[1]) % 31 === 0 ? ZLIB : DEFLATE;
}

/** What can be read of data that is too large, cut or damaged. One-shot calls give all or nothing. */
function salvage(format: Format, bytes: Buffer, limit: number): Promise<Decompressed> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const stream = format.stream();
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) stream.destroy();
    });
    stream.on('error', () => {});
    stream.on('close', () => {
      resolve({ body: Buffer.concat(chunks, Math.min(size, limit)), cut: size > limit ? 'size' : 'short' });
    });
    stream.end(bytes);
  });
}

async function inflate(format: Format, bytes: Buffer, limit: number): Promise<Decompressed> {
  try {
    return { body: format.whole(bytes, { maxOutputLength: limit }) };
  } catch (error) {
    if (!format.unwrap || codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return salvage(format, bytes, limit);
    // The fault may be only in the trailer: missing, wrong, or followed by rubbish.
    return inflate(DEFLATE, format.unwrap(bytes), limit);
  }
}

const isText = (bytes: Buffer): boolean =>
  bytes.subarray(0, 256).every((byte) => byte >= 32 || (byte > 8 && byte < 14));

/**
 * Undoes a Content-Encoding, keeping at most `limit` bytes. Names that are no compression (`none`, `utf-8`) are passed
 * over. Undefined when nothing can be read.
 */
export async function decompress(raw: Buffer, encoding: string, limit: number): Promise<Decompressed | undefined> {
  const codings = encoding.toLowerCase().match(/\b(gzip|deflate|br|zstd|compress)\b/g) ?? [];
  if (codings.length > MAX_LAYERS) return undefined;
  let result: Decompressed = { body: raw };
  for (const coding of codings.reverse()) {
    const bytes = result.body;
    const layer = await inflate(formatOf(coding, bytes), bytes, limit);
    const failed = layer.cut === 'short';
    if (failed && isText(bytes)) break; // It was never compressed.
    if (failed && layer.body.length === 0) return undefined;
    result = { body: layer.body, cut: result.cut ?? layer.cut };
  }
  return result;
}
