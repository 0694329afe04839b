/** A page that is surely on topic pays for this many fetches: below that harvest rate, the debt grows. */
const WORTH = 20;
/** A link that is this likely to be on topic keeps the crawl going, since its host may only be slow. */
const PROMISING = 0.7;

const [FETCHED, FOUND, DEBT, PROMISED_AT] = [0, 1, 2, 3];

/** Tells when a topic has dried up. */
export class Drought {
  readonly counts = new Uint32Array(4);

  get fetched(): number {
    return this.counts[FETCHED];
  }

  get found(): number {
    return this.counts[FOUND];
  }

  /** A seed runs up no debt: the user chose it, and its links have yet to be tried. */
  addPage(score: number, isSeed: boolean): void {
    const { counts } = this;
    counts[FETCHED]++;
    counts[FOUND] += Number(score >= 0.5);
    counts[DEBT] = Math.max(0, counts[DEBT] + Number(!isSeed) - Math.round(WORTH * Math.max(0, 2 * score - 1)));
  }

  addWaitingLink(chance: number): void {
    if (chance >= PROMISING) this.counts[PROMISED_AT] = this.fetched;
  }

  get isDry(): boolean {
    // A crawl is given long to find its topic at all, and a large topic has longer gaps.
    const patience = 160 + 900 / (1 + this.found) + this.found / 2;
    const promised = this.fetched - this.counts[PROMISED_AT] < WORTH;
    return this.counts[DEBT] > (promised ? 2 * patience : patience);
  }
}
