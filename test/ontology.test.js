import { readFileSync, truncateSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { ontology } from 'ontocrawl';
import { loadTopic } from '../dist/ontology/load.js';
import { run, scratch } from './support/command.js';
import { describe, drawn, saved, termsOf } from './support/ontology.js';

const XML = `<?xml version="1.0" encoding="UTF-8"?>
<ontology name="computing" lang="en" target="java">
  <concept id="computer" label="computer">
    <concept id="programming" label="programming" relation="part-of">
      <concept id="java" label="Java">
        <term lang="ru">язык Java</term>
        <not>island</not>
        <concept label="R&amp;D" relation="has-a"/>
      </concept>
      <concept label="Python"/>
    </concept>
  </concept>
  <concept id="oop" label="object-oriented language"/>
  <link parent="oop" child="java" relation="is-a"/>
</ontology>
`;
const PATHS = ['object-oriented language > Java', 'computer > programming > Java'];

test('our XML gives paths, and terms by role', async (t) => {
  const result = await describe(t, XML);
  t.like(result, { concepts: 6, relations: { 'is-a': 3, 'part-of': 1, 'has-a': 1 }, languages: ['en', 'ru'] });
  t.deepEqual(drawn(result), PATHS);
  t.deepEqual(termsOf(result, 'topic'), ['Java', 'язык Java']);
  t.deepEqual(termsOf(result, 'below'), ['R&D']);
  t.deepEqual(termsOf(result, 'sibling'), ['Python']);
  t.deepEqual(result.terms[0].not, ['island']);
});

test('a file gives the same result however it was saved', async (t) => {
  const cp1251 = XML.replace('UTF-8', 'windows-1251').replace('язык', '\xff\xe7\xfb\xea');
  const { terms } = await describe(t, XML);
  for (const content of [
    `\uFEFF\n${XML.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\uFEFF${XML}`, 'utf16le'),
    Buffer.from(cp1251, 'latin1'),
  ]) {
    t.deepEqual((await describe(t, content)).terms, terms);
  }
});

const slips = {
  'a cycle': [
    'parent="oop" child="java"',
    'parent="java" child="computer"',
    /line 14: .*cycle: computer → programming → java → computer/,
  ],
  'an unknown parent': ['parent="oop"', 'parent="opo"', /line 14: unknown parent.*"opo".*"oop"/],
  'a duplicate id': ['id="oop"', 'id="java"', /line 13: duplicate id "java", first used on line 5/],
  'an unclosed tag': ['island</not>', 'island', /line 9: .*'not'.*line 7/],
  'a file cut short': ['</ontology>\n', '', /line \d+: .*ontology/],
  'a misspelt element': ['<not>island</not>', '<trem>a</trem>', /line 7: <trem>.*"term"/],
  'a misspelt attribute': ['label="Python"', 'lable="Python"', /line 10: .*"lable".*"label"/],
  'a misspelt relation': ['"has-a"', '"has"', /line 8: unknown relation "has"/],
  'a bare ampersand': ['island', 'sun & sea', /line 7: .*&amp;/],
  'curly quotes': ['"Python"', '“Python”', /line 10: .*curly quotes/],
  'one curly quote': ['"Python"', '"Python”', /line 10: .*curly quotes/],
  'missing quotes': ['"Python"', 'Python', /line 10: .*needs quotes/],
  'loose text': ['<concept label="Python"/>', '<concept>Python</concept>', /line 10: .*loose text "Python"/],
  'an unknown target': ['target="java"', 'target="jaba"', /line 2: bad target.*"Java"/],
};
for (const [name, [right, wrong, message]] of Object.entries(slips)) {
  test(`${name} is refused with the file, the line and the cause`, async (t) => {
    const error = await t.throwsAsync(describe(t, XML.replace(right, wrong), { name: 'mine.xml' }), {
      code: 'bad-input',
      message,
    });
    t.regex(error.message, /mine\.xml, line/);
  });
}

test('a term that did not decode says to save as UTF-8', async (t) => {
  for (const content of [XML.replace('язык', 'café'), 'drinks\n  café\n']) {
    await t.throwsAsync(describe(t, Buffer.from(content, 'latin1')), { message: /line \d: .*Save the file as UTF-8/ });
  }
});

test('a topic is an id, or a label in any language or case', async (t) => {
  for (const topic of ['java', 'JAVA', 'Язык java', 'programming > java'])
    t.deepEqual(drawn(await describe(t, XML, { topic })), PATHS);
  await t.throwsAsync(describe(t, XML, { topic: 'pyhton' }), { message: /Did you mean "Python"/ });
  const twice = XML.replace('label="Python"', 'id="a" label="Go"/><concept id="b" label="Go"');
  await t.throwsAsync(describe(t, twice, { topic: 'go' }), {
    message: /2 concepts.*\n +a .*under programming.*\n +b /,
  });
});

test('a crawl needs a target in our XML, and takes the whole of an outline without one', async (t) => {
  await t.throwsAsync(loadTopic({ ontology: saved(t, XML.replace(' target="java"', '')) }, t.fail), {
    message: /no target.*--topic/,
  });
  const warnings = [];
  const { paths } = await loadTopic({ ontology: saved(t, 'bird\n  owl\n') }, (warning) => warnings.push(warning));
  t.deepEqual(paths, [['bird']]);
  t.regex(warnings[0], /no --topic/);
  t.is(await loadTopic({}, t.fail), undefined);
});

test('typed paths join where they share a concept', async (t) => {
  const result = await ontology(undefined, { topic: ['computer > programming>java', 'Computer → hardware', 'chess'] });
  t.deepEqual(drawn(result), ['chess', 'computer > hardware', 'computer > programming > java']);
  await t.throwsAsync(ontology(undefined, { topic: 'a > > b' }), { message: /empty step/ });
  await t.throwsAsync(ontology(undefined, { topic: 'a > b > a' }), { message: /cycle/ });
});

test('a step of a typed path may list synonyms', async (t) => {
  const { terms } = await ontology(undefined, { topic: 'chemistry, 化学 > 1,3-butadiene,divinyl，丁二烯,' });
  t.deepEqual(
    terms.map((concept) => concept.terms),
    [
      ['1,3-butadiene', 'divinyl', '丁二烯'],
      ['chemistry', '化学'],
    ],
  );
});

test('tabs among spaces get a warning only where their width matters', async (t) => {
  t.regex((await describe(t, 'geology\n    volcano *\n\tlava\n')).warnings[0], /line 3: tabs and spaces are mixed/);
  t.deepEqual((await describe(t, 'geology\n  volcano *\n\tlava\n')).warnings, []);
});

const outlines = {
  'spaces.txt': '# a comment\ncomputer\n  programming, coding\n    C# *, csharp, not music\n  hardware\n',
  'tabs.txt': 'computer\r\n\tprogramming; coding\r\n\r\n\t\t*C#: csharp, not: music\r\n\thardware',
  'bullets.txt': 'computer:\n  • programming (coding)\n     • C#* | csharp | -music\n  • hardware\n',
  'numbers.txt': '1. computer\n1.1 programming = coding\n1.1.1 C# *, csharp, not music\n1.2 hardware\n',
  'dashes.txt': 'computer\n-programming, coding\n-- C#*, csharp, not music\n-hardware\n',
  'notes.md': '# computer\n\nSome notes\n\n## programming: coding\n\n- **C#** *, csharp, not music\n\n## hardware\n',
};
for (const [name, content] of Object.entries(outlines)) {
  test(`an outline: ${name}`, async (t) => {
    const result = await describe(t, content, { name });
    t.deepEqual(drawn(result), ['computer > programming > C#']);
    t.deepEqual(
      result.terms.map(({ terms, not }) => [terms, not].join('/')),
      ['C#,csharp/music', 'programming,coding/', 'computer/', 'hardware/'],
    );
  });
}

test("a user's own words all stand, however abstract or common", async (t) => {
  const result = await describe(
    t,
    `entity\n  thing *\n    time\n${Array.from({ length: 80 }, (_, at) => `    kind ${at}\n`).join('')}`,
  );
  t.deepEqual(
    result.terms.flatMap(({ leftOut }) => leftOut),
    [],
  );
});

function dagXml(size, links, target) {
  const concepts = Array.from({ length: size }, (_, at) => `<concept id="c${at}"/>`);
  const lines = links.map(([parent, child]) => `<link parent="c${parent}" child="c${child}"/>`);
  return `<ontology target="c${target}">${[...concepts, ...lines].join('\n')}</ontology>`;
}

test('the paths are all those that a plain search finds, shortest first, and survive being written out', async (t) => {
  const pairs = fc.uniqueArray(
    fc.tuple(fc.nat(6), fc.nat(6)).filter(([a, b]) => a < b),
    { selector: String, size: 'medium' },
  );
  const property = fc.asyncProperty(pairs, async (links) => {
    const climb = (id) => {
      const above = links.filter(([, child]) => child === id).flatMap(([parent]) => climb(parent));
      return above.length > 0 ? above.map((path) => `${path} > c${id}`) : [`c${id}`];
    };
    const result = await describe(t, dagXml(7, links, 6), { xml: true });
    const lengths = result.paths.map((path) => path.length);
    t.deepEqual(drawn(result).sort(), climb(6).sort());
    t.deepEqual(lengths, lengths.toSorted());
    t.deepEqual(drawn(await describe(t, result.xml)).sort(), climb(6).sort());
  });
  await fc.assert(property, { seed: 2, numRuns: 50 });
});

test('a DAG with 2^60 paths neither hangs nor floods the screen', async (t) => {
  const links = Array.from({ length: 120 }, (_, at) => [
    [at, (at | 1) + 1],
    [at, (at | 1) + 2],
  ]).flat();
  const file = saved(t, dagXml(122, links, 121));
  t.like(await ontology(file), { morePaths: true, paths: { length: 100 } });
  const { stdout } = await run(['ontology', file]);
  t.regex(stdout, /and over 90 more/);
  t.true(stdout.split('\n').length < 150);
});

test('files past the limits are refused', async (t) => {
  const laughs = Array.from({ length: 9 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join('');
  const withEntities = (entities, label) =>
    `<!DOCTYPE ontology [${entities}]><ontology><concept label="${label}"/></ontology>`;
  for (const content of [
    withEntities(`<!ENTITY e0 "ha">${laughs}`, '&e9;'),
    withEntities(`<!ENTITY a "${'x'.repeat(1000)}">`, '&a;'.repeat(5000)),
    withEntities('<!ENTITY a "&a;">', '&a;'),
    `<ontology>${'<concept id="a">'.repeat(300)}${'</concept>'.repeat(300)}</ontology>`,
    `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${'<rdf:Description><rdf:value>'.repeat(300)}`,
    `<Ontology xmlns="http://www.w3.org/2002/07/owl#">${'<ObjectUnionOf>'.repeat(300)}`,
    `@prefix : <urn:a:> . :a :b ${'[ :b '.repeat(300)}`,
    Array.from({ length: 300 }, (_, at) => `${' '.repeat(at)}c${at}`).join('\n'),
  ]) {
    await t.throwsAsync(describe(t, content), { code: 'bad-input', message: /limit/ });
  }
  const huge = saved(t, '');
  truncateSync(huge, 400e6);
  await t.throwsAsync(ontology(huge), { message: /over 300 MB/ });
});

test('an external entity is never read', async (t) => {
  const doctype = `<!DOCTYPE ontology [<!ENTITY other SYSTEM "file://${saved(t, 'private')}">]>\n<ontology`;
  const result = await describe(t, XML.replace('<ontology', doctype).replace('язык Java', '&other;'));
  t.deepEqual(termsOf(result, 'topic'), ['Java']);
  t.regex(result.warnings[0], /external entity &other; is not read/);
});

test('files of other kinds are named for what they are', async (t) => {
  const kinds = {
    'web page': '<!DOCTYPE html><html>',
    JSON: '{ "@context": {} }',
    functional: 'Prefix(:=<urn:a:>)\nOntology()',
    'not UTF-8 text': Buffer.from([0x1f, 0x8b, 8, 0]),
    'no format': 'https://example.org/\n',
    empty: '\n',
  };
  for (const [kind, content] of Object.entries(kinds))
    await t.throwsAsync(describe(t, content), { message: new RegExp(kind) });
  await t.throwsAsync(ontology('jav'), { message: /no such file.*java/ });
});

test('each bundled ontology has a target and terms in three languages', async (t) => {
  for (const name of ['java', 'chess', 'climate-change']) {
    t.like(await ontology(name), { name, languages: ['en', 'ru', 'zh'], topics: { length: 1 } });
  }
  const { code, stdout } = await run(['ontology', 'java']);
  t.is(code, 0);
  t.regex(stdout, /├─ Java {2}← topic[\s\S]*computer → programming → Java[\s\S]*Another sense: island/);
});

test('--find lists concepts with their paths', async (t) => {
  const { stdout } = await run(['ontology', 'java', '--find', 'байт']);
  t.regex(stdout, /bytecode \(байт-код\)\n +computer → programming → Java → JVM → bytecode/);
});

test('--out drafts a typed path from WordNet, in the sense that the path picks, and overwrites nothing', async (t) => {
  const out = scratch(t, 'draft.xml');
  const args = ['ontology', '--topic', 'animal > bird > crane', '--out', out];
  t.is((await run(args)).code, 0);
  const draft = await ontology(out);
  t.deepEqual(drawn(draft), ['animal > bird > crane']);
  t.true(termsOf(draft, 'below').includes('whooping crane'));
  t.false(termsOf(draft, 'below').includes('derrick'));
  const before = readFileSync(out, 'utf8');
  t.like(await run(args.with(2, 'chess')), { code: 2, stdout: '' });
  t.is(readFileSync(out, 'utf8'), before);
});
