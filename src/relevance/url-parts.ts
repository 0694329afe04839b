import { unescape as percentDecode } from 'node:querystring';
import { hashOf } from '../text/hash.js';

export const LONGEST_NAME = 200;

export const decoded = (part: string): string => (part.includes('%') ? percentDecode(part) : part);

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

/** The host and the folders of a URL, given up to its `leafStart`. */
export const stepsOf = (folder: string): string[] => folder.split('/').slice(2, -1);

/** 16-bit hashes of ever narrower sections: the site or its first folder, the folder's parent, and the folder. */
export function sectionsOf(steps: string[]): number[] {
  const lengths = [Math.min(2, steps.length - 2), steps.length - 1, steps.length];
  return lengths.map((length, level) => hashOf(steps.slice(0, Math.max(1, length)).join('/'), level) & 0xffff);
}
