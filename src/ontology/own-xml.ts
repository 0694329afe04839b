import { parse } from 'node:path';
import type { OntocrawlError } from '../errors.js';
import { errorAt, isUndecoded, SAVE_AS_UTF8 } from '../text/decode.js';
import { childIndex, closingLinks } from './dag.js';
import { lookUp } from './find.js';
import { addParent, distinctTerms, lineAt, newConcept, type Ontology, type Source, term, tidy } from './ontology.js';
import { didYouMean, quoted } from './spelling.js';
import type { Concept, Relation } from './topic.js';
import { checkWellFormed, parseXml, type XmlElement } from './xml.js';

const RELATIONS: Relation[] = ['is-a', 'part-of', 'has-a'];

const SCHEMA: Record<string, { attributes: string[]; children: string[] }> = {
  ontology: { attributes: ['name', 'lang', 'target'], children: ['concept', 'link'] },
  concept: { attributes: ['id', 'label', 'relation', 'lang'], children: ['concept', 'term', 'not', 'link'] },
  link: { attributes: ['parent', 'child', 'relation'], children: [] },
  term: { attributes: ['lang'], children: [] },
  not: { attributes: ['lang'], children: [] },
};

/** Reads ontocrawl's own format. It is typed by hand, so anything unexpected is taken for a slip and refused. */
export function readOwnXml(source: Source): Ontology {
  checkWellFormed(source);
  const [root, second] = parseXml(source);
  const concepts = new Map<string, Concept>();
  const declared = new Map<string, XmlElement>();
  const links: XmlElement[] = [];
  const lineOf = (element: XmlElement): number => lineAt(source.text, element.index);
  const fail = (element: XmlElement, cause: string): OntocrawlError => errorAt(source.file, lineOf(element), cause);
  const attribute = (element: XmlElement, name: string): string => tidy(element.attributes[name] ?? '');
  const langOf = (element: XmlElement): string => attribute(element, 'lang') || attribute(element, 'xml:lang');

  function check(element: XmlElement): void {
    const { attributes, children } = SCHEMA[element.name];
    if ([element.text, ...Object.values(element.attributes)].some(isUndecoded)) {
      throw fail(element, `this <${element.name}> ${SAVE_AS_UTF8}`);
    }
    for (const name of Object.keys(element.attributes)) {
      if (attributes.includes(name) || /^xmlns$|:/.test(name)) continue;
      const advice =
        name === 'parent'
          ? ' Nest it in its parent, or add <link parent="…" child="…"/>.'
          : didYouMean(name, attributes);
      throw fail(
        element,
        `<${element.name}> has no attribute "${name}".${advice || ` It takes ${quoted(attributes)}.`}`,
      );
    }
    for (const child of element.children) {
      if (children.includes(child.name)) continue;
      const advice = didYouMean(child.name, children) || ` It holds ${quoted(children) || 'no elements'}.`;
      throw fail(child, `<${child.name}> does not belong in <${element.name}>.${advice}`);
    }
    const text = tidy(element.text);
    if (text && element.name !== 'term' && element.name !== 'not') {
      throw fail(
        element,
        `<${element.name}> holds the loose text "${text.slice(0, 40)}". Put words in label="…" or in a <term>.`,
      );
    }
  }

  function relationOf(element: XmlElement): Relation {
    const typed = attribute(element, 'relation') || 'is-a';
    const relation = RELATIONS.find((name) => name === typed.toLowerCase().replace(/[ _‐-―]/, '-'));
    if (relation) return relation;
    throw fail(
      element,
      `unknown relation "${typed}".${didYouMean(typed, RELATIONS)} The relations are ${quoted(RELATIONS)}.`,
    );
  }

  function declare(element: XmlElement, parent?: Concept): Concept {
    const label = attribute(element, 'label') || attribute(element, 'id');
    const id = attribute(element, 'id') || label;
    if (!id) throw fail(element, '<concept> needs a label: <concept label="Java">.');
    const first = declared.get(id);
    if (first) {
      const advice = 'Give one of them another id, or use <link> for a second parent.';
      throw fail(element, `duplicate id "${id}", first used on line ${lineOf(first)}. ${advice}`);
    }
    const concept = newConcept(id, label, langOf(element) || langOf(root));
    const relation = relationOf(element);
    if (parent) addParent(concept, parent.id, relation);
    declared.set(id, element);
    concepts.set(id, concept);
    return concept;
  }

  function read(element: XmlElement, concept?: Concept): void {
    for (const child of element.children) {
      check(child);
      const text = tidy(child.text);
      if (child.name === 'concept') read(child, declare(child, concept));
      else if (child.name === 'link') links.push(child);
      else if (child.name === 'term') concept?.terms.push(term(text, langOf(child) || langOf(root)));
      else if (text) concept?.not.push(text);
    }
    if (concept) concept.terms = distinctTerms(concept.terms);
  }

  function endOf(link: XmlElement, end: 'parent' | 'child'): Concept {
    const name = attribute(link, end);
    if (!name) throw fail(link, `<link> needs a ${end}: <link parent="…" child="…"/>.`);
    const found = lookUp(ontology, name);
    if (typeof found === 'string') throw fail(link, `unknown ${end} in <link>: ${found}`);
    return found;
  }

  if (root?.name !== 'ontology') {
    throw errorAt(
      source.file,
      root ? lineOf(root) : 1,
      `the outer element must be <ontology>${root ? `, not <${root.name}>` : ''}.`,
    );
  }
  if (second) throw fail(second, `<${second.name}> stands after </ontology>. Move it inside.`);
  check(root);
  read(root);
  if (concepts.size === 0) throw fail(root, 'the ontology has no <concept>.');

  const name = attribute(root, 'name') || parse(source.file).name;
  const ontology: Ontology = { name, format: 'ontocrawl', targets: [], concepts };
  const linked = links.map((element) => ({
    element,
    parent: endOf(element, 'parent').id,
    child: endOf(element, 'child'),
  }));
  for (const { element, parent, child } of linked) addParent(child, parent, relationOf(element));

  for (const { trail, from, child } of closingLinks(childIndex(concepts), concepts.keys())) {
    const cycle = [...trail.slice(from), child];
    const next = new Map(cycle.slice(1).map((id, at) => [cycle[at], id]));
    // Nesting alone makes no cycle, so a <link> is to blame.
    const culprit = linked.findLast((link) => next.get(link.parent) === link.child.id)?.element ?? root;
    throw fail(culprit, `this <link> closes a cycle: ${cycle.join(' → ')}. A concept cannot be its own ancestor.`);
  }

  const target = attribute(root, 'target');
  const names = typeof lookUp(ontology, target) === 'string' ? target.split(',').map(tidy) : [target];
  for (const typed of target ? names : []) {
    const found = lookUp(ontology, typed);
    if (typeof found === 'string') throw fail(root, `bad target: ${found}`);
    ontology.targets.push(found.id);
  }
  return ontology;
}
