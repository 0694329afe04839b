import { unescape as percentDecode } from 'node:querystring';
import { hashOf } from '../text/hash.js';

export const LONGEST_NAME = 200;

const decoded = (part: string): string => (part.includes('%') ? percentDecode(part) : part);

/** Where a URL's last segment starts. That of "/birds/" is "birds". */
export function leafStart(url: string): number {
  const query = url.indexOf('?');
  return Math.max(url.lastIndexOf('/', (query < 0 ? url.length : query) - 2), url.indexOf('/', 8)) + 1;
}

/** The last segment and the query, decoded, without the ending of a page's file. */
export function leafOf(url: string, start: number): string {
  const leaf = url.slice(start, start + 3 * LONGEST_NAME);
  return decoded(leaf.includes('.') ? leaf.replace(/\.(s?html?|php|aspx?|jsp)\b/, '') : leaf);
}

/** A URL's host and folders, decoded, given its `leafStart`. */
export const folderOf = (url: string, leaf: number): string => decoded(url.slice(url.indexOf('/') + 2, leaf - 1));

/** 16-bit hashes of ever narrower sections: the site or its first folder, the folder's parent, and the folder. */
export function sectionsOf(url: string, leaf: number): number[] {
  const start = url.indexOf('/') + 2;
  const site = url.indexOf('/', start);
  const up = (end: number): number => Math.max(site, url.lastIndexOf('/', end - 1));
  const parent = up(leaf - 1);
  const widest = up(parent) > site ? url.indexOf('/', site + 1) : site;
  return [widest, parent, leaf - 1].map((end, level) => hashOf(url.slice(start, end), level) & 0xffff);
}
