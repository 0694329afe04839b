import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { badInput, messageOf, type OntocrawlError } from '../errors.js';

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
    for await (const piece of pipeline(bytes, new DecodeStream({ defaultEncoding: 'utf-8' }), () => {})) {
      if (piece.includes('\0')) throw new Error('it is not UTF-8 text. Unpack it, or save it as text or CSV in UTF-8');
      yield piece;
    }
  } catch (error) {
    throw badInput(`Cannot read ${file}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`);
  }
}

/** Whether the decoder met bytes that are no text in the file's encoding. */
export function isUndecoded(text: string): boolean {
  return text.includes('\uFFFD');
}

export const SAVE_AS_UTF8 = 'is not UTF-8 text. Save the file as UTF-8.';

export function errorAt(file: string, line: number, cause: string): OntocrawlError {
  return badInput(`${file}, line ${line}: ${cause}`);
}
