import { badInput } from '../errors.js';
import { childIndex, distances } from '../ontology/dag.js';
import { lookUp } from '../ontology/find.js';
import type { Topic } from '../ontology/topic.js';
import type { Verdict } from '../relevance/strategy.js';
import type { Parsed } from '../settings/declare.js';
import type { filterOptions } from '../settings/filters.js';
import type { PageRecord } from '../store/pages.js';
import { rounded } from '../text/figures.js';
import { parseLanguage } from '../text/language-codes.js';
import { type Corpus, isKept } from './corpus.js';

type Filters = Omit<Parsed<typeof filterOptions>, 'minScore'> & { minScore?: number };

/** What the filters ask of a page, apart from its score. */
export interface Traits {
  standing: 'kept' | 'spare' | 'noindex';
  lang: string;
  concepts: string[];
}

export function traitsOf(record: PageRecord, verdict: Verdict): Traits {
  const standing = isKept(record, verdict) ? 'kept' : record.noindex ? 'noindex' : 'spare';
  return { standing, lang: record.lang, concepts: verdict.concepts };
}

/** The pages that a user asked for. It notes why it refuses the others, so that an empty result can be explained. */
export class Selection {
  readonly languages: string[];
  readonly #filters: Filters;
  readonly #labels: Set<string> | undefined;
  readonly #refusals = new Set<string>();
  readonly #otherLanguages = new Set<string>();

  constructor({ focus }: Corpus, filters: Filters) {
    this.#filters = filters;
    this.languages = filters.lang.map((code) => (code === 'und' ? code : parseLanguage(code)));
    this.#labels = filters.concept.length > 0 ? labelsUnder(focus.topic, filters.concept) : undefined;
  }

  admits(traits: Traits, score = 1): boolean {
    const refusal = this.#refusal(traits, score);
    if (refusal) this.#refusals.add(refusal);
    if (refusal === 'lang') this.#otherLanguages.add(traits.lang);
    return refusal === undefined;
  }

  /** Why no page was admitted: the test that failed the pages that came furthest. */
  get whyNone(): string {
    const { all, concept, minScore } = this.#filters;
    const page = all ? 'page' : 'on-topic page';
    const others = [...this.#otherLanguages].sort().join(', ');
    const reasons = {
      score: `no ${page} passes the filters with a score of ${minScore} or more`,
      concept: `no ${page}${this.languages.length > 0 ? ' in that language' : ''} is about ${concept.join(' or ')}`,
      lang: `no ${page} is in ${this.languages.join(' or ')}; there are pages in ${others}`,
      spare: 'no page is on topic; --all takes the off-topic ones too',
      noindex: 'every page is marked noindex by its site',
    };
    return Object.entries(reasons).find(([refusal]) => this.#refusals.has(refusal))?.[1] ?? 'the crawl holds no pages';
  }

  #refusal({ standing, lang, concepts }: Traits, score: number): string | undefined {
    const { all, minScore = 0 } = this.#filters;
    if (standing === 'noindex' || (standing === 'spare' && !all)) return standing;
    if (this.languages.length > 0 && !this.languages.includes(lang)) return 'lang';
    if (this.#labels && !concepts.some((label) => this.#labels?.has(label))) return 'concept';
    // The score as it is shown, so that a page passes a threshold copied from its own line.
    return rounded(score) < minScore ? 'score' : undefined;
  }
}

/** The labels of the named concepts and of all below them. */
function labelsUnder(topic: Topic | undefined, names: string[]): Set<string> {
  if (!topic) throw badInput('--concept needs a crawl with a topic, and this one was made without');
  const concepts = new Map(topic.concepts.map((concept) => [concept.id, concept]));
  const ids = names.map((name) => {
    const found = lookUp({ name: topic.name, format: 'ontocrawl', targets: [], concepts }, name);
    if (typeof found === 'string') throw badInput(`--concept: in this crawl's topic, ${found}`);
    return found.id;
  });
  const children = childIndex(concepts);
  const covered = distances(ids, (id) => children.get(id));
  return new Set(topic.concepts.filter(({ id }) => covered.has(id)).map(({ label }) => label));
}
