import { isAscii, isUtf8, transcode } from 'node:buffer';
import { createRequire } from 'node:module';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { release } from '../release.js';
import type { Source } from './document.js';

const require = createRequire(import.meta.url);

type Syntax = 'html' | 'xml' | 'text';

const SAMPLE_BYTES = 1024;
const LATEST_META = 256 * 1024;
const META_OR_QUOTED = /<!--.*?(?:-->|$)|="[^"]*"?|(<meta\s[^<>]*>)/gis;
const SINGLE_BYTE = /^(?:windows|iso-8859|koi8|ibm)/;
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

/** The encoding that a page's first kilobyte declares, found as browsers find it. */
function prescan(body: Uint8Array): string | undefined {
  const sniff: (bytes: Uint8Array, options: { defaultEncoding: string }) => string = require('html-encoding-sniffer');
  return encodingNamed(sniff(body, { defaultEncoding: '' }));
}

function declaredIn(bytes: Buffer, syntax: Syntax): string | undefined {
  if (syntax === 'text') return undefined;
  if (syntax === 'html') {
    const early = prescan(bytes);
    if (early) return early;
    // Browsers also honour a tag that comes later, and we one whose label is misspelt.
    for (const [, meta = ''] of bytes.toString('latin1', 0, LATEST_META).matchAll(META_OR_QUOTED)) {
      const label = labelIn(meta);
      const name = label && prescan(Buffer.from(meta.replace(label, encodingNamed(label) ?? label), 'latin1'));
      if (name) return name;
    }
  }
  const name = encodingNamed(labelIn(/^\s*<\?xml[^>]*/.exec(bytes.toString('latin1', 0, 200))?.[0] ?? ''));
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return name?.startsWith('utf-16') ? undefined : name;
}

/** Markup drowns the evidence, so the detector sees only the stretches of text that hold non-ASCII bytes. */
function detect(bytes: Buffer): string {
  let sample = '';
  for (const [stretch] of bytes.toString('latin1').matchAll(/[^<>"\n]+/g)) {
    const at = stretch.search(/[\x80-\xff]/);
    if (at < 0) continue;
    const piece = ` ${stretch.slice(Math.max(0, at - 100), at + SAMPLE_BYTES)} `;
    // Words around accented letters are evidence, but English words among Russian or Chinese ones mislead.
    sample += /[\x80-\xff]{3}/.test(piece) ? piece.replace(/ [!-~]*(?= )/g, '') : piece;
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
  // A label gives way only to bytes that prove it wrong, as when a server adds one to files it knows nothing about.
  const fits = (name: string | undefined): name is string =>
    name === 'utf-8'
      ? looksLikeUtf8(bytes)
      : name !== undefined && !(SINGLE_BYTE.test(name) && isUtf8(bytes) && !isAscii(bytes));
  const named = encodingNamed(labelIn(contentType));
  if (fits(named)) return named;
  const declared = declaredIn(bytes, syntax);
  if (fits(declared)) return declared;
  return looksLikeUtf8(bytes) ? 'utf-8' : detect(bytes);
}

/** Turns a response into text by its BOM, its header, its own declaration or else detection, in that order. */
export function decode({ body, contentType }: Source, syntax: Syntax): { text: string; charset: string } {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const charset = encodingOf(bytes, contentType, syntax);
  if (charset === 'utf-8' && isAscii(bytes)) return { text: bytes.toString('latin1'), charset };
  // Three times as fast as a decoder, but for sound input only.
  if (charset === 'utf-8' && isUtf8(bytes)) {
    const units = transcode(bytes, 'utf8', 'utf16le');
    const text = units.toString('utf16le', getBOMEncoding(bytes) ? 2 : 0);
    release(units);
    return { text, charset };
  }
  // Loading the full module adds the large tables of the East Asian encodings to the decoder.
  if (MULTI_BYTE.test(charset)) require('@exodus/bytes/encoding.js');
  return { text: new TextDecoder(charset).decode(bytes), charset };
}
