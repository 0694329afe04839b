import { readable } from './logistic.js';
import { addAmount, amount, MOST_AMOUNT, Note } from './notes.js';
import type { Link, Sighting, Strategy, StrategyContext, VisitedPage } from './strategy.js';

/** How many of a page's links its hub score is judged by. */
const SAMPLE = 32;
/** With a topic, what a page off it still counts for as a hub. */
const OFF_TOPIC_HUB = 0.2;

/**
 * Best first by authority: the summed hub scores of the pages that link to a URL. A page's hub score is the mean
 * authority of what it links to. Each page takes one such step of HITS as it is fetched, so no pass over the graph is
 * needed. With a `focused` strategy, hubs count as far as they are on topic, and the two scores are multiplied.
 */
export class Popular implements Strategy {
  readonly #context: StrategyContext;
  readonly #focused: Required<Strategy> | undefined;
  #hub = 0;

  constructor(context: StrategyContext, focused?: Required<Strategy>) {
    this.#context = context;
    this.#focused = focused;
  }

  learn(link: Link, page: VisitedPage): void {
    this.#focused?.learn(link, page);
    const step = Math.ceil(page.links.length / SAMPLE);
    let sum = 0;
    for (let i = 0; i < page.links.length; i += step)
      sum += Math.log1p(amount(this.#context.link(page.links[i]), Note.authority));
    // Logarithms keep a tight clique, such as a site's menu, from taking all.
    this.#hub =
      (1 + (sum * step) / (page.links.length || 1)) * (this.#focused ? Math.max(OFF_TOPIC_HUB, page.verdict.score) : 1);
  }

  miss(link: Link): void {
    this.#focused?.miss(link);
  }

  see(link: Link, sighting: Sighting): void {
    this.#focused?.see(link, sighting);
    addAmount(link, Note.authority, this.#hub);
  }

  score(link: Link): number {
    const authority = (1 + amount(link, Note.authority)) / (1 + MOST_AMOUNT);
    return (this.#focused?.score(link) ?? 1) * Math.sqrt(authority);
  }

  hopeless(link: Link): boolean {
    return this.#focused?.hopeless(link) ?? false;
  }

  driedUp(): boolean {
    return this.#focused?.driedUp() ?? false;
  }

  explain(link: Link): Record<string, number> {
    return { ...this.#focused?.explain(link), ...readable({ authority: amount(link, Note.authority) }) };
  }

  save(): Uint8Array {
    return this.#focused?.save() ?? new Uint8Array(0);
  }
}
