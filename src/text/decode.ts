import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { badInput, messageOf } from '../errors.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission denied',
};

/** A user's file as pieces of text: UTF-8, unless a BOM or an XML declaration says otherwise. `-` is standard input. */
export async function* decodeFile(file: string): AsyncGenerator<string> {
  const bytes: Readable = file === '-' ? process.stdin : createReadStream(file);
  try {
    // A failure reaches us through the decoder, which the pipeline destroys with it.
    yield* pipeline(bytes, new DecodeStream({ defaultEncoding: 'utf-8' }), () => {});
  } catch (error) {
    throw badInput(`Cannot read ${file}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`);
  }
}

/** Whether the decoder met bytes that are no text in the file's encoding. */
export function isUndecoded(text: string): boolean {
  return text.includes('\uFFFD') || text.includes('\0');
}

export const SAVE_AS_UTF8 = 'is not UTF-8 text. Save the file as UTF-8.';
