import type { Corpus } from '../corpus/corpus.js';
import { statusOf } from '../corpus/status.js';
import type { Topic, TopicConcept } from '../ontology/topic.js';
import { flagOf } from '../settings/declare.js';
import type { Store } from '../store/store.js';
import { Flag } from '../store/urls.js';
import { hostOf } from '../url/site.js';
import { version } from '../version.js';
import { sketchOf } from '../webspace/sketch.js';
import type { CrawlView, OntologyView, ReportData, Row } from './data.js';
import { Survey } from './survey.js';

/** What the page tables of one report may hold together, so that it opens at once. */
const MOST_ROWS = 40_000;
const MOST_ROW_BYTES = 8_000_000;
const MOST_NODES = 150;
const MOST_CONCEPTS = 1500;
const MOST_TERMS = 8;
const MOST_SEEDS = 3;

/** Reads every page once, by the latest model. `share` is this crawl's part of the room for rows. */
export async function crawlView(corpus: Corpus, share = 1): Promise<CrawlView> {
  const { pages } = corpus.store;
  const survey = new Survey(corpus);
  const worth = new Float32Array(pages.size);
  const { nodes, ...sketch } = await sketchOf(corpus, MOST_NODES);
  const drawn = new Map(sketch.level === 'page' ? nodes.map((node) => [node.url, node]) : []);
  for await (const batch of pages.all()) {
    for (const page of batch) {
      worth[page.number] = survey.add(page);
      // A noindex page keeps its place among the links, but not its name.
      if (page.record.noindex) Object.assign(drawn.get(page.record.url) ?? {}, { label: '', url: '' });
    }
  }
  const best = Uint32Array.from(worth.keys())
    .filter((number) => worth[number] >= 0)
    .sort((a, b) => worth[b] - worth[a] || a - b);
  const rows: Row[] = [];
  let bytes = 0;
  for (const number of best.subarray(0, MOST_ROWS * share)) {
    const row = survey.rowOf(pages.get(number));
    bytes += Buffer.byteLength(embeddable(row));
    if (bytes > MOST_ROW_BYTES * share) break;
    rows.push(row);
  }
  // A crawl that was killed never counted its early pages anew.
  corpus.progress.tally = survey.tally;
  return { ...survey.view(statusOf(corpus), rows, best.length - rows.length), sketch: { ...sketch, nodes } };
}

/** JSON that cannot end the script element that holds it. */
export function embeddable(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

/** What a crawl set out to do, which the crawls of a comparison have in common. */
export function briefOf({ focus, settings, store, progress }: Corpus): Omit<ReportData, 'crawls'> {
  const seeds = firstSeeds(store);
  const asked = focus.topic?.concepts.filter(({ role }) => role === 'topic').map(({ label }) => label) ?? [];
  const limits = (
    ['lang', 'depth', 'siteDepth', 'rootsOnly', 'maxSites', 'maxPages', 'maxRelevant', 'exhaustive', 'threads'] as const
  )
    .filter((name) => (/depth/i.test(name) ? settings[name] !== undefined : settings[name] && String(settings[name])))
    .map((name) => (settings[name] === true ? flagOf(name) : `${flagOf(name)} ${settings[name]}`));
  return {
    version,
    madeAt: new Date().toISOString(),
    title: asked.slice(0, 3).join(', ') + (asked.length > 3 ? ', …' : '') || (seeds[0] ? hostOf(seeds[0]) : 'Crawl'),
    seeds: seeds.slice(0, MOST_SEEDS),
    moreSeeds: seeds.length > MOST_SEEDS,
    limits: settings.scope === 'any' ? limits : [`--scope ${settings.scope}`, ...limits],
    ontology: focus.topic && ontologyView(focus.topic, progress.tally.concepts),
  };
}

/** One more than is shown, if there are so many. Sitemaps and the places that seeds redirect to have no parent either. */
function firstSeeds({ urls, pages }: Store): string[] {
  const ids: number[] = [];
  for (let id = 0; id < urls.size && id <= MOST_SEEDS && urls.parent(id) < 0 && !urls.has(id, Flag.sitemap); id++) {
    if (ids.some((seed) => urls.state(seed) === 'redirected' && pages.links(seed).ids[0] === id)) break;
    ids.push(id);
  }
  return ids.map((id) => urls.url(id));
}

/** Of a huge topic: its knowledge paths, then the concepts with the most pages, then the nearest, with their ancestors. */
function ontologyView({ concepts }: Topic, pages: Record<string, number>): OntologyView {
  const byId = new Map(concepts.map((concept) => [concept.id, concept]));
  const worthOf = ({ role, label, distance }: TopicConcept): number => {
    if (role === 'topic' || role === 'path') return Number.MAX_SAFE_INTEGER;
    return pages[label] > 0 ? pages[label] : -distance - Number(role === 'sibling');
  };
  const wanted = concepts.length > MOST_CONCEPTS ? concepts.toSorted((a, b) => worthOf(b) - worthOf(a)) : concepts;
  const places = new Map<TopicConcept, number>();
  const parentsOf = ({ parents }: TopicConcept): TopicConcept[] => parents.flatMap(({ id }) => byId.get(id) ?? []);
  for (const next of wanted) {
    for (const stack = [next]; stack.length > 0 && places.size < MOST_CONCEPTS; ) {
      const concept = stack[stack.length - 1];
      const parent = parentsOf(concept).find((one) => !places.has(one));
      if (parent) stack.push(parent);
      else {
        if (!places.has(concept)) places.set(concept, places.size);
        stack.pop();
      }
    }
  }
  return {
    total: concepts.length,
    concepts: [...places.keys()].map(({ label, role, terms, parents }) => ({
      label,
      role,
      terms: terms.slice(0, MOST_TERMS).map(({ text }) => text),
      parents: parents.map(({ id, relation }) => [places.get(byId.get(id) as TopicConcept) as number, relation]),
    })),
  };
}
