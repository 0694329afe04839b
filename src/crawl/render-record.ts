import type { Settings } from '../settings/settings.js';
import { sectionOf } from '../url/identity.js';
import type { Lease, PageResult } from '../visit/lease.js';

/** Renders that added nothing, after which a section's doubtful pages go without, but for one in `RETRY_EVERY`. */
const PATIENCE = 3;
const RETRY_EVERY = 50;
const MOST_SECTIONS = 100_000;

/** Learns, for each section of a site, whether the browser adds anything to pages that only might need it. */
export class RenderRecord {
  readonly #when: Settings['render'];
  readonly #sections = new Map<string, { inVain: number; leases: number }>();

  constructor(when: Settings['render']) {
    this.#when = when;
  }

  hintFor(url: string): Lease['render'] {
    if (this.#when !== 'auto') return this.#when;
    const section = this.#sections.size > 0 ? this.#sections.get(sectionOf(url)) : undefined;
    return section && section.inVain >= PATIENCE && ++section.leases % RETRY_EVERY !== 0 ? 'surely' : 'maybe';
  }

  note(url: string, added: PageResult['renderAdded'], foundUrls: boolean): void {
    if (this.#sections.size > MOST_SECTIONS) this.#sections.clear();
    const section = this.#sections.get(sectionOf(url)) ?? { inVain: 0, leases: 0 };
    // One page that needed it outweighs many that did not: a missed render loses text, a needless one only time.
    if (added === 'text') section.inVain = -RETRY_EVERY;
    // A menu that a script builds on every page is worth a browser only while it leads somewhere new.
    else if (added === 'links' && foundUrls) section.inVain = Math.min(section.inVain, 0);
    else section.inVain++;
    this.#sections.set(sectionOf(url), section);
  }
}
