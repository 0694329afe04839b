import { presence } from './evidence.js';
import { readable } from './logistic.js';
import { PageModel, type PlacedPage, placed } from './page-model.js';
import { decodePage, IN_TITLE, type PageEvidence, PROSE_HIT } from './reading.js';
import type { Focus, Verdict } from './strategy.js';
import { COVERED, type FocusTerm, termsOf } from './terms.js';

export interface PageContext {
  id: number;
  /** The id of the page that led to it, or -1. */
  parent: number;
  url: string;
  lang: string;
}

export interface Reasons {
  /** Log-odds that add up to the score's. */
  parts: Record<string, number>;
  matches: { concept: string; hits: number }[];
}

interface Match {
  concept: string;
  hits: number;
  strength: number;
}

/** A concept in the title counts as this many hits. */
const TITLE_HITS = 5;
/** A page is about the concepts that have at least this share of its strongest one's hits. */
const ABOUT = 0.2;

/** Says which pages are on topic, from what the matcher read in them. */
export class Judge {
  readonly model: PageModel;
  readonly #focus: Focus;
  readonly #terms: FocusTerm[];
  /** The ontology's own terms. They come first in the list, so their numbers are the same. */
  readonly #ownTerms: FocusTerm[];
  #fixed: PageModel | undefined;

  constructor(focus: Focus, saved?: Uint8Array) {
    this.#focus = focus;
    this.#terms = termsOf(focus);
    this.#ownTerms = termsOf({ topic: focus.topic, languages: [], related: [], qualifiers: focus.qualifiers });
    this.model = new PageModel(focus, this.#terms, saved);
  }

  learn(bytes: Uint8Array, context: PageContext): void {
    if (this.#focus.topic) this.model.learn(placed(bytes, context));
  }

  /** Gets ready to judge every page anew, given a sample of them. */
  refine(pages: { page: Uint8Array; context: PageContext }[]): void {
    this.model.refine(pages.map(({ page, context }) => placed(page, context)));
  }

  verdict(bytes: Uint8Array, context: PageContext): Verdict {
    return this.#verdict(this.model, placed(bytes, context), context.lang);
  }

  /** By the ontology's terms alone, whatever has been learned. */
  fixedVerdict(bytes: Uint8Array, context: PageContext): Verdict {
    const page = placed(bytes, context);
    page.hits = page.hits.filter(({ term }) => term < this.#ownTerms.length);
    this.#fixed ??= new PageModel(this.#focus, this.#ownTerms);
    return this.#verdict(this.#fixed, page, context.lang);
  }

  explain(bytes: Uint8Array, context: PageContext): Reasons {
    const page = placed(bytes, context);
    const parts = this.#focus.topic ? readable(this.model.parts(page)) : {};
    return { parts, matches: this.#matches(page, 0xff).map(({ concept, hits }) => ({ concept, hits })) };
  }

  /** Words worth adding to the ontology, given the texts of some of the best pages. */
  async learnedWords(texts: { text: string; lang: string }[], most: number): Promise<string[]> {
    const { learnedWords } = await import('./learned-words.js');
    return learnedWords(texts, this.model.vocabulary, this.#ownTerms).slice(0, most);
  }

  save(): Uint8Array {
    return this.model.save();
  }

  wants(lang: string): boolean {
    return this.#focus.languages.length === 0 || this.#focus.languages.includes(lang);
  }

  /** From 0 to 1: how much a page says of the concepts of these kinds, whatever it is about. */
  mentions(bytes: Uint8Array, kinds: number): number {
    return presence(decodePage(bytes), this.#terms, kinds);
  }

  #verdict(model: PageModel, page: PlacedPage, lang: string): Verdict {
    if (!this.wants(lang)) return { relevant: false, score: 0, concepts: [] };
    const score = this.#focus.topic ? model.score(page) : 1;
    return { relevant: score >= 0.5, score, concepts: score >= 0.5 ? this.#concepts(page) : [] };
  }

  #concepts(page: PageEvidence): string[] {
    const matches = this.#matches(page, COVERED);
    if (matches.length > 0) {
      return matches.filter(({ strength }) => strength >= ABOUT * matches[0].strength).map(({ concept }) => concept);
    }
    // A page about an albatross need not say "bird".
    return this.#terms.slice(0, 1).flatMap(({ concept }) => concept ?? []);
  }

  #matches({ hits }: PageEvidence, kinds: number): Match[] {
    const matches = new Map<string, Match>();
    for (const { term, count, zones } of hits) {
      const { concept, kind } = this.#terms[term];
      if (concept === undefined || (kind & kinds) === 0) continue;
      const match = matches.get(concept) ?? { concept, hits: 0, strength: 0 };
      match.hits += Math.max(1, Math.ceil(count / PROSE_HIT));
      match.strength += count / PROSE_HIT + (zones & IN_TITLE ? TITLE_HITS : 0);
      matches.set(concept, match);
    }
    return [...matches.values()].sort((a, b) => b.strength - a.strength);
  }
}
