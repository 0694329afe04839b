import { badInput, type Warn, warnOf } from '../errors.js';
import { childIndex, distances, rootIds, shortestPaths } from './dag.js';
import { conceptsWith } from './find.js';
import { forCrawl, openOntology } from './load.js';
import { MAX_PATHS, neighbourhood } from './neighbourhood.js';
import { fold, type Ontology } from './ontology.js';
import type { Relation, Role, Topic } from './topic.js';
import { type TreeRow, treeRows } from './tree.js';

export interface OntologyOptions {
  /** Ids or labels; by default the file's `target`. With no file, paths such as "computer > programming > java". */
  topic?: string | string[];
  /** Words to look for among the concepts' names. */
  find?: string;
  /** Also give the topic's neighbourhood in ontocrawl's XML. For a typed path, this is a draft filled in from WordNet. */
  xml?: boolean;
  /** Write that XML to this file. */
  out?: string;
  /** Replace what is already at `out`. */
  force?: boolean;
  /** By default, warnings go to `process.emitWarning`. */
  onWarning?: Warn;
}

export interface OntologyDescription {
  name: string;
  format: Ontology['format'];
  /** In the whole file. */
  concepts: number;
  relations: Record<Relation, number>;
  languages: string[];
  topics: { id: string; label: string }[];
  /** Knowledge paths as labels, from a root down to a topic, shortest first: at most 100 for each topic. */
  paths: string[][];
  /** Whether there are more paths than those. */
  morePaths: boolean;
  /** The whole ontology or, of a published one, the topic's neighbourhood. */
  tree: TreeRow[];
  /** What a crawl matches. `leftOut` are the names that would mislead it. */
  terms: { id: string; label: string; role: Role; terms: string[]; not: string[]; leftOut: string[] }[];
  /** With `find`: each concept that matched, the name that did, and its shortest path. */
  found?: { id: string; label: string; name: string; path: string[] }[];
  xml?: string;
}

/** A published file's paths are shown in the language that the topic was typed in, if all their concepts have a label in it. */
function labeller(
  { concepts, labelCounts }: Ontology,
  typed: string | undefined,
  paths: string[][],
): (id: string) => string {
  const labelsOf = (id: string): Topic['concepts'][number]['terms'] =>
    concepts.get(id)?.terms.slice(0, labelCounts?.get(id) ?? 0) ?? [];
  const names = paths.flatMap((path) => labelsOf(path[path.length - 1]));
  const matched = names.find(({ text }) => fold(text) === fold(typed ?? ''));
  const lang = matched === names[0] ? undefined : matched?.lang;
  const translated = (id: string): string | undefined => labelsOf(id).find((label) => label.lang === lang)?.text;
  const isComplete = lang !== undefined && paths.every((path) => path.every(translated));
  return (id) => (isComplete && translated(id)) || (concepts.get(id)?.label ?? id);
}

function search(source: Ontology, words: string): OntologyDescription['found'] {
  const { concepts } = source;
  const children = childIndex(concepts);
  const depths = distances(rootIds(concepts), (id) => children.get(id));
  return conceptsWith(source, words).map(({ concept: { id, label }, name }) => {
    const [path] = shortestPaths(concepts, depths, id, 1);
    return { id, label, name, path: path.map((step) => concepts.get(step)?.label ?? step) };
  });
}

function census({ concepts }: Ontology): Pick<OntologyDescription, 'concepts' | 'relations' | 'languages'> {
  const relations = { 'is-a': 0, 'part-of': 0, 'has-a': 0 };
  const languages = new Set<string>();
  for (const { parents, terms } of concepts.values()) {
    for (const { relation } of parents) relations[relation]++;
    for (const { lang } of terms) if (lang) languages.add(lang.split('-')[0]);
  }
  return { concepts: concepts.size, relations, languages: [...languages].sort() };
}

export async function ontology(file: string | undefined, options: OntologyOptions = {}): Promise<OntologyDescription> {
  const { find, out, force } = options;
  const warn = warnOf(options);
  const topic = [options.topic ?? []].flat();
  if (file === undefined && topic.length === 0) {
    throw badInput('Give an ontology file, a bundled name such as java, or a path: --topic "animal > bird".');
  }
  const wantsXml = options.xml || out !== undefined;
  const { ontology: source, asked } = await openOntology({ ontology: file, topic }, warn);
  if (wantsXml && asked.length === 0) throw badInput(`Choose the part of ${file} to write with --topic.`);
  if (wantsXml && file === undefined) (await import('./draft.js')).addWordNet(source, warn);

  const near = neighbourhood(source, asked, MAX_PATHS + 1);
  const steered = asked.length > 0 ? await forCrawl(source, near, asked) : near;
  const kept = new Map(steered.concepts.map(({ id, terms }) => [id, terms.map(({ text }) => text)]));
  const shown = near.concepts.filter(({ id, role }) => role !== 'sibling' || kept.has(id));
  const counts = new Map<string | undefined, number>();
  const paths = near.paths.filter((path) => {
    const count = (counts.get(path.at(-1)) ?? 0) + 1;
    counts.set(path.at(-1), count);
    return count <= MAX_PATHS;
  });
  const labelOf = labeller(source, topic[0], paths);
  const isWhole = asked.length === 0 || !source.labelCounts;
  const tree = treeRows(isWhole ? source.concepts : new Map(shown.map((concept) => [concept.id, concept])));

  const xml = wantsXml ? (await import('./write.js')).topicXml(steered, source.format === 'ontocrawl') : undefined;
  if (out !== undefined && xml) await (await import('../destination.js')).saveFile({ out, force }, [xml]);
  return {
    name: source.name,
    format: source.format,
    ...census(source),
    topics: asked.map((id) => ({ id, label: labelOf(id) })),
    paths: paths.map((path) => path.map(labelOf)),
    morePaths: paths.length < near.paths.length,
    tree: tree.map((row) => ({ ...row, label: labelOf(row.id) })),
    terms: shown.map(({ id, role, terms: all, not }) => {
      const terms = kept.get(id) ?? [];
      const used = new Set(terms);
      return {
        id,
        label: labelOf(id),
        role,
        terms,
        not,
        leftOut: all.map(({ text }) => text).filter((text) => !used.has(text)),
      };
    }),
    ...(find !== undefined && { found: search(source, find) }),
    ...(xml && { xml }),
  };
}
