import { parse } from 'node:path';
import { badInput, type Warn } from '../../errors.js';
import { errorAt, isUndecoded, SAVE_AS_UTF8 } from '../../text/decode.js';
import { localName } from '../find.js';
import { addParent, lineAt, type Ontology, type Source } from '../ontology.js';
import type { Concept } from '../topic.js';
import { breakCycles } from './cycles.js';
import { isBlank, type Link, propertyNames, statedLinks } from './links.js';
import { conceptNames } from './names.js';
import type { Statements } from './statements.js';

const BUILT_IN =
  /^https?:\/\/www\.(w3\.org\/(1999\/02|2000\/01|2001\/XMLSchema|2002\/07|2004\/02|2008\/05)|geneontology\.org\/formats)|^(owl|rdfs):/;
const RETIRED = /^(Deprecated|Obsolete)Class$/;

/** A rare bad name among many good ones was damaged before the file was published, and no saving will mend it. */
function checkDecoded(concepts: Concept[], { file, text }: Source, warn: Warn): void {
  if (!isUndecoded(text)) return;
  const names = concepts
    .flatMap(({ terms }) => terms.map((term) => term.text))
    .filter((name) => /\P{ASCII}/u.test(name));
  const bad = names.filter(isUndecoded);
  if (bad.length === 0) return;
  const line = lineAt(text, text.includes(bad[0]) ? text.indexOf(bad[0]) : text.indexOf('\uFFFD'));
  if (bad.length * 100 > names.length) throw errorAt(file, line, `"${bad[0]}" ${SAVE_AS_UTF8}`);
  warn(`${file}: ${bad.length} of its names are garbled and will match nothing, such as "${bad[0]}".`);
}

/** Turns what a published file says into a DAG of its live concepts. */
export function toOntology(statements: Statements, source: Source, format: Ontology['format'], warn: Warn): Ontology {
  const namesOfProperty = propertyNames(statements);
  const namesOf = conceptNames(statements, namesOfProperty);
  const concepts = new Map<string, Concept>();
  const labelCounts = new Map<string, number>();
  const kinds = (id: string, predicate = 'type'): string[] =>
    statements.values(id, predicate).map(({ value }) => localName(value));
  const isRetired = (id: string): boolean =>
    /^(true|1)$/i.test(statements.first(id, 'deprecated')?.trim() ?? '') ||
    [...kinds(id), ...kinds(id, 'subClassOf')].some((kind) => RETIRED.test(kind));

  function admit(id: string, isDeclared: boolean): void {
    if (concepts.has(id) || isBlank(id) || BUILT_IN.test(id) || isRetired(id)) return;
    const { label, terms, labels } = namesOf(id);
    // A mere code from an import that we do not fetch would say nothing.
    if (!isDeclared && terms.length === 0) return;
    concepts.set(id, { id, label, terms, not: [], parents: [] });
    labelCounts.set(id, labels);
  }

  const typed = [...statements.subjects('type')];
  for (const id of typed) if (kinds(id).some((kind) => kind === 'Class' || kind === 'Concept')) admit(id, true);
  const links: Link[] = [];
  for (const link of statedLinks(statements, namesOfProperty)) {
    links.push(link);
    // Documents and data sets are also "part of" things, so such a statement alone makes no concept.
    if (link.direct && link.relation !== 'is-a') continue;
    admit(link.child, link.relation === 'is-a');
    admit(link.parent, false);
  }
  // In Protégé, people often make the leaves individuals: Java is a ProgrammingLanguage.
  for (const id of typed.filter((one) => kinds(one).includes('NamedIndividual') && !kinds(one).includes('Concept'))) {
    for (const { value: parent } of statements.values(id, 'type').filter(({ value }) => concepts.has(value))) {
      admit(id, false);
      links.push({ parent, child: id, relation: 'is-a' });
    }
  }
  for (const { parent, child, relation } of links) {
    const concept = concepts.get(child);
    if (concept && concepts.has(parent) && (parent !== child || relation === 'is-a'))
      addParent(concept, parent, relation);
  }
  if (concepts.size === 0) {
    throw badInput(
      `${source.file} holds no concepts: no OWL class, SKOS concept or OBO term. Imports are never fetched.`,
    );
  }
  checkDecoded([...concepts.values()], source, warn);
  breakCycles(concepts, source.file, warn);
  return { name: parse(source.file).name, format, targets: [], concepts, labelCounts };
}
