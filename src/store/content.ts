import { promisify } from 'node:util';
import { brotliCompress, brotliDecompressSync, constants } from 'node:zlib';

/** The bulky part of a page, stored in one compressed value. */
export interface Content {
  text: string;
  /** The blocks of the text: see `outlineOf`. */
  outline: Int32Array;
  status: number;
  statusText: string;
  /** Names and values in turn, without cookies. */
  headers: string[];
  /** As received, still in its Content-Encoding. */
  body: Uint8Array;
}

const LENGTHS = 12;
const compress = promisify(brotliCompress);

/** One stream for all parts, since the text repeats the body. The next quality saves 4% and takes half as long again. */
export function packContent(content: Omit<Content, 'text'>, text: Uint8Array): Promise<Uint8Array> {
  const { outline, status, statusText, headers, body } = content;
  const head = JSON.stringify([status, statusText, headers]);
  const lengths = [outline.byteLength, Buffer.byteLength(head), text.length];
  const bytes = Buffer.allocUnsafe(LENGTHS + lengths[0] + lengths[1] + lengths[2] + body.length);
  let at = 0;
  for (const length of lengths) at = bytes.writeUInt32LE(length, at);
  bytes.set(new Uint8Array(outline.buffer, outline.byteOffset, outline.byteLength), at);
  at += outline.byteLength;
  at += bytes.write(head, at);
  bytes.set(text, at);
  bytes.set(body, at + text.length);
  return compress(bytes, {
    params: { [constants.BROTLI_PARAM_QUALITY]: 0 },
    chunkSize: 1024 + Math.ceil(bytes.length / 3),
  });
}

export function unpackContent(packed: Uint8Array): Content {
  const bytes = brotliDecompressSync(packed, { chunkSize: 64 + packed.length * 8 });
  const headAt = LENGTHS + bytes.readUInt32LE(0);
  const textAt = headAt + bytes.readUInt32LE(4);
  const bodyAt = textAt + bytes.readUInt32LE(8);
  const [status, statusText, headers] = JSON.parse(bytes.toString('utf8', headAt, textAt));
  const outline = new Int32Array(new Uint8Array(bytes.subarray(LENGTHS, headAt)).buffer);
  const text = bytes.toString('utf8', textAt, bodyAt);
  return { text, outline, status, statusText, headers, body: bytes.subarray(bodyAt) };
}
