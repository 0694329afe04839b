import { PLACE } from '../ontology/noun-classes.js';
import { ln, sigmoid } from './logistic.js';
import { amount, high, low, Note } from './notes.js';
import { CAPITALISED, KINDRED, SECTION_COUNT, WORD_COUNT } from './reading.js';
import type { Link } from './strategy.js';
import { ABOVE, ASSOCIATED, COVERED, NOT, QUALIFIER, RELATED, SIBLING, TOPIC } from './terms.js';
import { TrackRecord } from './track-record.js';
import type { Vocabulary } from './vocabulary.js';
import { LINK_WEIGHTS } from './weights.js';

const NAMES = Object.keys(LINK_WEIGHTS);
/** A section's record is of about this many of its latest pages, so that one that is used up sinks. */
const MEMORY = 20;
/** The outcome that a section with no record is expected to have. */
const UNTRIED = 0.3;
/** When this many pages on topic have been found, the search for the topic is half over. */
const FOUND = 2;

/** How fast the base follows the crawl's results, so that a score stays a fair chance. */
const BASE_RATE = 0.3;

/** The key, in the record of classes, that stands for every link. */
const EVERY_LINK = 256;

/** The chance that a link leads to an on-topic page, from what speaks for it and how its like have paid. */
export class LinkModel {
  readonly #vocabulary: Vocabulary;
  readonly #sections = new TrackRecord(MEMORY);
  readonly #classes = new TrackRecord();
  readonly #endings = new TrackRecord();
  /** The scores of the on-topic pages so far, and a correction of the base. */
  readonly #totals = new Float32Array(2);
  readonly #weights = Float64Array.from(Object.values(LINK_WEIGHTS));
  /** Of the link last measured: its features in the order of the weights. */
  readonly #features = new Float64Array(NAMES.length);

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
  }

  get tables(): Float32Array[] {
    const records = [this.#sections, this.#classes, this.#endings].map(({ table }) => table);
    return [...records, this.#totals];
  }

  chance(link: Link): number {
    this.#measure(link);
    let logit = this.#totals[1];
    for (let i = 0; i < NAMES.length; i++) logit += this.#features[i] * this.#weights[i];
    return sigmoid(logit);
  }

  /** `link` led to a page that was worth `outcome`, from 0 to 1. */
  learn(link: Link, outcome: number): void {
    const error = outcome - this.chance(link);
    for (const key of [EVERY_LINK, link.note(Note.nounClass)]) this.#classes.add(key, outcome);
    this.#endings.add(link.note(Note.ending), outcome);
    for (let i = 0; i < SECTION_COUNT; i++) this.#sections.add(link.note(Note.sections + i), outcome);
    if (outcome >= 0.5) this.#totals[0] += outcome;
    this.#totals[1] += BASE_RATE * error;
  }

  parts(link: Link): Record<string, number> {
    this.#measure(link);
    const parts = Object.fromEntries(NAMES.map((name, i) => [name, this.#features[i] * this.#weights[i]]));
    return { ...parts, base: parts.base + this.#totals[1] };
  }

  /** Runs for every link of every page, so it allocates nothing. */
  #measure(link: Link): void {
    const { share } = this.#vocabulary;
    let words = 0;
    let odds = 0;
    for (; words < WORD_COUNT && link.note(Note.words + words) !== 0; words++) {
      odds += this.#vocabulary.oddsOf(link.note(Note.words + words), share);
    }
    let section = UNTRIED;
    for (let i = 0; i < SECTION_COUNT; i++) section = this.#sections.mean(link.note(Note.sections + i), section);
    const names = link.note(Note.nameKinds);
    const name = (names | (names >> 8)) & 255;
    const place = link.note(Note.placeKinds);
    const best = link.note(Note.best);
    const nounClass = link.note(Note.nounClass);
    const isPlace = (nounClass & ~KINDRED) === (PLACE | CAPITALISED);
    const on = ln(1 + amount(link, Note.on));
    const off = ln(1 + amount(link, Note.off));
    const usual = this.#classes.mean(EVERY_LINK, 0.1);
    const found = this.#totals[0] / (this.#totals[0] + FOUND);
    const search = 1 - found;

    const x = this.#features;
    let i = 0;
    x[i++] = 1; // base
    x[i++] = name & COVERED ? 1 : 0; // topicInName
    x[i++] = name & TOPIC ? 1 : 0; // topicItself
    x[i++] = place & COVERED ? 1 : 0; // topicInFolder
    x[i++] = name & RELATED ? 1 : 0; // relatedWord
    x[i++] = name & ASSOCIATED ? 1 : 0; // associatedWord
    x[i++] = name & (COVERED | RELATED) ? 1 / (words || 1) : 0; // wholeName
    x[i++] = name & ABOVE ? 1 : 0; // path
    x[i++] = (name | place) & QUALIFIER ? 1 : 0; // qualifier
    x[i++] = (name | place) & SIBLING ? 1 : 0; // sibling
    x[i++] = (name | place) & NOT ? 1 : 0; // otherSense
    x[i++] = Math.sqrt(Math.min(4, place >> 8)) / 2; // termsNearby
    x[i++] = low(best); // bestLinkingPage
    x[i++] = ln(1 + amount(link, Note.warm)); // warmLinkingPages
    x[i++] = (nounClass & ~CAPITALISED) === 0 ? found : 0; // unknownName
    x[i++] = isPlace && !(nounClass & KINDRED) ? found : 0; // placeName
    x[i++] = nounClass & KINDRED ? 1 : 0; // kindredName
    x[i++] = place & (RELATED | ASSOCIATED) ? 1 : 0; // relatedFolder
    x[i++] = isPlace ? search : 0; // searchPlace
    x[i++] = search * off; // searchOffTopicLinks
    x[i++] = name & ABOVE ? search : 0; // searchPath
    x[i++] = search * high(best); // searchTrail
    x[i++] = (found * on) / (on + off + 0.3); // onTopicShare
    x[i++] = found * off; // offTopicLinks
    x[i++] = (found * off * off) / 3; // manyOffTopicLinks
    x[i++] = found * ln(1 + amount(link, Note.neighbours)); // neighbours
    x[i++] = found * low(link.note(Note.hub)); // hub
    x[i++] = (found * odds) / (words || 1); // vocabulary
    x[i++] = found * ln((section + 0.02) / UNTRIED); // sectionRecord
    x[i++] = found * this.#endings.lift(link.note(Note.ending), usual); // endingRecord
    x[i++] = found * this.#classes.lift(nounClass, usual); // classRecord
  }
}
