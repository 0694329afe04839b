import { isAscii, isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import type { Source } from './document.js';

const require = createRequire(import.meta.url);

type Syntax = 'html' | 'xml' | 'text';

const SAMPLE_BYTES = 1024;
const LATEST_META = 256 * 1024;
const MULTI_BYTE = /^(?:gb|big5|euc|shift|iso-2022)/;

/** The standard name of an encoding, however its label is punctuated: `win-1251`, `cp-1251`, `UTF_8`, `koi8r`. */
function encodingNamed(label: string | undefined): string | undefined {
  if (!label) return undefined;
  const spellings = (): string[] => {
    const bare = label.toLowerCase().replace(/[^a-z\d]/g, '');
    return [
      bare,
      bare.replace(/^(?:win[a-z]*|cp|ansi)?(?=125\d$)/, 'windows-'),
      bare.replace(/^(koi8|euc|shift)/, '$1-'),
    ];
  };
  const name = normalizeEncoding(label) ?? spellings().map(normalizeEncoding).find(Boolean);
  return name && name !== 'replacement' ? name : undefined;
}

function labelIn(text: string): string | undefined {
  return /(?:charset|encoding)\s{0,9}=[\s"']{0,9}([\w.:-]{1,40})/i.exec(text)?.[1];
}

/** A label that could be read as ASCII is not UTF-16, whatever it says. */
function asDeclared(name: string | undefined): string | undefined {
  return name?.startsWith('utf-16') ? 'utf-8' : name;
}

/** The encoding that a page's first kilobyte declares, found as browsers find it. */
export function prescan(body: Uint8Array): string | undefined {
  const sniff: (bytes: Uint8Array, options: { defaultEncoding: string }) => string = require('html-encoding-sniffer');
  return encodingNamed(sniff(body, { defaultEncoding: '' }));
}

function declaredIn(bytes: Buffer, syntax: Syntax): string | undefined {
  if (syntax === 'text') return undefined;
  if (syntax === 'html') {
    const early = prescan(bytes);
    if (early) return early;
    const markup = bytes.toString('latin1', 0, LATEST_META).replace(/<!--.*?(?:-->|$)/gs, '');
    for (const [meta] of markup.matchAll(/<meta\s[^<>]*/gi)) {
      const isDeclaration = /content-type|\scharset\s*=/i.test(meta) && !/\sname\s*=\s*["']?(?:desc|keyw)/i.test(meta);
      const name = isDeclaration ? encodingNamed(labelIn(meta)) : undefined;
      if (name) return asDeclared(name);
    }
  }
  return asDeclared(encodingNamed(labelIn(/^\s*<\?xml[^>]*/.exec(bytes.toString('latin1', 0, 200))?.[0] ?? '')));
}

/** Markup drowns the evidence, so the detector sees only the stretches of text that hold non-ASCII bytes. */
function detect(bytes: Buffer): string {
  let sample = '';
  for (const [stretch] of bytes.toString('latin1').matchAll(/[^<>"\n]+/g)) {
    const at = stretch.search(/[\x80-\xff]/);
    if (at >= 0) sample += `${stretch.slice(Math.max(0, at - 100), at + SAMPLE_BYTES)} `;
    if (sample.length >= SAMPLE_BYTES) break;
  }
  const { analyse }: typeof import('chardet') = require('chardet');
  const names = analyse(Buffer.from(sample, 'latin1')).map(({ name }) => encodingNamed(name));
  return names.find((name) => name && !name.startsWith('utf-')) ?? 'windows-1252';
}

/** Whether the bytes are UTF-8, but for a cut end or a stray byte. */
function looksLikeUtf8(bytes: Buffer): boolean {
  if (isUtf8(bytes)) return true;
  let broken = 0;
  let sound = 0;
  for (const [char] of bytes.toString('utf8', 0, LATEST_META).matchAll(/[^\0-\x7f]/g)) {
    if (char === '\ufffd') broken++;
    else sound++;
    if (broken > 50 + sound) return false;
  }
  return sound > 5 * broken;
}

function encodingOf(bytes: Buffer, contentType: string, syntax: Syntax): string {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked;
  const named = encodingNamed(labelIn(contentType));
  // Servers add `charset=utf-8` to files that they know nothing about, and such bytes prove them wrong.
  if (named && (named !== 'utf-8' || looksLikeUtf8(bytes))) return named;
  const declared = declaredIn(bytes, syntax);
  if (declared && declared !== 'utf-8') return declared;
  return looksLikeUtf8(bytes) ? 'utf-8' : detect(bytes);
}

/** Turns a response into text by its BOM, its header, its own declaration or else detection, in that order. */
export function decode({ body, contentType }: Source, syntax: Syntax): { text: string; charset: string } {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const charset = encodingOf(bytes, contentType, syntax);
  if (charset === 'utf-8' && isAscii(bytes)) return { text: bytes.toString('latin1'), charset };
  // Loading the full module adds the large tables of the East Asian encodings to the decoder.
  if (MULTI_BYTE.test(charset)) require('@exodus/bytes/encoding.js');
  return { text: new TextDecoder(charset).decode(bytes), charset };
}
