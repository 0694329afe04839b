import { IN_FOLDER, IN_LEAD, IN_OPENING, IN_TITLE, type PageEvidence, PROSE_HIT } from './reading.js';
import { ASSOCIATED, COVERED, type FocusTerm, NOT, RELATED, SIBLING } from './terms.js';

/** The hits of some kinds of term on one page. */
interface Tally {
  count: number;
  distinct: number;
  zones: number;
}

function tally({ hits }: PageEvidence, terms: FocusTerm[], kinds: number): Tally {
  const sum = { count: 0, distinct: 0, zones: 0 };
  for (const { term, count, zones } of hits) {
    if ((terms[term].kind & kinds) === 0) continue;
    sum.count += count / PROSE_HIT;
    // A term in passing is half a term.
    sum.distinct += zones & IN_TITLE ? 1 : Math.min(1, count / PROSE_HIT / 2);
    sum.zones |= zones;
  }
  return sum;
}

/** Densities are per this many words. */
const STRETCH = 300;
/** A page is taken as this many words longer, so that one hit does not make a short one dense. */
const PADDING = 100;
/** A density at which a concept is surely present: one hit in about 85 words. */
const SURE = 1.5;
/** No page is expected to hold more distinct terms than this, however many the ontology has. */
const PLENTY = 10;

const has = ({ zones }: Tally, zone: number): number => Number((zones & zone) !== 0);
const density = (count: number, { length }: PageEvidence): number => Math.log1p((STRETCH * count) / (length + PADDING));

/** How surely a page stands under the concepts of these kinds, by its own words: from 0 to 1. */
export function presence(page: PageEvidence, terms: FocusTerm[], kinds: number): number {
  const hits = tally(page, terms, kinds);
  // A portal that lists a subject among its links is not about it.
  const count = Math.max(0, hits.count - 0.5);
  return has(hits, IN_TITLE | IN_FOLDER) || Math.min(1, density(count, page) / SURE);
}

/** How much there is to find: one term of a bare path must count for more than one of a thesaurus. */
export interface Richness {
  terms: number;
  related: number;
}

export function richnessOf(terms: FocusTerm[]): Richness {
  const covered = terms.filter(({ kind }) => kind & COVERED);
  // A page is in one language, so translations add nothing to find.
  const scripts = [0, 0, 0];
  for (const { text } of covered) scripts[Number(text >= '\u0370') + Number(text >= '\u2e80')]++;
  return { terms: Math.max(1, ...scripts), related: terms.filter(({ kind }) => kind === RELATED).length };
}

/** What a page's own words say of it. */
export function termFeatures(page: PageEvidence, terms: FocusTerm[], richness: Richness): Record<string, number> {
  const of = (kinds: number): Tally => tally(page, terms, kinds);
  const [covered, related, associated, not] = [of(COVERED), of(RELATED), of(ASSOCIATED), of(NOT)];
  const against = (other: Tally): number => other.count / (other.count + covered.count + related.count / 2 + 1);
  const thin = 1 / Math.sqrt(richness.terms);
  // An early mention counts in full if the page comes back to the subject.
  const repeated = Math.min(1, (covered.count + related.count) / 3);
  const own = density(covered.count, page);
  const wide = density(covered.count + related.count / 2 + associated.count / 4, page);
  return {
    base: 1,
    wide,
    terms: own,
    loneTerms: (thin * wide) / Math.sqrt(1 + richness.related / 20),
    distinctTerms: Math.log1p(covered.distinct) / Math.log1p(Math.min(PLENTY, richness.terms + 1)),
    title: has(covered, IN_TITLE),
    folder: has(covered, IN_FOLDER),
    opening: repeated * has(covered, IN_OPENING),
    lead: repeated * has(covered, IN_LEAD),
    relatedWords: thin * density(related.count, page),
    distinctRelatedWords: Math.log1p(related.distinct),
    relatedOpening: has(related, IN_OPENING | IN_TITLE),
    associatedWords: density(associated.count, page),
    siblings: against(of(SIBLING)),
    otherSense: against(not),
    otherSenseInTitle: has(not, IN_TITLE | IN_FOLDER),
    linkList: page.linked / (page.length + 1),
    // A long page holds more distinct terms by chance.
    length: Math.max(0, Math.log(page.length / STRETCH)),
    corroborated: Number(covered.distinct + related.distinct + associated.distinct / 4 > 1.4),
    // For the page model to fill in.
    qualified: Number.NaN,
    trail: Number.NaN,
    offThePath: Number.NaN,
    topicDensity: Number.NaN,
  };
}
