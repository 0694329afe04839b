import { hashOf } from '../text/hash.js';
import { siteOf } from '../url/site.js';
import { Calibration, type Case, DENSITY, OFF_TOPIC, ON_TOPIC, VIEW } from './calibration.js';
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
import { LEARNED_WEIGHTS, PAGE_WEIGHTS, VETO_WEIGHTS } from './weights.js';

/** A page, and where the crawl found it. */
export interface PlacedPage extends PageEvidence {
  id: number;
  parent: number;
  url: string;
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
    const { id, url } = page;
    if (this.records.has(id)) return;
    const features = this.#features(page);
    const taught = this.#caseOf(page, features);
    this.#calibration.add(taught);
    this.#namesakes[0] += features.title;
    this.#namesakes[1] += features.title * features.trail;
    this.records.set(id, Field.site, siteMark(url));
    this.records.set(id, Field.qualified, features.qualified);
    this.records.set(id, Field.trail, features.trail);
    this.#relabel(page, taught.label, 1);
  }

  /** Labels pages again by what the crawl now knows, and measures its clear cases afresh. */
  refine(sample: PlacedPage[]): void {
    const pages = sample.filter(({ id }) => this.records.has(id));
    const cases = pages.map((page) => this.#caseOf(page, this.#features(page)));
    for (const [i, page] of pages.entries()) this.#relabel(page, cases[i].label, 0);
    this.#calibration.sums.fill(0);
    for (const [i, page] of pages.entries()) this.#calibration.add({ ...cases[i], view: this.#view(page) }, true);
  }

  parts(page: PlacedPage): ScoreParts {
    const features = this.#features(page);
    const parts = weigh(features, PAGE_WEIGHTS);
    const vetoes = weigh(features, VETO_WEIGHTS);
    const { trust, ontology, closeness, likeness, section, plenty } = weigh(
      this.#learnedFeatures(page, total(parts)),
      LEARNED_WEIGHTS,
    );
    const learned = {
      learnedVocabulary: closeness + likeness,
      learnedSection: section,
      calibration: trust + ontology + plenty,
    };
    // Learning has no say in favour of a page in another sense.
    const allowed = clamp(total(learned), -MOST_TAKEN, Math.max(0, MOST_ADDED + total(vetoes)));
    const scale = allowed / total(learned) || 0;
    for (const [name, value] of Object.entries(learned)) parts[name] = scale * value;
    return this.#qualify(Object.assign(parts, vetoes), features.qualified);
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

  #features(page: PlacedPage): ScoreParts {
    const { records } = this;
    const calibration = this.#calibration;
    const isWithin = records.get(page.parent, Field.site) === siteMark(page.url);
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
    const section = sections(page.url).reduce((guess, key) => this.#sections.mean(key, guess, own), usual);
    return {
      trust,
      ontology: trust * ontology,
      plenty: trust * logOdds(usual, 0.03),
      closeness: trust * clamp(view - high, -1, 1),
      likeness: trust * clamp((view - (high + low) / 2) / Math.max(0.1, high - low), -1, 1),
      section: trust * (logOdds(section, 0.03) - logOdds(usual, 0.03)),
    };
  }

  #caseOf(page: PlacedPage, features: ScoreParts): Case {
    const parts = Object.assign(weigh(features, PAGE_WEIGHTS), weigh(features, VETO_WEIGHTS));
    const label = sigmoid(total(this.#qualify(parts, features.qualified)));
    return { label, view: this.#view(page), density: features.wide, named: features.distinctTerms > 0 };
  }

  /** Cuts the score of a page that does not stand under the topic's qualifier, however much else speaks for it. */
  #qualify(parts: ScoreParts, qualified: number): ScoreParts {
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
