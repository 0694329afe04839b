import { OTHER_SCRIPT, UNWANTED, WANTED, WANTED_SCRIPT } from './link-language.js';
import { sigmoid } from './logistic.js';
import { high, Note } from './notes.js';
import { SECTION_COUNT } from './reading.js';
import type { Link } from './strategy.js';
import { TrackRecord } from './track-record.js';

/** A section's record is of about this many of its latest pages. */
const MEMORY = 20;

/** The chance that a link leads to a page in a wanted language. */
export class LanguageModel {
  /** By section, and by what links said of it. */
  readonly record = new TrackRecord(MEMORY);

  chance(link: Link): number {
    const hints = link.note(Note.language);
    const foreign = high(link.note(Note.hub));
    const named = (hints & WANTED ? 3 : 0) - (hints & UNWANTED ? 4 : 0);
    const script = hints & WANTED_SCRIPT ? 1 : hints & OTHER_SCRIPT ? -1 : 0;
    let chance = sigmoid(named + 1.5 * script + 0.5 - 2 * foreign);
    for (let level = 0; level < SECTION_COUNT; level++) chance = this.record.mean(this.#keyOf(link, level), chance);
    return chance;
  }

  learn(link: Link, wanted: boolean): void {
    for (let level = 0; level < SECTION_COUNT; level++) this.record.add(this.#keyOf(link, level), Number(wanted));
  }

  /** An English site's record says nothing of its link named «Русский». */
  #keyOf(link: Link, level: number): number {
    return (link.note(Note.sections + level) + (link.note(Note.language) & 15)) & 0xffff;
  }
}
