import { IN_LEAD, IN_OPENING, IN_TITLE, IN_URL, type PageEvidence, PROSE_HIT } from './reading.js';
import { ABOVE, ASSOCIATED, COVERED, type FocusTerm, NOT, QUALIFIER, RELATED, SIBLING, TOPIC } from './terms.js';

/** The hits of some kinds of term on one page. */
export interface Tally {
  count: number;
  distinct: number;
  zones: number;
}

export function tally({ hits }: PageEvidence, terms: FocusTerm[], kinds: number): Tally {
  const sum = { count: 0, distinct: 0, zones: 0 };
  for (const { term, count, zones } of hits) {
    if ((terms[term].kind & kinds) === 0) continue;
    sum.count += count / PROSE_HIT;
    sum.distinct++;
    sum.zones |= zones;
  }
  return sum;
}

/** A short page is taken as this many words longer, so that one hit does not make it dense. */
const PADDING = 100;

const has = ({ zones }: Tally, zone: number): number => Number((zones & zone) !== 0);
const density = ({ count }: Tally, { length }: PageEvidence): number => Math.log1p((300 * count) / (length + PADDING));

/** How surely a page stands under the concepts of these kinds, by its own words: from 0 to 1. */
export function presence(page: PageEvidence, terms: FocusTerm[], kinds: number): number {
  const hits = tally(page, terms, kinds);
  return has(hits, IN_TITLE | IN_URL) || Math.min(1, density(hits, page) / 1.5);
}

/** What the ontology, and WordNet through it, says of a page. */
export function termFeatures(page: PageEvidence, terms: FocusTerm[]) {
  const [topic, covered, related, associated, above, sibling, not, qualifier] = [
    TOPIC,
    COVERED,
    RELATED,
    ASSOCIATED,
    ABOVE,
    SIBLING,
    NOT,
    QUALIFIER,
  ].map((kinds) => tally(page, terms, kinds));
  const against = (other: Tally): number => other.count / (other.count + covered.count + 1);
  return {
    base: 1,
    terms: density(covered, page),
    topicTerms: density(topic, page),
    anyTerm: Number(covered.distinct > 0),
    distinctTerms: Math.log1p(covered.distinct),
    title: has(covered, IN_TITLE),
    url: has(covered, IN_URL),
    opening: has(covered, IN_OPENING),
    lead: has(covered, IN_LEAD),
    related: density(related, page),
    distinctRelated: Math.log1p(related.distinct),
    relatedTitle: has(related, IN_TITLE | IN_URL),
    relatedOpening: has(related, IN_OPENING),
    associated: density(associated, page),
    associatedTitle: has(associated, IN_TITLE | IN_URL),
    path: density(above, page),
    pathTitle: has(above, IN_TITLE) * (1 - has(covered, IN_TITLE)) * (1 - has(qualifier, IN_TITLE)),
    siblings: against(sibling),
    siblingTitle: has(sibling, IN_TITLE | IN_URL),
    otherSense: against(not),
    otherSenseTitle: has(not, IN_TITLE | IN_URL),
    links: page.linked / (page.length + 1),
    length: Math.log1p(page.length / PADDING),
  };
}
