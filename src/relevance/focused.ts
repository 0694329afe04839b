import { Drought } from './drought.js';
import type { Judge } from './judge.js';
import { LanguageModel } from './language-model.js';
import { LinkModel } from './link-model.js';
import { EVERY_KIND, type LinkingPage, linkingPage, slackOf } from './linking-page.js';
import { readable } from './logistic.js';
import { addAmount, amount, high, Note } from './notes.js';
import {
  ENDING,
  LANGUAGE,
  LINK_CELLS,
  NAME_KINDS,
  NOUN_CLASS,
  PLACE_KINDS,
  SECTION_COUNT,
  SECTIONS,
  WORD_COUNT,
  WORDS,
} from './reading.js';
import { loadTables, saveTables } from './snapshot.js';
import type { Link, Sighting, Strategy, StrategyContext, VisitedPage } from './strategy.js';
import { isSpent, moreSlack } from './tunnel.js';

/** A page in another language may be a hub, so a link to one keeps this much of its score. */
const FOREIGN_WORTH = 0.05;
/** A link that is this likely to be on topic is fetched however long its tunnel. */
const HOPEFUL = 0.5;
/** A link with this score is worth fetching for its own page alone. */
const STRONG = 0.3;
/** A crawl that has followed signs for this many pages and found nothing searches widely. */
const LOST = 30;

/** Best first by the chance that a link leads to an on-topic page in a wanted language. */
export class Focused implements Strategy {
  readonly #topic: LinkModel | undefined;
  readonly #languages: LanguageModel | undefined;
  readonly #judge: Judge;
  readonly #lastDepth: number | undefined;
  readonly #drought = new Drought();
  /** 1 once any link has shown the way. */
  readonly #signposted = new Uint32Array(1);
  #source: LinkingPage | undefined;

  constructor({ focus, saved, depth }: StrategyContext, judge: Judge) {
    this.#lastDepth = depth;
    this.#judge = judge;
    this.#topic = focus.topic && new LinkModel(judge.model.vocabulary);
    this.#languages = focus.languages.length > 0 ? new LanguageModel() : undefined;
    loadTables(saved, this.#tables());
  }

  score(link: Link): number {
    const language = this.#languages?.chance(link) ?? 1;
    const score = (this.#topic?.chance(link) ?? 1) * (FOREIGN_WORTH + (1 - FOREIGN_WORTH) * language);
    this.#drought.addWaitingLink(score);
    // A weak link is mostly worth what it may lead to, and one at the depth limit leads nowhere.
    return link.depth === this.#lastDepth ? score * Math.min(1, score / STRONG) : score;
  }

  learn(link: Link, page: VisitedPage): void {
    const source = linkingPage(page, this.#judge, link);
    this.#source = source;
    this.#signposted[0] |= Number(source.signposted);
    this.#drought.addPage(page.verdict.score, link.parent < 0);
    // No link led to a seed.
    if (link.parent < 0) return;
    this.#topic?.learn(link, source.score);
    if (page.lang !== 'und') this.#languages?.learn(link, !source.foreign);
  }

  miss(link: Link): void {
    if (link.parent < 0) return;
    this.#drought.addPage(0, false);
    this.#topic?.learn(link, 0);
    this.#languages?.learn(link, false);
  }

  see(link: Link, { page, index }: Sighting): void {
    // A sitemap's links are seen with nothing learned before.
    if (this.#source?.reading !== page.reading) this.#source = linkingPage(page, this.#judge);
    const { cells, score, warmth, trail, foreign, trusted, known, hub } = this.#source;
    const row = index * LINK_CELLS;
    const sightings = amount(link, Note.on) + amount(link, Note.off);
    if (sightings === 0) {
      link.setNote(Note.nounClass, cells[row + NOUN_CLASS]);
      link.setNote(Note.ending, cells[row + ENDING]);
      for (let i = 0; i < SECTION_COUNT; i++) link.setNote(Note.sections + i, cells[row + SECTIONS + i]);
      for (let i = 0; i < WORD_COUNT; i++) link.setNote(Note.words + i, cells[row + WORDS + i]);
    }
    link.setNote(Note.nameKinds, link.note(Note.nameKinds) | (cells[row + NAME_KINDS] & trusted));
    const place = cells[row + PLACE_KINDS] & (trusted === EVERY_KIND ? 0xffff : trusted & 255);
    link.setNote(Note.placeKinds, Math.max(link.note(Note.placeKinds), place));
    const language = link.note(Note.language);
    const slack = moreSlack(language >> 8, slackOf(this.#source, row));
    link.setNote(Note.language, (language & 255) | cells[row + LANGUAGE] | (slack << 8));
    const best = link.note(Note.best);
    link.setNote(Note.best, Math.max(best & 255, score * 255) | (Math.max(best >> 8, trail * 255) << 8));
    const hubs = link.note(Note.hub);
    const foreignShare = (high(hubs) * sightings + Number(foreign)) / (sightings + 1);
    link.setNote(Note.hub, Math.max(hubs & 255, hub * 255) | (Math.round(foreignShare * 255) << 8));
    addAmount(link, Note.on, score);
    addAmount(link, Note.off, 1 - score);
    addAmount(link, Note.warm, warmth * (1 - score));
    // `known` is padded by two at each end.
    addAmount(link, Note.neighbours, known[index + 1] + known[index + 3] + (known[index] + known[index + 4]) / 2);
  }

  hopeless(link: Link): boolean {
    const { found, fetched } = this.#drought;
    const widely = !this.#topic || (found === 0 && (fetched >= LOST || this.#signposted[0] === 0));
    return link.parent >= 0 && isSpent(link.note(Note.language) >> 8, widely) && this.score(link) < HOPEFUL;
  }

  driedUp(): boolean {
    return this.#drought.isDry;
  }

  explain(link: Link): Record<string, number> {
    return readable({
      ...this.#topic?.parts(link),
      ...(this.#languages && { languageChance: this.#languages.chance(link) }),
    });
  }

  save(): Uint8Array {
    return saveTables(this.#tables());
  }

  #tables(): (Float32Array | Uint32Array)[] {
    const languages = this.#languages ? [this.#languages.record.table] : [];
    return [this.#drought.counts, this.#signposted, ...(this.#topic?.tables ?? []), ...languages];
  }
}
