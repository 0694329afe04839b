import { clamp, sigmoid } from './logistic.js';
import { logAmount, Note } from './notes.js';
import { SECTION_COUNT, WORD_COUNT } from './reading.js';
import type { Link } from './strategy.js';
import { ABOVE, ASSOCIATED, COVERED, NOT, QUALIFIER, RELATED, SIBLING } from './terms.js';
import type { Vocabulary } from './vocabulary.js';

/** Where the weights start, so that the ontology steers from the first fetch. In the order of `#measure`. */
export const PRIOR = {
  base: -3,
  topicInAnchor: 1.2,
  topicInName: 1.2,
  topicInFolder: 2,
  relatedWord: 1.5,
  associatedWord: 0.5,
  path: 0.7,
  qualifier: 0.7,
  sibling: -1,
  otherSense: -2,
  termsNearby: 0.5,
  bestLinkingPage: 1,
  onTopicLinks: 0.7,
  offTopicLinks: -0.7,
  onTopicShare: 1,
  linkShare: 0.2,
  earlyLink: 0.2,
  trail: 0.7,
  meanWord: 0.5,
  bestWord: 0.2,
  worstWord: 0.2,
  section: 0.3,
};

const NAMES = Object.keys(PRIOR);
const BUCKETS = 0x10000;
export const RATES = { dense: 0.1, word: 0.5, section: 0.5 };

/** The chance that a link leads to an on-topic page: a logistic regression that learns from every fetch (AdaGrad). */
export class LinkModel {
  /** What was learned on top of the prior, in pairs of a weight and its summed squared gradients. */
  readonly named = new Float32Array(2 * NAMES.length);
  readonly words = new Float32Array(2 * BUCKETS);
  readonly sections = new Float32Array(2 * BUCKETS);
  /** By section: recent pages on topic, and all. */
  readonly yields = new Float32Array(2 * BUCKETS);
  readonly features = new Float64Array(NAMES.length);
  readonly #prior = Float64Array.from(Object.values(PRIOR));
  readonly #vocabulary: Vocabulary;
  #wordCount = 0;

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
  }

  chance(link: Link): number {
    this.#measure(link);
    let logit = this.#wordsPart(link) + this.#sectionsPart(link);
    for (let i = 0; i < NAMES.length; i++) logit += this.features[i] * (this.#prior[i] + this.named[2 * i]);
    return sigmoid(logit);
  }

  learn(link: Link, outcome: number): void {
    const error = outcome - this.chance(link);
    for (let i = 0; i < NAMES.length; i++) step(this.named, i, error * this.features[i], RATES.dense);
    for (let i = 0; i < this.#wordCount; i++) step(this.words, link.note(Note.words + i), error, RATES.word);
    for (let i = 0; i < SECTION_COUNT; i++) {
      const section = link.note(Note.sections + i);
      step(this.sections, section, error, RATES.section);
      this.yields[2 * section] = 0.95 * this.yields[2 * section] + outcome;
      this.yields[2 * section + 1] = 0.95 * this.yields[2 * section + 1] + 1;
    }
  }

  parts(link: Link): Record<string, number> {
    this.#measure(link);
    const named = NAMES.map((name, i) => [name, this.features[i] * (this.#prior[i] + this.named[2 * i])]);
    return {
      ...Object.fromEntries(named),
      learnedWords: this.#wordsPart(link),
      learnedSection: this.#sectionsPart(link),
    };
  }

  #wordsPart(link: Link): number {
    let sum = 0;
    for (let i = 0; i < this.#wordCount; i++) sum += this.words[2 * link.note(Note.words + i)];
    return sum;
  }

  #sectionsPart(link: Link): number {
    let sum = 0;
    for (let i = 0; i < SECTION_COUNT; i++) sum += this.sections[2 * link.note(Note.sections + i)];
    return sum;
  }

  #measure(link: Link): void {
    const name = link.note(Note.nameKinds);
    const place = link.note(Note.placeKinds);
    const best = link.note(Note.best);
    const named = (name | (name >> 8)) & 255;
    const on = logAmount(link, Note.on);
    const off = logAmount(link, Note.off);
    let sum = 0;
    let high = -9;
    let low = 9;
    let count = 0;
    for (; count < WORD_COUNT && link.note(Note.words + count) !== 0; count++) {
      const odds = this.#vocabulary.oddsOf(link.note(Note.words + count));
      sum += odds;
      high = Math.max(high, odds);
      low = Math.min(low, odds);
    }
    this.#wordCount = count;
    let share = 0.3;
    for (let i = 0; i < SECTION_COUNT; i++) {
      const section = 2 * link.note(Note.sections + i);
      share = (this.yields[section] + 2 * share) / (this.yields[section + 1] + 2);
    }
    const x = this.features;
    let i = 0;
    x[i++] = 1;
    x[i++] = name & COVERED ? 1 : 0;
    x[i++] = (name >> 8) & COVERED ? 1 : 0;
    x[i++] = place & COVERED ? 1 : 0;
    x[i++] = named & RELATED ? 1 : 0;
    x[i++] = named & ASSOCIATED ? 1 : 0;
    x[i++] = named & ABOVE ? 1 : 0;
    x[i++] = (named | place) & QUALIFIER ? 1 : 0;
    x[i++] = (named | place) & SIBLING ? 1 : 0;
    x[i++] = (named | place) & NOT ? 1 : 0;
    x[i++] = Math.min(3, place >> 8) / 3;
    x[i++] = (best & 255) / 255;
    x[i++] = on;
    x[i++] = off;
    x[i++] = on / (on + off + 0.3);
    x[i++] = logAmount(link, Note.share);
    x[i++] = logAmount(link, Note.early);
    x[i++] = (best >> 8) / 255;
    x[i++] = count && sum / count;
    x[i++] = count && high;
    x[i++] = count && low;
    x[i++] = clamp(share - 0.3, -1, 1);
  }
}

function step(table: Float32Array, slot: number, gradient: number, rate: number): void {
  table[2 * slot + 1] += gradient * gradient;
  table[2 * slot] += (rate * gradient) / Math.sqrt(1 + table[2 * slot + 1]);
}
