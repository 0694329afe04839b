// The parts of a URL that a site may make up without end.
import { originOf, targetOf } from './site.js';

/** A run of characters that reads like an identifier made by a machine. */
export const TOKEN =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d%])(?:(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{6,}|\d{8,}|[a-z]{20,})/gi;
const TOKEN_OR_NUMBER = new RegExp(String.raw`${TOKEN.source}|(?<=[/=])\d+(?=[/;]|$)`, 'gi');
/** Parameters that step through a list, whose pages may well look alike. */
const PAGING = /page|cursor|offset|start|after|before|^(?:p|pg|from|skip)$/i;
const MOST_SLOTS = 4;
/** Numbered folders repeat by chance, but no real path has more than this many. */
const DEEP = 12;

/** A place in a URL that might hold a session id. */
export interface Slot {
  /** The same in all of a host's URLs that have this place. */
  name: string;
  /** The URL without the place's value. */
  blanked: string;
  /** The value is long and random, and no mere number. */
  isToken: boolean;
}

export function slotsOf(url: string): Slot[] {
  const [path, query] = splitOnce(targetOf(url), '?');
  const start = originOf(url).length;
  const slots: Slot[] = [];
  const add = (name: string, at: number, value: string): void => {
    const blanked = `${url.slice(0, start + at)}*${url.slice(start + at + value.length)}`;
    slots.push({ name, blanked, isToken: isToken(value) });
  };
  let at = path.length + 1;
  for (const parameter of query ? query.split('&') : []) {
    const [name, value] = splitOnce(parameter, '=');
    const isVariable = /^\w*\d$|^(?=.*[\dA-Z])[\w.%+=-]{6,}$|^[a-z]{12,}$/.test(value) || value.search(TOKEN) >= 0;
    const isPaging = PAGING.test(name) || (name === 'id' && !isToken(value));
    if (isVariable && !isPaging) add(`?${name}`, at + name.length + 1, value);
    else if (!value && name.search(TOKEN) >= 0) add('?', at, name);
    at += parameter.length + 1;
  }
  for (const { 0: value, index } of path.matchAll(TOKEN_OR_NUMBER)) {
    // A token at the end of every path has no one prefix to be known by.
    const isLast = value.length >= 8 && !/[^/]\/[^/]/.test(path.slice(index));
    add(path.slice(0, index).replace(TOKEN_OR_NUMBER, '*'), index, value);
    if (isLast) add(`last ${value.length}`, index, value);
  }
  return slots.slice(0, MOST_SLOTS);
}

function isToken(value: string): boolean {
  return value.length >= (/\D/.test(value) ? 6 : 8);
}

export function splitOnce(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** A URL's path and query without their numbers and tokens. */
export function shapeOf(url: string): string {
  return targetOf(url).replace(TOKEN, '').replace(NUMBER, '');
}

/** A URL or a session id, as a text spells it out. */
export const ADDRESS = /(?<![^\s|])[^\s|/=]*[/=][^\s|]*|(?<=session\W{0,3}(?:id\W{1,3})?)\w+/gi;

/** A text without the URLs that it spells out, but for a number that ends one. */
export function withoutAddresses(text: string): string {
  return text.replace(ADDRESS, (address) => /(?<!\d)\d+$/.exec(address)?.[0] ?? '');
}

/** A text without the tokens in the URLs that it spells out. */
export function withoutTokens(text: string): string {
  return text.replace(ADDRESS, (address) =>
    address.replace(/(?<==)(?=[\w-]*[\dA-Z])[\w-]{12,}/g, '').replace(TOKEN, ''),
  );
}

/** Whether a folder's name comes twice, as it does below a relative link that every path answers with. */
export function repeatsFolder(url: string): boolean {
  const seen = new Set<string>();
  for (const [depth, segment] of targetOf(url).split('/').entries()) {
    if (seen.has(segment) && (/[a-z]/i.test(segment) || depth > DEEP)) return true;
    seen.add(segment);
  }
  return false;
}

const DATE =
  /(?<!\d)(?:19|20|21)\d\d(?:(?:[-/_.](?:1[0-2]|0?[1-9]))(?:[-/_.][0-3]?\d)?|[01]\d[0-3]\d)(?!\d)|(?<=[?&/_](?:year|month|week|day|date)[=/])[\w.-]+|(?<==)1\d{7}00(?:000)?(?!\d)/gi;
const CALENDAR = /(?:[ck]alend[ae]r[^/?]*|\/cal(?:\.\w+)?)(?:\?|\/[^a-z]*$)/i;
export const NUMBER = /-?\d+/g;

/** The parts of a URL that give its place in a calendar; none for most URLs. */
export function datesIn(url: string): string[] {
  const target = targetOf(url);
  return target.match(CALENDAR.test(target) ? NUMBER : DATE) ?? [];
}
