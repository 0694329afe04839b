import test from 'ava';
import fc from 'fast-check';
import { loadTopic } from '../dist/ontology/load.js';
import { describe, drawn, saved, termsOf } from './support/ontology.js';

const PREFIXES = `@prefix : <http://example.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
`;
const RDF = `<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY site "http://example.org"> <!-- it's nested --> <!ENTITY ex "&site;/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:o="http://www.w3.org/2002/07/owl#"
  xmlns:s="http://www.w3.org/2000/01/rdf-schema#" xmlns:skos="http://www.w3.org/2004/02/skos/core#">`;
const restriction = (property, filler) =>
  `<s:subClassOf><o:Restriction><o:onProperty rdf:resource="${property}"/><o:someValuesFrom rdf:resource="&ex;${filler}"/></o:Restriction></s:subClassOf>`;
const some = (property, filler) =>
  `<SubClassOf><Class IRI="#petal"/><ObjectSomeValuesFrom><ObjectProperty IRI="#${property}"/><Class IRI="#${filler}"/></ObjectSomeValuesFrom></SubClassOf>`;

/** One ontology in each format. A petal is a floral organ and part of a corolla, has a claw, and only attracts bees. */
const formats = {
  turtle: `${PREFIXES}
    :P1 rdfs:label "part of" .
    :petal a owl:Class ; rdfs:label "petal"@en ; skos:altLabel "лепесток"@ru ;
      owl:equivalentClass [ owl:intersectionOf ( :Floral_Organ [ owl:onProperty :P1 ; owl:someValuesFrom :corolla ] ) ] ;
      rdfs:subClassOf owl:Thing, [ owl:onProperty :hasPart ; owl:someValuesFrom :claw ], [ owl:onProperty :attracts ; owl:someValuesFrom :bee ] .
    :old a owl:Class ; owl:deprecated true ; rdfs:subClassOf :petal .`,
  'rdf-xml': `${RDF}
    <o:Class rdf:about="&ex;petal"><s:label> <![CDATA[petal]]> </s:label><skos:altLabel xml:lang="ru">лепесток</skos:altLabel>
      <s:subClassOf rdf:resource="&ex;FloralOrgan"/>${restriction('http://purl.obolibrary.org/obo/BFO_0000050', 'corolla')}
      ${restriction('&ex;has_part', 'claw')}${restriction('&ex;attracts', 'bee')}</o:Class>
    <o:DeprecatedClass rdf:ID="old"><s:subClassOf rdf:resource="&ex;petal"/></o:DeprecatedClass></rdf:RDF>`,
  'owl-xml': `<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/plants">
    <Prefix name="" IRI="http://example.org/plants#"/><Prefix name="skos" IRI="http://www.w3.org/2004/02/skos/core#"/>
    <SubClassOf><Class abbreviatedIRI=":petal"/><Class IRI="#FloralOrgan"/></SubClassOf>
    ${some('isPartOf', 'corolla')}${some('hasPart', 'claw')}${some('attracts', 'bee')}
    <AnnotationAssertion><AnnotationProperty abbreviatedIRI="skos:altLabel"/><IRI>#petal</IRI><Literal xml:lang="ru">лепесток</Literal></AnnotationAssertion>
    </Ontology>`,
  obo: `format-version: 1.2\nimport: http://127.0.0.1:1/never.owl
    [Term]\nid: X:001\nname: petal ! a comment\nsynonym: "лепесток (Russian, exact)" EXACT []\nis_a: X:002 {source="a"} ! organ\nis_a: ELSEWHERE:999
    relationship: part_of X:003\nrelationship: has_part X:004\nrelationship: attracts X:005
    [Term]\nid: X:002\nname: Floral Organ\n[Term]\nid: X:003\nname: corolla\n[Term]\nid: X:004\nname: claw
    [Term]\nid: X:006\nname: old\nis_a: X:001\nis_obsolete: true`,
};

for (const [format, content] of Object.entries(formats)) {
  test(`${format} is known by its content, and gives the same concepts`, async (t) => {
    const result = await describe(t, content, { topic: 'лепесток' });
    t.like(result, { format, concepts: 4, relations: { 'is-a': 1, 'part-of': 1, 'has-a': 1 }, warnings: [] });
    t.deepEqual(drawn(result).sort(), ['Floral Organ > petal', 'corolla > petal']);
    t.deepEqual(termsOf(result, 'topic'), ['petal', 'лепесток']);
    t.deepEqual(termsOf(result, 'below'), ['claw']);
  });
}

test('a broken or cut file is refused with its line', async (t) => {
  const cut = (content) => content.slice(0, content.lastIndexOf('<'));
  for (const content of [
    `${PREFIXES}:a :b .`,
    cut(formats['rdf-xml']),
    `${RDF}\n<a:b/></rdf:RDF>`,
    cut(formats['owl-xml']),
    '[Term]\nname: a',
  ]) {
    await t.throwsAsync(describe(t, content), { code: 'bad-input', message: /topic\.txt, line \d+: / });
  }
});

const SKOS = `${PREFIXES}
  :c1 skos:prefLabel "algebra"@en, "алгебра"@ru ; skos:narrower :c2 .
  :c2 xl:prefLabel [ xl:literalForm "Lattice (order)"@en ], [ xl:literalForm "решётка"@ru ] ; skos:altLabel "格 论"@zh .`;

test('SKOS names are cleaned into terms, and paths follow the language of the topic', async (t) => {
  const result = await describe(t, SKOS, { topic: 'lattice' });
  t.deepEqual(drawn(result), ['algebra > Lattice (order)']);
  t.deepEqual(termsOf(result, 'topic'), ['Lattice', 'решётка', '格论']);
  t.deepEqual(drawn(await describe(t, SKOS, { topic: 'Решетка' })), ['алгебра > решётка']);
});

test('a cycle loses its weakest link, with a warning', async (t) => {
  const content = `${PREFIXES}:pear rdfs:subClassOf :fruit, [ owl:onProperty :hasPart ; owl:someValuesFrom :fruit ] .`;
  const result = await describe(t, content, { topic: 'pear' });
  t.deepEqual(drawn(result), ['fruit > pear']);
  t.regex(result.warnings[0], /cycle: .*fruit → pear/);
});

test('any graph becomes the same DAG whatever the order of its lines', async (t) => {
  const links = fc.array(fc.tuple(fc.nat(5), fc.constantFrom('skos:broader', ':partOf', ':hasPart'), fc.nat(5)), {
    maxLength: 14,
  });
  const declared = [0, 1, 2, 3, 4, 5].map((at) => `:node${at} a skos:Concept .`);
  const property = fc.asyncProperty(links, async (triples) => {
    const lines = [...declared, ...triples.map(([a, predicate, b]) => `:node${a} ${predicate} :node${b} .`)];
    const topic = declared.map((_, at) => `node${at}`);
    const [one, other] = await Promise.all(
      [lines, lines.toReversed()].map((order) => describe(t, PREFIXES + order.join('\n'), { topic })),
    );
    t.deepEqual(drawn(one).sort(), drawn(other).sort());
    t.is(new Set(one.paths.map((path) => path.at(-1))).size, 6);
    t.true(one.paths.every((path) => new Set(path).size === path.length));
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

const PARTS = ['petal', 'sepal', 'stamen', 'pistil', 'anther', 'calyx', 'corolla', 'carpel', 'leaf', 'style', 'banner'];
const BIG = `${PREFIXES}
  :entity skos:narrower :MaterialEntity, :process . :MaterialEntity skos:narrower :PlantOrgan, :mineral .
  :PlantOrgan skos:narrower :flower, :tuber . :flower skos:narrower ${PARTS.map((part) => `:${part}`)} .
  :style skos:prefLabel "style"@en, "столбик"@ru ; skos:altLabel "pistil stalk"@en .
  :flower rdfs:subClassOf [ owl:onProperty :hasPart ; owl:someValuesFrom :mineral ] .
  :mineral skos:narrower ${Array.from({ length: 50 }, (_, at) => `:mineral${at}`)} .`;

test('abstract ancestors, general parts and everyday words do not steer a crawl', async (t) => {
  const { concepts, paths } = await loadTopic({ ontology: saved(t, BIG), topic: ['flower'] }, t.fail);
  const terms = concepts.flatMap((concept) => concept.terms.map(({ text }) => text));
  t.deepEqual(paths, [['http://example.org/PlantOrgan', 'http://example.org/flower']]);
  t.deepEqual(terms.sort(), ['Plant Organ', 'flower', 'tuber', 'pistil stalk', ...PARTS.slice(0, -2)].sort());
});

test('an everyday word stays when it is the topic', async (t) => {
  t.true(termsOf(await describe(t, BIG, { topic: 'style' }), 'topic').includes('style'));
});

test('a neighbourhood written as XML keeps its misleading words out', async (t) => {
  const copy = await describe(t, (await describe(t, BIG, { topic: 'flower', xml: true })).xml);
  t.deepEqual(drawn(copy), ['Plant Organ > flower']);
  t.deepEqual(termsOf(copy, 'below'), [...PARTS.slice(0, -2), 'pistil stalk', 'banner (flower)']);
});
