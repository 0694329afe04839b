import { OTHER_SCRIPT, UNWANTED, WANTED, WANTED_SCRIPT } from './link-language.js';
import { sigmoid } from './logistic.js';
import { amount, Note } from './notes.js';
import { SECTION_COUNT } from './reading.js';
import type { Link } from './strategy.js';

/** A section's record is of about its last 20 pages. */
const FADE = 0.95;
/** How many pages of a section's record the guess from above it is worth. */
const GUESS = 3;

/** The chance that a link leads to a page in a wanted language. */
export class LanguageModel {
  /** By section, and by what links said of it: recent pages in a wanted language, and all. */
  readonly records = new Float32Array(2 * 0x10000);

  chance(link: Link): number {
    const hints = link.note(Note.language);
    const foreign = amount(link, Note.foreign) / (amount(link, Note.on) + amount(link, Note.off) || 1);
    const named = (hints & WANTED ? 3 : 0) - (hints & UNWANTED ? 4 : 0);
    const script = hints & WANTED_SCRIPT ? 1 : hints & OTHER_SCRIPT ? -1 : 0;
    let chance = sigmoid(named + 1.5 * script + 0.5 - 2 * foreign);
    for (let level = 0; level < SECTION_COUNT; level++) {
      const at = this.#recordOf(link, level);
      chance = (this.records[at] + GUESS * chance) / (this.records[at + 1] + GUESS);
    }
    return chance;
  }

  learn(link: Link, wanted: boolean): void {
    for (let level = 0; level < SECTION_COUNT; level++) {
      const at = this.#recordOf(link, level);
      this.records[at] = FADE * this.records[at] + Number(wanted);
      this.records[at + 1] = FADE * this.records[at + 1] + 1;
    }
  }

  /** An English site's record says nothing of its link named «Русский». */
  #recordOf(link: Link, level: number): number {
    return 2 * ((link.note(Note.sections + level) + 16 * level + (link.note(Note.language) & 15)) & 0xffff);
  }
}
