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
  /** An amount: how much the off-topic pages among those mention the topic. */
  warm: 5,
  /** An amount: the on-topic pages whose links stand next to it. */
  neighbours: 6,
  /** The best share of on-topic pages among a linking page's links; high byte: the share in other languages. */
  hub: 7,
  /** Hints of its language, and in the high byte how far a tunnel may go on from it. */
  language: 8,
  nounClass: 9,
  ending: 10,
  sections: 11,
  words: 14,
  /** An amount: the hub scores of the pages that link to it. */
  authority: 19,
} as const;

/** An amount is kept in this many steps to 1. */
const STEPS = 32;
export const MOST_AMOUNT = 0xffff / STEPS;

export const amount = (link: Link, slot: number): number => link.note(slot) / STEPS;

export function addAmount(link: Link, slot: number, more: number): void {
  const steps = (more * STEPS + 0.5) | 0;
  if (steps > 0) link.setNote(slot, Math.min(0xffff, link.note(slot) + steps));
}

/** A note's low or high byte as a number from 0 to 1. */
export const low = (note: number): number => (note & 255) / 255;
export const high = (note: number): number => (note >> 8) / 255;
