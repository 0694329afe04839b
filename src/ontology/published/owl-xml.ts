import { Parser } from 'htmlparser2';
import { errorAt } from '../../text/decode.js';
import { LIMITS, lineAt, type Source, TOO_DEEP } from '../ontology.js';
import { checkWellFormed, type XmlElement } from '../xml.js';
import { idOf, NO_BASE, type Statements } from './statements.js';

const FILLERS: Record<string, string> = {
  ObjectSomeValuesFrom: 'someValuesFrom',
  ObjectAllValuesFrom: 'allValuesFrom',
  ObjectHasValue: 'hasValue',
  ObjectMinCardinality: 'onClass',
  ObjectExactCardinality: 'onClass',
};
const LISTS: Record<string, string> = { ObjectIntersectionOf: 'intersectionOf', ObjectUnionOf: 'unionOf' };
const PAIRS: Record<string, string> = {
  SubClassOf: 'subClassOf',
  SubObjectPropertyOf: 'subPropertyOf',
  SubAnnotationPropertyOf: 'subPropertyOf',
  InverseObjectProperties: 'inverseOf',
};

/** Hands over the root's children one at a time, so that a big file is never held as a tree. */
function eachAxiom({ file, text }: Source, read: (axiom: XmlElement, root: XmlElement) => void): void {
  const open: XmlElement[] = [];
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes): void {
        const element = {
          name: name.replace(/^.*:/, ''),
          attributes,
          children: [],
          text: '',
          index: parser.startIndex,
        };
        if (open.length >= LIMITS.nesting) throw errorAt(file, lineAt(text, element.index), TOO_DEEP);
        if (open.length > 1) open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext(content): void {
        if (open.length > 1) open[open.length - 1].text += content;
      },
      onclosetag(): void {
        const element = open.pop();
        if (element && open.length === 1) read(element, open[0]);
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
}

/** Follows OWL 2's mapping to RDF, for the axioms that place or name a class. */
export function readOwlXml(source: Source, statements: Statements): void {
  const prefixes = new Map<string, string>();
  let base = NO_BASE;
  let blanks = 0;

  function iriOf({ name, attributes, text }: XmlElement): string | undefined {
    const short = name === 'AbbreviatedIRI' ? text.trim() : attributes.abbreviatedIRI;
    if (short !== undefined) return short.replace(/^([^:]*):/, (whole, prefix) => prefixes.get(prefix) ?? whole);
    const iri = name === 'IRI' ? text.trim() : attributes.IRI;
    return iri === undefined || /^[a-z][\w+.-]*:/i.test(iri) ? iri : base + iri;
  }

  function nodeOf(element: XmlElement): string {
    const iri = iriOf(element);
    if (iri !== undefined) return idOf(iri);
    const node = `_:${blanks++}`;
    const parts = element.children.map(nodeOf);
    if (element.name in FILLERS && parts.length === 2 && element.attributes.cardinality !== '0') {
      statements.add(node, 'onProperty', parts[0]);
      statements.add(node, FILLERS[element.name], parts[1]);
    } else if (element.name === 'ObjectInverseOf' && parts.length === 1) statements.add(node, 'inverseOf', parts[0]);
    else if (element.name in LISTS) {
      statements.add(node, LISTS[element.name], `${node}.list`);
      for (const part of parts) statements.add(`${node}.list`, 'first', part);
    }
    return node;
  }

  eachAxiom(source, ({ name, attributes, children }, root) => {
    base = root.attributes['xml:base'] ?? root.attributes.ontologyIRI ?? NO_BASE;
    const parts = children.filter((child) => child.name !== 'Annotation');
    const [a, b, c] = parts;
    if (name === 'Prefix') prefixes.set(attributes.name, attributes.IRI);
    else if (name === 'Declaration' && a) statements.add(nodeOf(a), 'type', a.name);
    else if (name === 'ClassAssertion' && b) statements.add(nodeOf(b), 'type', nodeOf(a));
    else if (name in PAIRS && b) statements.add(nodeOf(a), PAIRS[name], nodeOf(b));
    else if (name === 'EquivalentClasses') {
      for (const other of parts.slice(1)) statements.add(nodeOf(a), 'equivalentClass', nodeOf(other));
    } else if ((name === 'AnnotationAssertion' || name === 'ObjectPropertyAssertion') && c) {
      if (c.name === 'Literal') statements.add(nodeOf(b), nodeOf(a), c.text, c.attributes['xml:lang'] ?? '');
      else statements.add(nodeOf(b), nodeOf(a), nodeOf(c));
    }
  });
  checkWellFormed(source);
}
