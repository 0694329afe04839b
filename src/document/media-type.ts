import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Source } from './document.js';

const BINARY = 'application/octet-stream';
const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
const GENERIC = /^$|^\*\/\*$|(?:octet-stream|unknown|download|binary)$/;
const HTML_TAG = /<(?:!doctype html|html|head|body|title|meta|script|frameset|h1|div|table|p|a|br|ul)[\s/>]/i;

/** Whether only the body can tell what a response is. */
export function isGeneric(mediaType: string, url: string): boolean {
  // A DOCX file is a zip archive, and servers also mistake it for the older Word format or a sitemap for an archive.
  if (/zip|msword/.test(mediaType)) return /\.(?:docx|xml\.gz)(?:$|\?)/i.test(url);
  return GENERIC.test(mediaType);
}

export function isHtml(mediaType: string): boolean {
  return mediaType === 'text/html' || mediaType === 'application/xhtml+xml';
}

export function isGzip(body: Uint8Array): boolean {
  return body[0] === 0x1f && body[1] === 0x8b;
}

function sniff(declared: string, { body, url, contentType }: Source): string {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const magic = bytes.toString('latin1', 0, 5);
  if (magic === '%PDF-') return 'application/pdf';
  if (magic.startsWith('PK\x03\x04')) return bytes.includes('word/document') ? DOCX : 'application/zip';
  if (isGzip(bytes) && /\.xml\.gz(?:$|\?)/i.test(url)) return 'application/xml';
  if (declared === 'text/html' && /^<(?:!doc|html)/i.test(magic)) return declared;

  const head = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes.subarray(0, 1024)).trimStart();
  const root = /^(?:<\?[^>]*>\s*|<!--[^>]*>\s*)*<(?:\w+:)?(!doctype html|\w+)/i.exec(head)?.[1].toLowerCase() ?? '';
  if (/^(?:rss|feed|rdf|urlset|sitemapindex)$/.test(root)) return 'application/xml';
  // An error page is often served under the type of the file that was asked for.
  if (root.endsWith('html') && declared !== 'text/plain') return 'text/html';
  const isBinary = (head.match(/(?!\s)\p{Cc}/gu)?.length ?? 0) > head.length / 100 && !/utf-?16/i.test(contentType);
  if (!isGeneric(declared, url))
    return isBinary && declared.startsWith('text/') && !HTML_TAG.test(head) ? BINARY : declared;
  if (head.includes('%PDF-')) return 'application/pdf';
  if (isBinary) return BINARY;
  return head.startsWith('<!--') || HTML_TAG.test(head) ? 'text/html' : 'text/plain';
}

/** The media type that a response claims, and the one that it is read as. */
export function typesOf(source: Source): { declared: string; sniffed: string } {
  const declared = source.contentType.split(/[;,]/, 1)[0].trim().toLowerCase();
  return { declared, sniffed: sniff(declared, source) };
}
