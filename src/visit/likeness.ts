import { hash } from 'node:crypto';
import type { Document } from '../document/document.js';
import { isPlaceholder } from '../document/placeholder.js';
import type { PageFacts } from '../store/pages.js';
import { hasDate, withoutDates, withoutStamps, YEAR } from '../text/dates.js';
import { hashOf } from '../text/hash.js';
import { Units } from '../text/units.js';
import { type Fingerprint, fingerprintOf } from '../url/identity.js';
import { targetOf } from '../url/site.js';
import { ADDRESS, datesIn, NUMBER, repeatsFolder, TOKEN, withoutAddresses, withoutTokens } from '../url/variable.js';

/** Characters of a text that its sketch is made from. */
const SAMPLE = 2000;
/** A page with more characters of text, once abridged, is no empty leaf of a calendar and no error page. */
const LONGEST_EMPTY = 2500;
const OPENING = 200;
const ANCHOR_END = 4;
/** A shorter text says too little to be called a near copy of another. */
const SHORTEST_NEAR_COPY = 250;
const SHORT_LINE = 100;
const lender = new Units(SHORT_LINE + SAMPLE);

/** Pages with the same digest say the same. */
export function digestOf(title: string, text: Uint8Array): Fingerprint {
  return fingerprintOf(hash('sha1', text, 'base64') + title);
}

/** Moves a hash of the last 16 characters on by one. */
export function roll(shingle: number, code: number): number {
  return ((shingle << 2) + Math.imul(code, 0x9e3779b1)) | 0;
}

/** The numbers in a title, which tell one page of a series from the next. */
export function numbersOf(title: string): string {
  return withoutStamps(title).match(/\d+/g)?.join() ?? '';
}

function extremesOf(units: Uint16Array, start: number, end: number): [least: number, greatest: number] {
  let least = 0x7fffffff;
  let greatest = -0x80000000;
  for (let at = start, shingle = 0; at < end; at++) {
    shingle = roll(shingle, units[at]);
    const value = Math.imul(shingle ^ (shingle >>> 15), 0x85ebca6b);
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }
  return [least, greatest];
}

/** The least and the greatest hash of a text's shingles, one of which near copies very likely share, and that of its opening. */
export function sketchOf(url: string, title: string, text: string): PageFacts['sketch'] {
  if (text.length < SHORTEST_NEAR_COPY) return undefined;
  // Copies differ most in a short first or last line.
  const [firstEnd, lastStart] = [text.indexOf('\n'), text.lastIndexOf('\n')];
  const start = firstEnd < SHORT_LINE ? firstEnd + 1 : 0;
  const end = Math.min(start + SAMPLE, text.length - lastStart < SHORT_LINE ? lastStart : text.length);
  const [least, greatest] = extremesOf(lender.of(text, end), start, end);
  // Numbered pages on one template are no candidates for each other, which spares comparing their texts.
  const own = /(\d+)\D*$/.exec(targetOf(url).slice(-40))?.[1];
  const opening: string[] = withoutStamps(text.slice(0, 40)).match(/\d+/g) ?? [];
  const series = hashOf(numbersOf(title) || (own && opening.includes(own) ? own : ''));
  return [least ^ series, greatest ^ series, hashOf(text.slice(0, OPENING)) ^ series];
}

/** What tells whether a page is one of an endless series. */
export interface Likeness {
  /** A hash of the title and the links' anchors. */
  frame: number;
  /** Set for a short page whose URL is of a kind that traps have. The gist is a hash of it, less what they vary. */
  series?: { kind: Kind; gist: number };
}

export type Kind = 'past' | 'future' | 'nested' | 'token';

export function likenessOf(url: string, document: Document): Likeness {
  let frame = hashOf(document.title);
  for (const { anchor } of document.links) {
    // An anchor that spells its URL would change with a session id.
    if (!anchor.includes('/')) frame = hashOf(anchor.slice(-ANCHOR_END), frame + anchor.length);
  }
  return { frame, series: seriesOf(url, document) };
}

function seriesOf(url: string, { title, text, links }: Document): Likeness['series'] {
  const kind = kindOf(url, title, text);
  const brief = kind && text.length > LONGEST_EMPTY && kind !== 'token' ? abridged(text) : text;
  if (!kind || brief.length > LONGEST_EMPTY) return undefined;
  const target = targetOf(url);
  const dates = datesIn(url);
  const isDated = kind === 'past' || kind === 'future';
  const anchors = links.flatMap(({ anchor }) => (isDated && anchor.length < 3 ? [] : anchor)).join('|');
  const whole = withoutStamps([title, brief, anchors.slice(0, LONGEST_EMPTY)].join('|'));
  // Such pages often show their own address.
  if (!isDated) return { kind, gist: hashOf(kind === 'token' ? withoutTokens(whole) : withoutAddresses(whole)) };
  // A calendar that counts its leaves from today shows that count, and its neighbours'.
  const offset = dates.length === 1 && /^-?\d{1,3}$/.test(dates[0]) ? Math.abs(Number(dates[0])) : Number.NaN;
  const undated = withoutDates(whole.replace(ADDRESS, '')).replace(/\d+/g, (number) =>
    Math.abs(offset - Number(number)) <= 1 ? '' : number,
  );
  const place =
    dates.length > 0 ? dates.reduce((rest, date) => rest.replace(date, ''), target) : target.replace(NUMBER, '');
  return { kind, gist: hashOf(`${withoutDates(place).replace(TOKEN, '')}${undated}`.replace(/[\s\p{P}|]/gu, '')) };
}

/** A long paragraph is known well enough by its length and its end. */
function abridged(text: string): string {
  return text
    .split('\n', LONGEST_EMPTY)
    .map((line) => (line.length > 200 ? `${line.slice(-20)} x${line.length}x` : line))
    .join('\n');
}

function kindOf(url: string, title: string, text: string): Kind | undefined {
  const target = targetOf(url);
  if (datesIn(url).length > 0 || (/\d/.test(target) && hasDate(title))) {
    const thisYear = new Date().getFullYear();
    return `${target} ${title}`.match(YEAR)?.some((year) => Number(year) > thisYear) ? 'future' : 'past';
  }
  if (repeatsFolder(url) || (text.length <= LONGEST_EMPTY && text.includes(target) && isPlaceholder(title, text)))
    return 'nested';
  return target.search(TOKEN) >= 0 ? 'token' : undefined;
}
