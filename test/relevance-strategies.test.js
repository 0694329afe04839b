import test from 'ava';
import fc from 'fast-check';
import { loadTopic } from '../dist/ontology/load.js';
import { createFocus } from '../dist/relevance/focus.js';
import { Judge } from '../dist/relevance/judge.js';
import { createMatcher } from '../dist/relevance/matcher.js';
import { decodePage, encodePage } from '../dist/relevance/reading.js';
import { wordsOf } from '../dist/text/words.js';
import { prose } from './support/crawl.js';
import { crawlSite, under } from './support/topical.js';

const russian = (n) =>
  `Это страница номер ${n}. Здесь рассказывается о том, как выбрать хорошую книгу и где её можно прочитать.`;
const english = (n) =>
  `This is page number ${n}. It tells you how to choose a good book and where you can go to read it.`;

test('a language alone ranks the frontier, and hubs in other languages are passed through', async (t) => {
  const pages = { '/': ['Library', english(0)], '/more': ['More', english(1), ['/x/1', 'Книга']] };
  pages['/x/1'] = ['Книга', russian(0)];
  for (let n = 1; n <= 8; n++) {
    pages[`/en/${n}`] = ['Book', english(n + 1)];
    pages[`/ru/${n}`] = ['Книга', russian(n)];
    pages['/'].push([`/en/${n}`, `${n}`], [`/ru/${n}`, `${n}`]);
  }
  pages['/'].push('/more');
  const { order, kept } = await crawlSite(t, pages, { lang: 'ru' });
  t.deepEqual(order.slice(1, 9).sort(), under(order, '/ru'));
  t.deepEqual(kept, under(Object.keys(pages), '/ru', '/x'));
});

test("a section's record predicts the language where nothing else does", async (t) => {
  const pages = { '/': ['Library', english(0)] };
  for (let n = 1; n <= 20; n++) {
    pages[`/one/${n}`] = ['Book', english(n)];
    pages[`/two/${n}`] = ['Книга', russian(n)];
    pages['/'].push([`/one/${n}`, `${n}`], [`/two/${n}`, `${n}`]);
  }
  const { order } = await crawlSite(t, pages, { lang: 'ru', maxPages: 21 });
  t.true(under(order, '/two').length >= 17);
});

test('an on-topic page in another language is not kept', async (t) => {
  const pages = {
    '/': [
      'Java',
      'Java is a programming language, and the JVM is the machine that runs what is written in Java.',
      '/ru',
    ],
    '/ru': ['Язык Java', 'Java — это язык программирования. Программы на языке Java выполняет виртуальная машина.'],
  };
  t.deepEqual((await crawlSite(t, pages, { ontology: 'java', lang: 'ru' })).kept, ['/ru']);
});

test("keyword follows the topic's own word, and knows nothing of its path", async (t) => {
  const pages = { '/': ['Start', prose(0), '/1', '/2', '/3'] };
  for (const [n, title] of ['Gardens', 'Programming', 'Java'].entries()) pages[`/${n + 1}`] = [title, prose(n + 1)];
  const { order } = await crawlSite(t, pages, { topic: 'programming > java', strategy: 'keyword' });
  t.deepEqual(order, ['/', '/3', '/1', '/2']);
});

/** Five hubs, each with a link of its own, and all with one in common. */
function hubs(text) {
  const pages = { '/': ['Start', text(0)], '/cited': ['Entry', text(1)] };
  for (let n = 1; n <= 5; n++) {
    pages[`/own${n}`] = ['Entry', text(10 + n)];
    pages[`/hub${n}`] = ['Entry', text(20 + n), `/own${n}`, '/cited'];
    pages['/'].push(`/hub${n}`);
  }
  return pages;
}

for (const strategy of ['popular', 'focused-popular']) {
  test(`${strategy} takes what many pages cite before what one does`, async (t) => {
    const pages = hubs((n) => `A bird, and another bird. ${prose(n, 8)} A third bird.`);
    const { order } = await crawlSite(t, pages, { topic: 'bird', strategy });
    t.true(order.indexOf('/cited') < order.findLastIndex((path) => path.startsWith('/hub')));
    t.true(order.indexOf('/cited') < order.indexOf('/own2'));
  });
}

test('forms of a word share a stem', (t) => {
  const forms = {
    en: ['key keys', 'gas gases', 'virus viruses', 'café cafe'],
    ru: [
      'безопасность безопасности безопасностью',
      'использует используют',
      'ячейка ячеек',
      'система систем',
      'ёлка елки',
    ],
    de: ['Haus Häuser'],
    fr: ['maison maisons'],
  };
  for (const [lang, groups] of Object.entries(forms)) {
    for (const group of groups) t.is(new Set(wordsOf(group, lang).map(({ stem }) => stem)).size, 1, group);
  }
  t.deepEqual(
    wordsOf('C++ C# C Java编程语言').map(({ stem }) => stem),
    ['c++', 'c#', 'c', 'java', '编程', '程语', '语言'],
  );
});

const SEEDED = { seed: 7, numRuns: 200 };

test("a page's evidence is stored without loss, at any alignment", (t) => {
  const hit = fc.record(
    { term: fc.nat(2 ** 18 - 1), count: fc.nat(1023), zones: fc.nat(15) },
    { noNullPrototype: true },
  );
  const page = fc.record(
    { length: fc.nat(9999), linked: fc.nat(9999), hits: fc.array(hit), words: fc.uint16Array() },
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(page, fc.nat(3), (evidence, offset) => {
      const bytes = Buffer.concat([Buffer.alloc(offset), encodePage(evidence)]).subarray(offset);
      t.deepEqual(decodePage(bytes), evidence);
    }),
    SEEDED,
  );
});

test('any text gets a score from 0 to 1, and a saved judge gives the same one', async (t) => {
  const focus = await createFocus(await loadTopic({ ontology: 'java' }, t.fail), []);
  const matcher = createMatcher(focus);
  const judge = new Judge(focus);
  const word = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('Java', 'JVM', 'island', 'язык', '编程', '%E0'));
  const text = fc.array(word).map((words) => words.join(' '));
  let id = 0;
  fc.assert(
    fc.property(text, text, fc.constantFrom('en', 'ru', 'zh', 'de', 'und'), (title, body, lang) => {
      const url = new URL(`./${title.toWellFormed()}`, 'http://127.0.0.1/').href;
      const links = [{ url, fingerprint: [id, id], anchor: title, at: 0 }];
      const { page } = matcher.read({ url, title, text: body, lang, links });
      const context = { id: id++, parent: id - 2, url, lang };
      judge.learn(page, context);
      const verdict = judge.verdict(page, context);
      t.true(verdict.score >= 0 && verdict.score <= 1);
      t.deepEqual(new Judge(focus, judge.save()).verdict(page, context), verdict);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});
