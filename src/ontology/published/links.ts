import { distances } from '../dag.js';
import { localName, squash } from '../find.js';
import type { Relation } from '../topic.js';
import type { Statements } from './statements.js';

export interface Link {
  parent: string;
  child: string;
  relation: Relation;
}

/** What a property makes of its subject: `up` if the object is the parent. */
interface Meaning {
  relation: Relation;
  up: boolean;
}

const MEANINGS: [RegExp, Meaning][] = [
  [/^(broader(generic|instantial)?)$/, { relation: 'is-a', up: true }],
  [/^(narrower(generic|instantial)?)$/, { relation: 'is-a', up: false }],
  [
    /^((is)?(a|proper|direct)?partof(directly)?|bfo0000050|broaderpartitive|(является)?частью?)$/,
    { relation: 'part-of', up: true },
  ],
  [/^narrowerpartitive$/, { relation: 'part-of', up: false }],
  [/^(has(proper|direct)?part(directly)?|bfo0000051|имеетчасть)$/, { relation: 'has-a', up: false }],
];

/** The names of a property and of those that it refines: many are known only by a number and a label. */
export function propertyNames(statements: Statements): (property: string) => string[] {
  const ids = new Map<string, string>();
  for (const predicate of ['label', 'subPropertyOf', 'inverseOf']) {
    for (const id of statements.subjects(predicate)) ids.set(localName(id), id);
  }
  const refined = (id: string): string[] => statements.values(id, 'subPropertyOf').map(({ value }) => value);
  return (property) =>
    [...distances([ids.get(property) ?? property], refined).keys()]
      .flatMap((id) => [localName(id), ...statements.values(id, 'label').map(({ value }) => value)])
      .map(squash);
}

function meanings(
  statements: Statements,
  namesOf: (property: string) => string[],
): (property: string) => Meaning | undefined {
  const known = new Map<string, Meaning | undefined>();
  const own = (property: string): Meaning | undefined =>
    namesOf(property).flatMap((name) => MEANINGS.filter(([pattern]) => pattern.test(name)))[0]?.[1];
  const opposite = ({ relation, up }: Meaning): Meaning => ({
    relation: relation === 'is-a' ? relation : up ? 'has-a' : 'part-of',
    up: !up,
  });
  for (const pair of statements.pairs('inverseOf')) {
    for (const [property, inverse] of [pair, pair.toReversed()]) {
      const meaning = own(inverse);
      if (meaning && !own(property)) known.set(property, opposite(meaning));
    }
  }
  return (property) => {
    if (!known.has(property)) known.set(property, own(property));
    return known.get(property);
  };
}

export function isBlank(node: string): boolean {
  return node.startsWith('_:');
}

/** Every parent and child that the file states: directly, in a restriction, or in a class's definition. */
export function* statedLinks(
  statements: Statements,
  namesOf: (property: string) => string[],
): Generator<Link & { direct?: true }> {
  const meaningOf = meanings(statements, namesOf);
  const objects = (node: string, predicate: string): string[] =>
    statements.values(node, predicate).map(({ value }) => value);
  const members = (node: string, list: string): string[] =>
    [...distances(objects(node, list), (cell) => objects(cell, 'rest')).keys()].flatMap((cell) =>
      objects(cell, 'first'),
    );
  const conjuncts = (node: string): string[] => [
    ...distances([node], (part) => (isBlank(part) ? members(part, 'intersectionOf') : [])).keys(),
  ];
  const link = (subject: string, object: string, { relation, up }: Meaning): Link =>
    up ? { parent: object, child: subject, relation } : { parent: subject, child: object, relation };

  function* implied(id: string, expression: string): Generator<Link> {
    for (const part of conjuncts(expression)) {
      if (!isBlank(part)) yield { parent: part, child: id, relation: 'is-a' };
      const property = statements.first(part, 'onProperty');
      const meaning = property && meaningOf(property);
      if (!meaning) continue;
      const least = statements.first(part, 'minQualifiedCardinality') ?? statements.first(part, 'qualifiedCardinality');
      const fillers = [
        'someValuesFrom',
        'allValuesFrom',
        'hasValue',
        ...(Number(least ?? statements.values(part, 'maxQualifiedCardinality').length === 0) > 0 ? ['onClass'] : []),
      ];
      for (const filler of fillers.flatMap((predicate) => objects(part, predicate))) yield link(id, filler, meaning);
    }
  }

  function* defined(id: string, expression: string): Generator<Link> {
    for (const part of members(expression, 'intersectionOf')) yield* implied(id, part);
    for (const child of members(expression, 'unionOf')) yield { parent: id, child, relation: 'is-a' };
  }

  for (const [id, expression] of statements.pairs('subClassOf')) yield* implied(id, expression);
  for (const pair of statements.pairs('equivalentClass')) {
    const [id, expression] = isBlank(pair[0]) ? pair.toReversed() : pair;
    if (isBlank(expression))
      yield* statements.first(expression, 'onProperty') ? implied(id, expression) : defined(id, expression);
  }
  // OWL 1 puts a definition on the class itself.
  for (const list of ['intersectionOf', 'unionOf']) {
    for (const id of statements.subjects(list)) if (!isBlank(id)) yield* defined(id, id);
  }
  for (const predicate of statements.predicates()) {
    const meaning = meaningOf(predicate);
    if (meaning)
      for (const [subject, object] of statements.pairs(predicate))
        yield { ...link(subject, object, meaning), direct: true };
  }
}
