import { hashOf } from '../text/hash.js';
import { scannerFor } from '../text/words.js';
import { presence, termFeatures } from './evidence.js';
import { clamp, readable, sigmoid, total, weigh } from './logistic.js';
import { decodePage, IN_TITLE, type PageEvidence, PROSE_HIT } from './reading.js';
import { loadTables, saveTables } from './snapshot.js';
import type { Focus, Link, Verdict } from './strategy.js';
import { ABOVE, COVERED, type FocusTerm, QUALIFIER, RELATED, TermIndex, termsOf } from './terms.js';
import { Vocabulary } from './vocabulary.js';

export interface PageContext {
  id: number;
  /** The id of the page that led to it, or -1. */
  parent: number;
  url: string;
  lang: string;
  link?: Link;
}

export interface Explanation {
  /** Log-odds that add up to the score's. */
  parts: Record<string, number>;
  matches: { concept: string; hits: number }[];
}

const WEIGHTS = {
  base: -5,
  terms: 1.8,
  distinctTerms: 0.6,
  title: 1.5,
  url: 1,
  opening: 0.8,
  lead: 0.5,
  related: 0.6,
  relatedTitle: 1,
  siblings: -2,
  otherSense: -8,
  otherSenseTitle: -2,
};

// The bytes of a page's record.
const LABEL = 0;
const QUALIFIED = 8;
const TRAIL = 16;
const SITE = 24;

/** Judges pages by the ontology, and by the vocabulary that it learns from the ontology's own verdicts. */
export class Judge {
  readonly vocabulary = new Vocabulary();
  readonly #focus: Focus;
  readonly #terms: FocusTerm[];
  #records = new Uint32Array(0);
  /** Sums of the vocabulary's view: weight and sum on topic, then off. */
  readonly #views = new Float32Array(4);

  constructor(focus: Focus, saved?: Uint8Array) {
    this.#focus = focus;
    this.#terms = termsOf(focus);
    const records = (length: number): Uint32Array => {
      this.#records = new Uint32Array(length);
      return this.#records;
    };
    loadTables(saved, [this.vocabulary.table, this.#views, records]);
  }

  learn(bytes: Uint8Array, { id, parent, url }: PageContext): void {
    if (!this.#focus.topic || this.#records[id]) return;
    const page = decodePage(bytes);
    const site = (hashOf(url.slice(0, url.indexOf('/', 8))) % 255) + 1;
    const kept = this.#records[parent] >>> SITE === site ? 0.85 : 0.4;
    const inherit = (kinds: number, byte: number): number =>
      Math.max(presence(page, this.#terms, kinds), kept * this.#byte(parent, byte));
    const qualified = inherit(QUALIFIER, QUALIFIED);
    const label = Math.round(255 * sigmoid(total(this.#ontologyParts(page, qualified))));
    if (id >= this.#records.length) {
      const grown = new Uint32Array(2 * id + 1024);
      grown.set(this.#records);
      this.#records = grown;
    }
    this.#records[id] =
      label | ((qualified * 255) << QUALIFIED) | ((inherit(ABOVE, TRAIL) * 255) << TRAIL) | (site << SITE);
    const on = label / 255;
    const view = this.vocabulary.viewOf(page.words, 0, 0);
    const views = this.#views;
    [on, on * view, 1 - on, (1 - on) * view].forEach((value, i) => {
      views[i] = views[i] * (1 - 0.02 * (i < 2 ? on : 1 - on)) + value;
    });
    this.vocabulary.add(page.words, on, 1 - on);
  }

  verdict(bytes: Uint8Array, context: PageContext): Verdict {
    const page = decodePage(bytes);
    return this.#verdict(page, context, this.#parts(page, context));
  }

  /** By the ontology's terms alone, whatever has been learned. */
  fixedVerdict(bytes: Uint8Array, context: PageContext): Verdict {
    const page = decodePage(bytes);
    page.hits = page.hits.filter(({ term }) => this.#terms[term].kind < RELATED);
    return this.#verdict(page, context, this.#ontologyParts(page, presence(page, this.#terms, QUALIFIER)));
  }

  explain(bytes: Uint8Array, context: PageContext): Explanation {
    const page = decodePage(bytes);
    const parts = this.#focus.topic ? readable(this.#parts(page, context)) : {};
    return { parts, matches: this.#matches(page, 0xff).map(({ concept, hits }) => ({ concept, hits })) };
  }

  refine(_pages: () => Iterable<{ page: Uint8Array; context: PageContext }>): void {}

  /** The words of these on-topic texts that best tell the topic from the rest, and that the ontology lacks. */
  async learnedWords(texts: { text: string; lang: string }[], most: number): Promise<string[]> {
    const found = new Map<number, { word: string; pages: number; last: string }>();
    const own = this.#terms.filter(({ kind }) => kind < RELATED);
    for (const { text, lang } of texts) {
      const scanner = scannerFor(lang);
      scanner.scan(text, false, Math.min(text.length, 4000));
      for (let at = 0; at < scanner.count; at++) {
        const word = text.slice(scanner.starts[at], scanner.ends[scanner.startsPair(at) ? at + 1 : at]).toLowerCase();
        const entry = found.get(scanner.bucket(at)) ?? { word, pages: 0, last: '' };
        found.set(scanner.bucket(at), {
          word: entry.word,
          pages: entry.pages + Number(entry.last !== text),
          last: text,
        });
      }
    }
    found.delete(0);
    const index = new TermIndex(own, 'en');
    return [...found]
      .map(([bucket, { word, pages }]) => ({ word, worth: pages * this.vocabulary.oddsOf(bucket) }))
      .filter(({ word, worth }) => worth > 0 && index.kindsIn(word) === 0)
      .sort((a, b) => b.worth - a.worth)
      .slice(0, most)
      .map(({ word }) => word);
  }

  save(): Uint8Array {
    return saveTables([this.vocabulary.table, this.#views, this.#records]);
  }

  wants(lang: string): boolean {
    return this.#focus.languages.length === 0 || this.#focus.languages.includes(lang);
  }

  /** What the ontology made of a page that was learned from, whatever its language. */
  labelOf(id: number): number {
    return this.#byte(id, LABEL);
  }

  /** How far a page, or the trail of links to it, stands under the knowledge path. */
  trailOf(id: number): number {
    return this.#byte(id, this.#focus.qualifiers?.length ? QUALIFIED : TRAIL);
  }

  #byte(id: number, shift: number): number {
    return ((this.#records[id] >>> shift) & 255) / 255;
  }

  #ontologyParts(page: PageEvidence, qualified: number): Record<string, number> {
    const parts = weigh(termFeatures(page, this.#terms), WEIGHTS);
    if (this.#focus.qualifiers?.length) {
      const allowed = sigmoid(total(parts)) * clamp(qualified / 0.6, 0.05, 1) ** 2;
      if (qualified < 0.6) parts.offThePath = Math.log(allowed / (1 - allowed)) - total(parts);
    }
    return parts;
  }

  #parts(page: PageEvidence, { id }: PageContext): Record<string, number> {
    const parts = this.#ontologyParts(page, this.#byte(id, QUALIFIED));
    const on = this.labelOf(id);
    const [onWeight, onSum, offWeight, offSum] = this.#views;
    const [high, low] = [onSum / (onWeight + 1), offSum / (offWeight + 1)];
    const view = this.vocabulary.viewOf(page.words, on, 1 - on);
    const trust = this.vocabulary.on / (this.vocabulary.on + 10);
    parts.vocabulary = trust * clamp((4 * (view - (high + low) / 2)) / Math.max(0.2, high - low), -3, 3);
    return parts;
  }

  #verdict(page: PageEvidence, { lang }: PageContext, parts: Record<string, number>): Verdict {
    const score = this.wants(lang) ? (this.#focus.topic ? sigmoid(total(parts)) : 1) : 0;
    const relevant = score >= 0.5;
    const matches = relevant ? this.#matches(page, COVERED) : [];
    const concepts = matches
      .filter(({ strength }) => strength >= matches[0].strength / 5)
      .map(({ concept }) => concept);
    return { relevant, score, concepts };
  }

  #matches({ hits }: PageEvidence, kinds: number): { concept: string; hits: number; strength: number }[] {
    const matches = new Map<string, { concept: string; hits: number; strength: number }>();
    for (const { term, count, zones } of hits) {
      const { concept, kind } = this.#terms[term];
      if (concept === undefined || (kind & kinds) === 0) continue;
      const match = matches.get(concept) ?? { concept, hits: 0, strength: 0 };
      match.hits += Math.max(1, Math.ceil(count / PROSE_HIT));
      match.strength += count / PROSE_HIT + (zones & IN_TITLE ? 5 : 0);
      matches.set(concept, match);
    }
    return [...matches.values()].sort((a, b) => b.strength - a.strength);
  }
}

export function createJudge(focus: Focus, saved?: Uint8Array): Judge {
  return new Judge(focus, saved);
}
