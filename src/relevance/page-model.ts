import { hashOf } from '../text/hash.js';
import { siteOf } from '../url/site.js';
import { Calibration, DENSITY, OFF_TOPIC, ON_TOPIC, TRAIL, VIEW } from './calibration.js';
import { presence, type Richness, richnessOf, termFeatures } from './evidence.js';
import { clamp, logOdds, sigmoid, total, weigh } from './logistic.js';
import { Field, PageRecords } from './page-records.js';
import type { PageEvidence } from './reading.js';
import { loadTables, saveTables } from './snapshot.js';
import type { Focus } from './strategy.js';
import { ABOVE, type FocusTerm, QUALIFIER } from './terms.js';
import { TrackRecord } from './track-record.js';
import { leafStart, sectionsOf, stepsOf } from './url-parts.js';
import { Vocabulary } from './vocabulary.js';
import { LEARNED_WEIGHTS, PAGE_WEIGHTS } from './weights.js';

/** A page, and where the crawl found it. */
export interface PlacedPage extends PageEvidence {
  id: number;
  parent: number;
  url: string;
}

type Parts = Record<string, number>;

/** How much of the path's evidence a link hands on, within a site and out of it. */
const KEPT_WITHIN = 0.85;
const KEPT_ACROSS = 0.4;
/** With less evidence of a qualifier than this, a page's score is cut. */
const QUALIFIED = 0.6;
/** The most log-odds that learning may add or take. */
const MOST_LEARNED = 4;
/** A typical density of terms on topic, until the crawl knows its own. */
const DENSE = 2;

const siteMark = (url: string): number => ((hashOf(siteOf(url)) % 255) + 1) / 255;
const sections = (url: string): number[] => sectionsOf(stepsOf(url.slice(0, leafStart(url))));

/**
 * The log-odds that a page is on topic. The ontology labels each page, and the vocabulary and the sections' records
 * learn from those labels alone, never from their own verdicts: so they cannot drift away from what was asked.
 */
export class PageModel {
  readonly vocabulary = new Vocabulary();
  readonly records = new PageRecords();
  readonly #sections = new TrackRecord();
  readonly #calibration = new Calibration();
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
    const { id, url } = page;
    if (this.records.has(id)) return;
    const features = this.features(page);
    const label = sigmoid(total(this.#ontologyParts(features)));
    this.#calibration.add(label, [this.#view(page), features.wide, features.trail]);
    this.records.set(id, Field.site, siteMark(url));
    this.records.set(id, Field.qualified, features.qualified);
    this.records.set(id, Field.trail, features.trail);
    this.#relabel(page, label, 1);
  }

  /** Labels pages again by what the crawl now knows, and measures its clear cases afresh. */
  refine(sample: PlacedPage[]): void {
    const pages = sample.filter(({ id }) => this.records.has(id)).map((page) => ({ page, ...this.#labelled(page) }));
    for (const { page, label } of pages) this.#relabel(page, label, 0);
    this.#calibration.sums.fill(0);
    for (const { page, label, wide, trail } of pages)
      this.#calibration.add(label, [this.#view(page), wide, trail], true);
  }

  parts(page: PlacedPage): Parts {
    const features = this.features(page);
    const parts = weigh(features, PAGE_WEIGHTS);
    const { section, ...rest } = weigh(this.learnedFeatures(page, total(parts)), LEARNED_WEIGHTS);
    const learned = section + total(rest);
    const allowed = clamp(learned, -MOST_LEARNED, MOST_LEARNED) / learned || 0;
    parts.learnedVocabulary = allowed * total(rest);
    parts.learnedSection = allowed * section;
    return this.#qualify(parts, features.qualified);
  }

  /** How far a page stands under the knowledge path, or under its qualifier if it has one. */
  trailOf(id: number): number {
    return this.records.get(id, this.#qualifies ? Field.qualified : Field.trail);
  }

  save(): Uint8Array {
    return saveTables([...this.#tables(), this.records.table]);
  }

  #tables(): Float32Array[] {
    return [this.vocabulary.table, this.#sections.table, this.#calibration.sums];
  }

  features(page: PlacedPage): Parts {
    const { records } = this;
    const calibration = this.#calibration;
    const kept = records.get(page.parent, Field.site) === siteMark(page.url) ? KEPT_WITHIN : KEPT_ACROSS;
    const under = (kinds: number, field: number): number =>
      Math.max(presence(page, this.#terms, kinds), kept * records.get(page.parent, field), records.get(page.id, field));
    const features = termFeatures(page, this.#terms, this.#richness);
    features.qualified = under(QUALIFIER, Field.qualified);
    features.trail = under(ABOVE, Field.trail);
    // A name that could mean several things needs the path, as far as this crawl's pages on topic tend to show it.
    const doubted = this.#ambiguous && !features.corroborated;
    features.offThePath = doubted ? Math.max(0, calibration.mean(ON_TOPIC, TRAIL, 0.7, 3) - features.trail) : 0;
    features.usualDensity = calibration.mean(OFF_TOPIC, DENSITY, 0, 20);
    features.topicDensity = calibration.mean(ON_TOPIC, DENSITY, DENSE, 5) - DENSE;
    return features;
  }

  learnedFeatures(page: PlacedPage, ontology: number): Parts {
    const { trust } = this.#calibration;
    const [high, low] = [this.#calibration.mean(ON_TOPIC, VIEW), this.#calibration.mean(OFF_TOPIC, VIEW)];
    const view = this.#view(page);
    const own = this.records.has(page.id) ? this.records.get(page.id, Field.label) : undefined;
    const usual = this.vocabulary.share;
    const section = sections(page.url).reduce((guess, key) => this.#sections.mean(key, guess, own), usual);
    return {
      trust,
      ontology: trust * ontology,
      closeness: trust * clamp(view - high, -1, 1),
      likeness: trust * clamp((view - (high + low) / 2) / Math.max(0.1, high - low), -1, 1),
      section: trust * (logOdds(section, 0.03) - logOdds(usual, 0.03)),
    };
  }

  #labelled(page: PlacedPage): { label: number; wide: number; trail: number } {
    const features = this.features(page);
    return { label: sigmoid(total(this.#ontologyParts(features))), wide: features.wide, trail: features.trail };
  }

  #ontologyParts(features: Parts): Parts {
    return this.#qualify(weigh(features, PAGE_WEIGHTS), features.qualified);
  }

  /** Cuts the score of a page that does not stand under the topic's qualifier, however much else speaks for it. */
  #qualify(parts: Parts, qualified: number): Parts {
    if (!this.#qualifies || qualified >= QUALIFIED) return parts;
    const sum = total(parts);
    parts.offThePath += logOdds(sigmoid(sum) * Math.max(0.05, qualified / QUALIFIED) ** 2, 1e-9) - sum;
    return parts;
  }

  #view({ id, words }: PlacedPage): number {
    return this.vocabulary.viewOf(words, this.records.has(id) ? this.records.get(id, Field.label) : undefined);
  }

  /** `added` is 1 for a page that is not counted yet. */
  #relabel({ id, url, words }: PlacedPage, label: number, added: number): void {
    const before = this.records.get(id, Field.label);
    this.records.set(id, Field.label, label);
    const change = this.records.get(id, Field.label) - before;
    this.vocabulary.add(words, change, added - change);
    for (const key of sections(url)) this.#sections.add(key, change, added);
  }
}
