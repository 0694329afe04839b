import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ava from 'ava';
import { ontology } from 'ontocrawl';
import { describe, drawn, termsOf } from '../support/ontology.js';

const folder = fileURLToPath(new URL('../../../shared/data/ontologies/', import.meta.url));
const test = existsSync(folder) ? ava : ava.skip;
const open = (file, options) => ontology(folder + file, { onWarning() {}, ...options });

const endings = {
  'pizza/pizza.owl': ['Food > Pizza > Named Pizza > Margherita'],
  'edam/EDAM_1.20.owl': ['Topic > Omics > Genomics > Metagenomics', 'Ecology > Metagenomics'],
  'stato/stato.owl': ["data transformation > statistical hypothesis test > Student's t-test"],
  'uat/UAT.rdf': ['Exoplanet astronomy > Exoplanets > Hot Jupiters'],
  'ics-chart/chart.ttl': ['Mesozoic > Cretaceous > Upper Cretaceous > Maastrichtian'],
  'plant-ontology/po.obo': ['plant organ > floral organ > petal', 'corolla > petal'],
  'fungal-anatomy/fao.owl': ['sporophore > sporangium > basidium', 'basidiocarp > basidium'],
  'fungal-anatomy/fao.obo': ['sporophore > sporangium > basidium', 'basidiocarp > basidium'],
  'ontomathpro/OntoMathPro_v2.owl': ['алгебраическая система > группа > абелева группа'],
};

for (const [file, expected] of Object.entries(endings)) {
  test(`${file} gives its known paths, and XML that reads back`, async (t) => {
    const result = await open(file, { topic: expected[0].split(' > ').at(-1), xml: true });
    for (const ending of expected)
      t.true(
        drawn(result).some((path) => path.endsWith(ending)),
        ending,
      );
    t.deepEqual(termsOf(await describe(t, result.xml), 'topic'), termsOf(result, 'topic'));
  });
}

test('an ontology has the same links in OWL and in OBO', async (t) => {
  for (const file of ['fao.owl', 'fao.obo']) t.is((await open(`fungal-anatomy/${file}`)).relations['is-a'], 123);
});

test("a botanist's words stay, and everybody's words go", async (t) => {
  const terms = termsOf(await open('plant-ontology/po.obo', { topic: 'plant structure' }), 'below');
  for (const word of ['leaf', 'root', 'seed', 'flower', 'xylem']) t.true(terms.includes(word), word);
  for (const word of ['style', 'standard', 'head', 'scale', 'colony']) t.false(terms.includes(word), word);
});
