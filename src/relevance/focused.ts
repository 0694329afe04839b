import { Drought } from './drought.js';
import type { Judge } from './judge.js';
import { LanguageModel } from './language-model.js';
import { WANTED } from './link-language.js';
import { LinkModel } from './link-model.js';
import { readable } from './logistic.js';
import { addAmount, amount, high, Note } from './notes.js';
import { Field } from './page-records.js';
import {
  cellsOf,
  ENDING,
  LANGUAGE,
  LINK_CELLS,
  NAME_KINDS,
  PLACE_KINDS,
  SECTION_COUNT,
  SECTIONS,
  TRAITS,
  WORD_COUNT,
  WORDS,
} from './reading.js';
import { loadTables, saveTables } from './snapshot.js';
import type { Link, Reading, Sighting, Strategy, StrategyContext, VisitedPage } from './strategy.js';
import { ABOVE, COVERED, NOT, RELATED, SIBLING } from './terms.js';
import { FULL_SLACK, isSpent, moreSlack, slackAfter } from './tunnel.js';
import { K } from './weights.js';

/** A page in another language may be a hub, so a link to one keeps this much of its score. */
const FOREIGN_WORTH = 0.05;
/** A link that is this likely to be on topic is fetched however long its tunnel. */
const HOPEFUL = 0.15;
/** A crawl that has followed signs for this many pages and found nothing searches widely. */
const LOST = 30;

/** What a page hands on to its links. */
interface Source {
  reading: Reading;
  cells: Uint16Array;
  /** How far it is on topic, whatever its language. */
  score: number;
  /** How much it mentions the topic. */
  warmth: number;
  trail: number;
  foreign: boolean;
  slack: number;
  /** For each link, how far the page behind it is known to be on topic; and the share of such links. */
  known: Float32Array;
  hub: number;
}

/** Best first by the chance that a link leads to an on-topic page in a wanted language. */
export class Focused implements Strategy {
  readonly topic: LinkModel | undefined;
  readonly #languages: LanguageModel | undefined;
  readonly #judge: Judge;
  readonly #drought = new Drought();
  /** 1 once any link has shown the way. */
  readonly #signposted = new Uint32Array(1);
  #source: Source | undefined;

  constructor({ focus, saved }: StrategyContext, judge: Judge) {
    this.#judge = judge;
    this.topic = focus.topic && new LinkModel(judge.model.vocabulary);
    this.#languages = focus.languages.length > 0 ? new LanguageModel() : undefined;
    loadTables(saved, this.#tables());
  }

  score(link: Link): number {
    const language = this.#languages?.chance(link) ?? 1;
    const score = (this.topic?.chance(link) ?? 1) * (FOREIGN_WORTH + (1 - FOREIGN_WORTH) * language);
    this.#drought.addWaitingLink(score);
    return score;
  }

  learn(link: Link, page: VisitedPage): void {
    const source = this.#sourceOf(page, link);
    this.#source = source;
    this.#drought.addPage(page.verdict.relevant);
    // No link led to a seed.
    if (link.parent < 0) return;
    this.topic?.learn(link, Math.max(source.score, K.warm * source.warmth));
    if (page.lang !== 'und') this.#languages?.learn(link, !source.foreign);
  }

  see(link: Link, { page, index }: Sighting): void {
    // A sitemap's links are seen with nothing learned before.
    if (this.#source?.reading !== page.reading) this.#source = this.#sourceOf(page);
    const { cells, score, warmth, trail, foreign, known, hub } = this.#source;
    const row = index * LINK_CELLS;
    const sightings = amount(link, Note.on) + amount(link, Note.off);
    if (sightings === 0) {
      link.setNote(Note.traits, cells[row + TRAITS]);
      link.setNote(Note.ending, cells[row + ENDING]);
      for (let i = 0; i < SECTION_COUNT; i++) link.setNote(Note.sections + i, cells[row + SECTIONS + i]);
      for (let i = 0; i < WORD_COUNT; i++) link.setNote(Note.words + i, cells[row + WORDS + i]);
    }
    link.setNote(Note.nameKinds, link.note(Note.nameKinds) | cells[row + NAME_KINDS]);
    link.setNote(Note.placeKinds, Math.max(link.note(Note.placeKinds), cells[row + PLACE_KINDS]));
    const language = link.note(Note.language);
    const slack = moreSlack(language >> 8, this.#slackOf(this.#source, row));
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
    const widely = !this.topic || (found === 0 && (fetched >= LOST || this.#signposted[0] === 0));
    return link.parent >= 0 && isSpent(link.note(Note.language) >> 8, widely) && this.score(link) < HOPEFUL;
  }

  driedUp(): boolean {
    return this.#drought.isDry;
  }

  explain(link: Link): Record<string, number> {
    return readable({
      ...this.topic?.parts(link),
      ...(this.#languages && { languageChance: this.#languages.chance(link) }),
    });
  }

  save(): Uint8Array {
    return saveTables(this.#tables());
  }

  #tables(): (Float32Array | Uint32Array)[] {
    const languages = this.#languages ? [this.#languages.record.table] : [];
    return [this.#drought.counts, this.#signposted, ...(this.topic?.tables ?? []), ...languages];
  }

  #sourceOf({ lang, verdict, reading, links }: VisitedPage, link?: Link): Source {
    const { model } = this.#judge;
    const id = link?.id ?? -1;
    const foreign = lang !== 'und' && !this.#judge.wants(lang);
    const score = this.#judge.wants(lang) ? verdict.score : model.records.get(id, Field.label);
    const known = new Float32Array(links.length + 4);
    let sum = 0;
    for (let i = 0; i < links.length; i++) {
      known[i + 2] = model.records.get(links[i], Field.label);
      sum += known[i + 2];
    }
    const warmth = this.#judge.mentions(reading.page, COVERED);
    const isStart = !link || link.parent < 0 || score >= 0.5 || this.#judge.mentions(reading.page, ABOVE) === 1;
    const slack = isStart ? FULL_SLACK : slackAfter(link.note(Note.language) >> 8, links.length);
    const hub = Math.sqrt(sum / (links.length + 10));
    return {
      reading,
      cells: cellsOf(reading.links),
      score,
      warmth,
      trail: model.trailOf(id),
      foreign,
      slack,
      known,
      hub,
    };
  }

  /** A sign of the topic starts a tunnel afresh, and a sign of something else ends it. */
  #slackOf({ cells, slack }: Source, row: number): number {
    const name = cells[row + NAME_KINDS] | (cells[row + NAME_KINDS] >> 8);
    if (name & NOT) return 0;
    if (name & (COVERED | ABOVE | RELATED) || cells[row + LANGUAGE] & WANTED) {
      this.#signposted[0] = 1;
      return FULL_SLACK;
    }
    return name & SIBLING ? 0 : slack;
  }
}
