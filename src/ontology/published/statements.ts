import { localName } from '../find.js';

export interface Value {
  /** A literal's text, or a node's id. A blank node's begins with `_:`. */
  value: string;
  /** Set, if only to '', on a literal. */
  lang?: string;
}

/** Stands in where a file gives its ids no base. */
export const NO_BASE = 'http://no-base.invalid/';

const OBO_IRI = /^https?:\/\/purl\.obolibrary\.org\/obo\/([A-Za-z]+)_(\w+)$/;
const LONGEST_NAME = 300;
/** The bulk of a big file, and of no use to a crawl. */
const IGNORED =
  /^(comment|definition|IAO:0000115|hasDbXref|hasOBONamespace|id|inSubset|annotated\w+|seeAlso|\w+Note|created|creator|modified|contributor|inScheme|related|\w+Match|disjointWith)$/;

/** An IRI as our id. Those of OBO take their usual short form, so that a .obo file and its .owl twin agree. */
export function idOf(iri: string): string {
  const obo = OBO_IRI.exec(iri);
  if (obo) return `${obo[1]}:${obo[2]}`;
  return iri.startsWith(NO_BASE) ? iri.slice(NO_BASE.length).replace(/^#/, '') : iri;
}

interface RdfTerm {
  termType: string;
  value: string;
  language?: string;
}

function nodeOf({ termType, value }: RdfTerm): string {
  return termType === 'BlankNode' ? `_:${value}` : idOf(value);
}

/**
 * What a published file says, as RDF triples; every format is read into this one shape.
 * Predicates go by their local names, since files differ in the namespaces that they use for the same thing.
 */
export class Statements {
  readonly #byPredicate = new Map<string, Map<string, Value[]>>();
  readonly #localNames = new Map<string, string>();

  add(subject: string, predicate: string, value: string, lang?: string): void {
    if (lang !== undefined && value.length > LONGEST_NAME) return;
    const name = this.#localNames.get(predicate) ?? localName(idOf(predicate));
    this.#localNames.set(predicate, name);
    if (IGNORED.test(name)) return;
    const bySubject = this.#byPredicate.get(name) ?? new Map<string, Value[]>();
    this.#byPredicate.set(name, bySubject);
    const values = bySubject.get(subject);
    if (values) values.push({ value, lang });
    else bySubject.set(subject, [{ value, lang }]);
  }

  addTriple(subject: RdfTerm, predicate: RdfTerm, object: RdfTerm): void {
    if (object.termType === 'Literal') this.add(nodeOf(subject), predicate.value, object.value, object.language ?? '');
    else this.add(nodeOf(subject), predicate.value, nodeOf(object));
  }

  predicates(): string[] {
    return [...this.#byPredicate.keys()];
  }

  subjects(predicate: string): Iterable<string> {
    return this.#byPredicate.get(predicate)?.keys() ?? [];
  }

  values(subject: string, predicate: string): Value[] {
    return this.#byPredicate.get(predicate)?.get(subject) ?? [];
  }

  first(subject: string, predicate: string): string | undefined {
    return this.values(subject, predicate)[0]?.value;
  }

  /** The subject and object of each statement that joins two nodes. */
  *pairs(predicate: string): Generator<[string, string]> {
    for (const [subject, values] of this.#byPredicate.get(predicate) ?? []) {
      for (const { value, lang } of values) if (lang === undefined) yield [subject, value];
    }
  }
}
