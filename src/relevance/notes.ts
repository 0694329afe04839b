import type { Link } from './strategy.js';

/** The slots of the notes that the built-in strategies keep on a link. */
export const Note = {
  /** The kinds of term in any of its anchors, and in the high byte those in its URL's last segment. */
  nameKinds: 0,
  /** The kinds of term in the rest of its URL, and in the high byte the most topic terms seen near it. */
  placeKinds: 1,
  /** The best score of a page that links to it, and in the high byte the best trail. */
  best: 2,
  /** Amounts: the summed scores of the pages that link to it, and what they lack of 1. */
  on: 3,
  off: 4,
  /** An amount: each such score, shared out among its page's links. */
  share: 5,
  /** Hints of its language, and in the high byte how many more off-topic pages may be crossed from it. */
  language: 6,
  /** An amount: the pages in an unwanted language that link to it. */
  foreign: 7,
  sections: 8,
  words: 11,
  early: 16,
  authority: 18,
  hub: 19,
} as const;

/** An amount is kept as its log1p, which is what models want of it, in this many steps to 1. */
const STEPS = 4096;

export const logAmount = (link: Link, slot: number): number => link.note(slot) / STEPS;

export const amount = (link: Link, slot: number): number => Math.expm1(logAmount(link, slot));

export function addAmount(link: Link, slot: number, more: number): void {
  const sum = Math.max(0, amount(link, slot) + more);
  link.setNote(slot, Math.min(0xffff, Math.round(Math.log1p(sum) * STEPS)));
}
