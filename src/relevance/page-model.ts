import { hashOf } from '../text/hash.js';
import { siteOf } from '../url/site.js';
import { Calibration, type Case, DENSITY, OFF_TOPIC, ON_TOPIC, VIEW } from './calibration.js';
import { presence, type Richness, richnessOf, termFeatures } from './evidence.js';
import { clamp, logOdds, sigmoid, total, weigh, weighedSum } from './logistic.js';
import { Field, PageRecords } from './page-records.js';
import { decodePage, type PageEvidence } from './reading.js';
import { loadTables, saveTables } from './snapshot.js';
import type { Focus } from './strategy.js';
import { ABOVE, type FocusTerm, QUALIFIER } from './terms.js';
import { TrackRecord } from './track-record.js';
import { leafStart, sectionsOf } from './url-parts.js';
import { Vocabulary } from './vocabulary.js';
import { LEARNED_WEIGHTS, PAGE_WEIGHTS, VETO_WEIGHTS } from './weights.js';

/** A page, and where the crawl found it. */
export interface PlacedPage extends PageEvidence {
  id: number;
  parent: number;
  /** From 0 to 1: a hash of its site. */
  site: number;
  sections: number[];
}

type ScoreParts = Record<string, number>;

/** How much of the path's evidence a link hands on, within a site and out of it. A page on topic loses none. */
const KEPT_WITHIN = 0.85;
const KEPT_ACROSS = 0.4;
/** With less evidence of a qualifier than this, a page's score is cut. */
const QUALIFIED = 0.6;
/** A smaller mean evidence of the path than this is chance. */
const HABIT = 0.15;
/** The most log-odds that learning may add or take. */
const MOST_ADDED = 5;
const MOST_TAKEN = 3;
/** A typical density of terms on topic, until the crawl knows its own. */
const DENSE = 2;

export function placed(
  bytes: Uint8Array,
  { id, parent, url }: { id: number; parent: number; url: string },
): PlacedPage {
  const { length, linked, hits, words } = decodePage(bytes);
  const site = ((hashOf(siteOf(url)) % 255) + 1) / 255;
  return { length, linked, hits, words, id, parent, site, sections: sectionsOf(url, leafStart(url)) };
}

/**
 * The log-odds that a page is on topic. The ontology labels each page, and the vocabulary and the sections' records
 * learn from those labels alone, never from their own verdicts: so they cannot drift away from what was asked.
 */
export class PageModel {
  readonly vocabulary = new Vocabulary();
  readonly records = new PageRecords();
  readonly #sections = new TrackRecord();
  readonly #calibration = new Calibration();
  /** The pages with the topic in their title, and their summed evidence of the path. */
  readonly #namesakes = new Float32Array(2);
  readonly #terms: FocusTerm[];
  readonly #richness: Richness;
  readonly #qualifies: boolean;
  readonly #ambiguous: boolean;

  constructor(focus: Focus, terms: FocusTerm[], saved?: Uint8Array) {
    this.#terms = terms;
    this.#richness = richnessOf(terms);
    this.#qualifies = Boolean(focus.qualifiers?.length);
    this.#ambiguous = focus.ambiguous === true;
    loadTables(saved, [...this.#tables(), (length) => this.records.resize(length)]);
  }

  learn(page: PlacedPage): void {
    const { id } = page;
    if (this.records.has(id)) return;
    const features = this.#features(page);
    const taught = this.#caseOf(features);
    this.#calibration.add(taught, this.#view(page));
    this.#namesakes[0] += features.title;
    this.#namesakes[1] += features.title * features.trail;
    this.records.set(id, Field.site, page.site);
    this.records.set(id, Field.qualified, features.qualified);
    this.records.set(id, Field.trail, features.trail);
    this.#relabel(page, taught.label, 1);
  }

  /** Labels pages again by what the crawl now knows, and measures its clear cases afresh. */
  refine(sample: PlacedPage[]): void {
    const pages = sample.filter(({ id }) => this.records.has(id));
    const cases = pages.map((page) => this.#caseOf(this.#features(page)));
    for (const [i, page] of pages.entries()) this.#relabel(page, cases[i].label, 0);
    this.#calibration.sums.fill(0);
    for (const [i, page] of pages.entries()) this.#calibration.add(cases[i], this.#view(page), true);
  }

  score(page: PlacedPage): number {
    return sigmoid(this.#assess(page).logit);
  }

  /** Log-odds that add up to the score's. */
  parts(page: PlacedPage): ScoreParts {
    const { features, learned, scale, logit } = this.#assess(page);
    const { trust, ontology, closeness, likeness, section, plenty } = weigh(learned, LEARNED_WEIGHTS);
    const parts: ScoreParts = {
      ...weigh(features, PAGE_WEIGHTS),
      learnedVocabulary: scale * (closeness + likeness),
      learnedSection: scale * section,
      calibration: scale * (trust + ontology + plenty),
      ...weigh(features, VETO_WEIGHTS),
    };
    parts.offThePath += logit - total(parts);
    return parts;
  }

  /** How far a page stands under the knowledge path, or under its qualifier if it has one. */
  trailOf(id: number): number {
    return this.records.get(id, this.#qualifies ? Field.qualified : Field.trail);
  }

  save(): Uint8Array {
    return saveTables([...this.#tables(), this.records.table]);
  }

  #tables(): Float32Array[] {
    return [this.vocabulary.table, this.#sections.table, this.#calibration.sums, this.#namesakes];
  }

  /** `scale` is the share of what was learned that counts. */
  #assess(page: PlacedPage): { features: ScoreParts; learned: ScoreParts; scale: number; logit: number } {
    const features = this.#features(page);
    const ontology = weighedSum(features, PAGE_WEIGHTS);
    const vetoes = weighedSum(features, VETO_WEIGHTS);
    const learned = this.#learnedFeatures(page, ontology);
    const claimed = weighedSum(learned, LEARNED_WEIGHTS);
    // Learning has no say in favour of a page in another sense.
    const allowed = clamp(claimed, -MOST_TAKEN, Math.max(0, MOST_ADDED + vetoes));
    const logit = this.#qualify(ontology + vetoes + allowed, features);
    return { features, learned, scale: allowed / claimed || 0, logit };
  }

  #features(page: PlacedPage): ScoreParts {
    const { records } = this;
    const calibration = this.#calibration;
    const isWithin = records.get(page.parent, Field.site) === page.site;
    const kept = isWithin ? Math.max(KEPT_WITHIN, records.get(page.parent, Field.label)) : KEPT_ACROSS;
    const under = (kinds: number, field: number): number =>
      Math.max(presence(page, this.#terms, kinds), kept * records.get(page.parent, field), records.get(page.id, field));
    const features = termFeatures(page, this.#terms, this.#richness);
    features.qualified = under(QUALIFIER, Field.qualified);
    features.trail = under(ABOVE, Field.trail);
    // A name that could mean several things needs the path, if the pages that bear the name often show it.
    const habit = clamp((this.#namesakes[1] / (this.#namesakes[0] + 0.5) - HABIT) / HABIT, 0, 1);
    const doubted = this.#ambiguous && !features.corroborated;
    features.offThePath = doubted ? habit * Math.max(0, 1 - features.trail / QUALIFIED) : 0;
    features.topicDensity = calibration.mean(ON_TOPIC, DENSITY, DENSE, 5) - DENSE;
    return features;
  }

  #learnedFeatures(page: PlacedPage, ontology: number): ScoreParts {
    const { trust } = this.#calibration;
    const [high, low] = [this.#calibration.mean(ON_TOPIC, VIEW), this.#calibration.mean(OFF_TOPIC, VIEW)];
    const view = this.#view(page);
    const own = this.records.has(page.id) ? this.records.get(page.id, Field.label) : undefined;
    const usual = this.vocabulary.share;
    const section = page.sections.reduce((guess, key) => this.#sections.mean(key, guess, own), usual);
    return {
      trust,
      ontology: trust * ontology,
      plenty: trust * logOdds(usual, 0.03),
      closeness: trust * clamp(view - high, -1, 1),
      likeness: trust * clamp((view - (high + low) / 2) / Math.max(0.1, high - low), -1, 1),
      section: trust * (logOdds(section, 0.03) - logOdds(usual, 0.03)),
    };
  }

  #caseOf(features: ScoreParts): Case {
    const sum = weighedSum(features, PAGE_WEIGHTS) + weighedSum(features, VETO_WEIGHTS);
    const label = sigmoid(this.#qualify(sum, features));
    return { label, density: features.wide, named: features.distinctTerms > 0 };
  }

  /** Cuts the score of a page that does not stand under the topic's qualifier, however much else speaks for it. */
  #qualify(logit: number, { qualified }: ScoreParts): number {
    if (!this.#qualifies || qualified >= QUALIFIED) return logit;
    return logOdds(sigmoid(logit) * Math.max(0.05, qualified / QUALIFIED) ** 2, 1e-9);
  }

  #view({ id, words }: PlacedPage): number {
    return this.vocabulary.viewOf(words, this.records.has(id) ? this.records.get(id, Field.label) : undefined);
  }

  /** `added` is 1 for a page that is not counted yet. */
  #relabel({ id, sections, words }: PlacedPage, label: number, added: number): void {
    const before = this.records.get(id, Field.label);
    this.records.set(id, Field.label, label);
    const change = this.records.get(id, Field.label) - before;
    this.vocabulary.add(words, change, added - change);
    for (const key of sections) this.#sections.add(key, change, added);
  }
}
