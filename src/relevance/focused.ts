import type { Judge } from './judge.js';
import { LanguageModel } from './language-model.js';
import { WANTED } from './link-language.js';
import { LinkModel } from './link-model.js';
import { readable } from './logistic.js';
import { addAmount, Note } from './notes.js';
import {
  cellsOf,
  LANGUAGE,
  LINK_CELLS,
  NAME_KINDS,
  PLACE_KINDS,
  POSITION,
  SECTION_COUNT,
  SECTIONS,
  WORD_COUNT,
  WORDS,
} from './reading.js';
import { loadTables, saveTables } from './snapshot.js';
import type { Link, Sighting, Strategy, StrategyContext, VisitedPage } from './strategy.js';
import { ABOVE, COVERED, NOT, RELATED, SIBLING } from './terms.js';

/** How many fetches in a row may be spent with no sign of the topic: three off-topic pages, and the one behind them. */
const TUNNEL = 4;
/** A page in another language may be a hub, so such a link keeps this much of its score. */
const FOREIGN_WORTH = 0.05;

/** Best first by the chance that a link leads to an on-topic page in a wanted language. */
export class Focused implements Strategy {
  readonly model: LinkModel;
  readonly #languages: LanguageModel | undefined;
  readonly #judge: Judge;
  readonly #topical: boolean;
  /** Pages fetched, pages on topic, and the recent share of those. */
  readonly #progress = new Float32Array(3);
  /** Of the page whose links are being seen. */
  #page = { cells: new Uint16Array(0) as Uint16Array, score: 0, trail: 0, foreign: false, slack: 0 };

  constructor({ focus, saved }: StrategyContext, judge: Judge) {
    this.#judge = judge;
    this.#topical = focus.topic !== undefined;
    this.model = new LinkModel(judge.vocabulary);
    this.#languages = focus.languages.length > 0 ? new LanguageModel() : undefined;
    loadTables(saved, this.#tables());
  }

  score(link: Link): number {
    const topic = this.#topical ? this.model.chance(link) : 1;
    return this.#languages ? topic * (FOREIGN_WORTH + (1 - FOREIGN_WORTH) * this.#languages.chance(link)) : topic;
  }

  learn(link: Link, { lang, verdict, reading }: VisitedPage): void {
    const foreign = !this.#judge.wants(lang);
    const score = foreign ? this.#judge.labelOf(link.id) : verdict.score;
    if (link.parent >= 0) {
      if (this.#topical) this.model.learn(link, score);
      if (lang !== 'und') this.#languages?.learn(link, !foreign);
    }
    const slack = score >= 0.5 || link.parent < 0 ? TUNNEL : Math.max(0, (link.note(Note.language) >> 8) - 1);
    this.#page = { cells: cellsOf(reading.links), score, trail: this.#judge.trailOf(link.id), foreign, slack };
    const progress = this.#progress;
    progress[0]++;
    progress[1] += Number(verdict.relevant);
    progress[2] += (Number(verdict.relevant) - progress[2]) / 40;
  }

  see(link: Link, { page, index }: Sighting): void {
    // A sitemap's links are seen with nothing learned before.
    if (this.#page.cells.buffer !== page.reading.links.buffer) {
      this.#page = { cells: cellsOf(page.reading.links), score: 0, trail: 0, foreign: false, slack: TUNNEL };
    }
    const { cells, score, trail, foreign } = this.#page;
    const row = index * LINK_CELLS;
    if (link.note(Note.on) + link.note(Note.off) === 0) {
      for (let i = 0; i < SECTION_COUNT; i++) link.setNote(Note.sections + i, cells[row + SECTIONS + i]);
      for (let i = 0; i < WORD_COUNT; i++) link.setNote(Note.words + i, cells[row + WORDS + i]);
    }
    const name = cells[row + NAME_KINDS];
    const place = cells[row + PLACE_KINDS];
    const kinds = (name | (name >> 8)) & 255;
    const signposted = kinds & (COVERED | ABOVE | RELATED) || cells[row + LANGUAGE] & WANTED;
    const slack = kinds & (SIBLING | NOT) && !(kinds & COVERED) ? 0 : signposted ? TUNNEL : this.#page.slack;
    link.setNote(Note.nameKinds, link.note(Note.nameKinds) | name);
    merge(link, Note.placeKinds, place & 255, place >> 8);
    merge(link, Note.language, cells[row + LANGUAGE], slack);
    const best = link.note(Note.best);
    link.setNote(Note.best, Math.max(best & 255, score * 255) | (Math.max(best >> 8, trail * 255) << 8));
    addAmount(link, Note.on, score);
    addAmount(link, Note.off, 1 - score);
    addAmount(link, Note.share, (score * 30) / (cells.length / LINK_CELLS + 5));
    const position = cells[row + POSITION];
    if (position > 0) addAmount(link, Note.early, (score * 100) / (position + 100));
    if (foreign) addAmount(link, Note.foreign, 1);
  }

  hopeless(link: Link): boolean {
    return link.parent >= 0 && link.note(Note.language) >> 8 === 0;
  }

  driedUp(): boolean {
    const [fetched, found, recent] = this.#progress;
    return fetched > 150 && found > 2 && recent < 0.04;
  }

  explain(link: Link): Record<string, number> {
    const language = this.#languages && { languageChance: this.#languages.chance(link) };
    return readable({ ...(this.#topical && this.model.parts(link)), ...language });
  }

  save(): Uint8Array {
    return saveTables(this.#tables());
  }

  #tables(): Float32Array[] {
    const { named, words, sections, yields } = this.model;
    return [this.#progress, named, words, sections, yields, ...(this.#languages ? [this.#languages.records] : [])];
  }
}

/** Adds bits to a note's low byte, and raises its high byte. */
function merge(link: Link, slot: number, bits: number, high: number): void {
  const note = link.note(slot);
  link.setNote(slot, (note & 255) | bits | (Math.max(note >> 8, high) << 8));
}
