import type { Judge } from './judge.js';
import { WANTED } from './link-language.js';
import { Note } from './notes.js';
import { Field } from './page-records.js';
import { cellsOf, LANGUAGE, LINK_CELLS, NAME_KINDS } from './reading.js';
import type { Link, Reading, VisitedPage } from './strategy.js';
import { ABOVE, COVERED, NOT, RELATED, SIBLING } from './terms.js';
import { FULL_SLACK, slackAfter } from './tunnel.js';

/** Scores under which a page is clearly off topic, and must have been vetoed. */
const OFF_TOPIC = 0.2;
const VETOED = 0.02;
/** Masks for both bytes of a link's name. */
export const EVERY_KIND = 0xffff;
const NO_TOPIC = 0x101 * (ABOVE | SIBLING | NOT);

/** What a page hands on to its links. */
export interface LinkingPage {
  reading: Reading;
  cells: Uint16Array;
  /** How far it is on topic, whatever its language. */
  score: number;
  /** How much it mentions the topic. */
  warmth: number;
  trail: number;
  foreign: boolean;
  /** The kinds of term that count in its links. On a page about the island, "Java" is the island. */
  trusted: number;
  /** Whether any of its links shows the way, and the slack of those that do not. */
  signposted: boolean;
  slack: number;
  /** For each link, how far the page behind it is known to be on topic; and the share of such links. */
  known: Float32Array;
  hub: number;
}

/** `link` led to the page. A sitemap has none. */
export function linkingPage({ lang, verdict, reading, links }: VisitedPage, judge: Judge, link?: Link): LinkingPage {
  const { model } = judge;
  const id = link?.id ?? -1;
  const foreign = lang !== 'und' && !judge.wants(lang);
  const score = judge.wants(lang) ? verdict.score : model.records.get(id, Field.label);
  const known = new Float32Array(links.length + 4);
  let sum = 0;
  for (let i = 0; i < links.length; i++) {
    known[i + 2] = model.records.get(links[i], Field.label);
    sum += known[i + 2];
  }
  const cells = cellsOf(reading.links);
  const warmth = judge.mentions(reading.page, COVERED);
  // Only a veto brings so low a page that is full of the topic's name.
  const isVetoed = warmth === 1 && model.records.has(id) && model.records.get(id, Field.label) < VETOED;
  const otherSense = isVetoed || (score < OFF_TOPIC && judge.mentions(reading.page, NOT) === 1);
  const source: LinkingPage = {
    reading,
    cells,
    score,
    warmth: otherSense ? 0 : warmth,
    trail: model.trailOf(id),
    foreign,
    trusted: otherSense ? NO_TOPIC : EVERY_KIND,
    signposted: false,
    slack: FULL_SLACK,
    known,
    hub: Math.sqrt(sum / (links.length + 10)),
  };
  source.signposted = links.some((_, i) => isSignpost(source, i * LINK_CELLS));
  if (link && score < 0.5) {
    const isStart = link.parent < 0 || judge.mentions(reading.page, ABOVE) === 1;
    const slack = isStart ? undefined : link.note(Note.language) >> 8;
    source.slack = otherSense && !isStart ? 0 : slackAfter(slack, links.length, source.signposted);
  }
  return source;
}

function namedKinds({ cells, trusted }: LinkingPage, row: number): number {
  const kinds = cells[row + NAME_KINDS] & trusted;
  return kinds | (kinds >> 8);
}

function isSignpost(source: LinkingPage, row: number): boolean {
  return (namedKinds(source, row) & (COVERED | ABOVE | RELATED) || source.cells[row + LANGUAGE] & WANTED) !== 0;
}

/** A sign of the topic starts a tunnel afresh, and a sign of something else ends it. */
export function slackOf(source: LinkingPage, row: number): number {
  const kinds = namedKinds(source, row);
  if (kinds & NOT) return 0;
  if (isSignpost(source, row)) return FULL_SLACK;
  return kinds & SIBLING ? 0 : source.slack;
}
