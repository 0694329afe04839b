import test from 'ava';
import { explain, resume, status } from 'ontocrawl';
import { collect, crawled, prose } from './support/crawl.js';
import { saved } from './support/ontology.js';
import { html, serve } from './support/site.js';
import { crawlSite, under } from './support/topical.js';

// biome-ignore format: a page a line
const PORTAL = {
  '/': ['The portal', 'Guides to everything under the sun.', '/art', '/travel', '/food', '/computers'],
  '/art': ['Art', 'Painting, drawing and sculpture for beginners.', '/art/oil', '/art/clay'],
  '/art/oil': ['Oil painting', 'Thin the paint with turpentine and work from dark to light.'],
  '/art/clay': ['Clay', 'Wedge the clay well before it goes on the wheel.'],
  '/travel': ['Travel', 'Where to go this winter, and how to get there.', '/travel/java'],
  '/travel/java': ['Java', 'Java is an island of Indonesia. The island has volcanoes, and half of Indonesia lives on Java.'],
  '/food': ['Food', 'Recipes for every day of the week.', '/food/java'],
  '/food/java': ['A cup of java', 'Good java starts with fresh coffee beans. Grind the coffee and your java is ready to drink.'],
  '/computers': ['Computers', 'All about the computer on your desk.', '/computers/mice', '/computers/programming'],
  '/computers/mice': ['Choosing a mouse', 'A mouse should fit your hand and work with any computer.'],
  '/computers/programming': ['Programming', 'Programming means telling a computer what to do, step by step.', '/js', '/lang/java'],
  '/js': ['JavaScript', 'JavaScript runs in every browser. Programming in JavaScript needs no tools, and JavaScript is easy to start.'],
  '/lang/java': ['Java', 'Java is a programming language. Java code is compiled to bytecode, which the JVM runs.', '/lang/1', '/lang/2'],
  '/lang/1': ['Threads', 'Java has had threads from the start. A Java thread runs beside the others, and the JVM schedules them.'],
  '/lang/2': ['Generics in Java', 'Generics let a Java class take a type as a parameter. The Java compiler checks each use.'],
};

for (const [name, options] of [
  ['an ontology', { ontology: 'java' }],
  ['a bare path', { topic: 'computer > programming > java' }],
]) {
  test(`with ${name}, the crawl walks the knowledge path first`, async (t) => {
    const { order } = await crawlSite(t, PORTAL, { ...options, maxPages: 6 });
    t.deepEqual(order.slice(0, 4), ['/', '/computers', '/computers/programming', '/lang/java']);
    t.deepEqual(order.slice(4).sort(), ['/lang/1', '/lang/2']);
  });

  test(`with ${name}, java is not the island, the coffee or JavaScript`, async (t) => {
    const { order, kept } = await crawlSite(t, PORTAL, { ...options, exhaustive: true });
    t.is(order.length, Object.keys(PORTAL).length);
    t.deepEqual(kept, ['/lang/1', '/lang/2', '/lang/java']);
  });
}

test('another path picks another sense', async (t) => {
  const keptFor = async (topic) => (await crawlSite(t, PORTAL, { topic, exhaustive: true })).kept;
  t.deepEqual(await keptFor('geography > island > java'), ['/travel/java']);
  t.deepEqual(await keptFor('food > drink > java'), ['/food/java']);
});

test('the path picks a sense that WordNet lacks', async (t) => {
  // biome-ignore format: a page a line
  const pages = {
    '/': ['Start', 'Two shelves of articles.', '/zoo', '/code'],
    '/zoo': ['The zoo', 'Meet the creatures that live here.', '/zoo/1'],
    '/zoo/1': ['The python', 'A python swallows its prey whole. Our python is five metres long and sleeps all day in the warm.'],
    '/code': ['Programming', 'Lessons in programming a computer.', '/code/1'],
    '/code/1': ['Python', 'Python is a programming language. Python marks its blocks by indenting them.'],
  };
  t.deepEqual((await crawlSite(t, pages, { topic: 'computer > programming > python' })).kept, ['/code/1']);
});

test('a topic under a name leaves out the same subject elsewhere', async (t) => {
  const text = 'Open the database, send a query and close the database again. Each database holds tables.';
  // biome-ignore format: a page a line
  const pages = {
    '/': ['Manuals', 'Pick a manual to read.', '/pg', '/jdk'],
    '/pg': ['PostgreSQL', 'The manual of the server.', '/pg/1'],
    '/pg/1': ['Using a database', `${text} The server keeps them on disk.`],
    '/jdk': ['Java', 'The manual of the Java platform.', '/jdk/1'],
    '/jdk/1': ['Database access', `${text} A driver makes the connection.`],
  };
  const { kept, order } = await crawlSite(t, pages, {
    topic: 'computer > programming > java > database',
    exhaustive: true,
  });
  t.deepEqual(kept, ['/jdk/1']);
  t.true(order.indexOf('/jdk/1') < order.indexOf('/pg/1'));
});

test('a capital on an everyday word does not make it a name that every page needs', async (t) => {
  const pages = {
    '/': ['Owls', 'Owls are birds of the night. These birds hunt by ear, and few birds fly so quietly.'],
  };
  t.deepEqual((await crawlSite(t, pages, { topic: 'Science > biology > birds' })).kept, ['/']);
});

test('Russian terms match in every case, and in percent-encoded URLs', async (t) => {
  // biome-ignore format: a page a line
  const pages = {
    '/': ['Справка', 'Разделы справки на любой случай.', ['/а', 'Далее'], ['/б', 'Далее'], ['/электронные-таблицы', 'Далее']],
    '/а': ['Погода', 'Завтра ожидается дождь, а к вечеру похолодает и поднимется ветер.'],
    '/б': ['Обед', 'Суп варят около часа, а в электронной таблице калорий ему отведена одна строка. '.concat('Хлеб режут заранее, зелень моют и сушат, сметану подают отдельно. '.repeat(12))],
    '/электронные-таблицы': ['Работа с электронными таблицами', 'В электронной таблице числа стоят в ячейках. Электронную таблицу легко пересчитать.'],
  };
  const { order, kept } = await crawlSite(t, pages, { topic: 'программа > электронная таблица' });
  t.is(order[1], '/электронные-таблицы');
  t.deepEqual(kept, ['/электронные-таблицы']);
});

test('Chinese terms match inside sentences', async (t) => {
  // biome-ignore format: a page a line
  const pages = {
    '/': ['首页', '欢迎来到本站，请选择一个栏目。', '/1', '/2'],
    '/1': ['怎样泡绿茶', '先把水烧开，稍凉以后再倒入杯中，三分钟即可饮用。'],
    '/2': ['关系数据库入门', '数据库用表格保存记录。查询数据库之前，先要连接数据库服务器。'],
  };
  const { order, kept } = await crawlSite(t, pages, { topic: '计算机 > 数据库' });
  t.is(order[1], '/2');
  t.deepEqual(kept, ['/2']);
});

test('a page lists its concepts, and explain gives the parts of its score', async (t) => {
  const { out, site, pages } = await crawlSite(t, PORTAL, { ontology: 'java', exhaustive: true });
  t.true(pages.find(({ url }) => url.endsWith('/lang/java')).concepts.includes('Java'));
  const { page } = await explain(out, site.url('/travel/java'));
  t.true(page.parts['other sense'] < 0);
  t.true((await explain(out, site.url('/computers'))).link.parts.path > 0);
});

const bird = (n) => `This bird is a common bird of hedges. ${prose(n, 10)} The bird sings at dawn.`;

test('the crawl tunnels through three off-topic pages, and no further', async (t) => {
  const tunnel = (name, length) =>
    Array.from({ length: length + 1 }, (_, n) => [
      `/${name}/${n}`,
      n < length ? ['Notes', prose(10 * length + n), [`/${name}/${n + 1}`, 'onward']] : ['A bird', bird(length)],
    ]);
  const pages = Object.fromEntries([...tunnel('short', 3), ...tunnel('long', 9)]);
  pages['/'] = ['Birds', bird(0), '/short/0', '/long/0'];
  const { kept, order, summary } = await crawlSite(t, pages, { topic: 'animal > bird' });
  t.deepEqual(kept, ['/', '/short/3']);
  t.is(under(order, '/long').length, 4);
  t.is(summary.stopped, 'pruned');
  t.true((await crawlSite(t, pages, { topic: 'animal > bird', exhaustive: true })).kept.includes('/long/9'));
});

test("a sibling concept's section is left alone", async (t) => {
  const ontology = saved(
    t,
    `<ontology target="java"><concept label="subject"><concept label="art"/>
      <concept label="computer"><concept label="programming"><concept label="java"/></concept></concept>
    </concept></ontology>`,
    'topic.xml',
  );
  const { order, kept } = await crawlSite(t, PORTAL, { ontology });
  t.deepEqual(under(order, '/art'), []);
  t.deepEqual(kept, ['/lang/1', '/lang/2', '/lang/java']);
});

test('the crawl stops by itself when the topic dries up', async (t) => {
  const pages = { '/': ['Birds', bird(0)] };
  for (let n = 1; n <= 600; n++) {
    pages[`/${n}`] = n <= 20 ? [`Bird ${n}`, bird(n)] : [`Note ${n}`, prose(n)];
    pages['/'].push(`/${n}`);
  }
  const { kept, order, summary } = await crawlSite(t, pages, { topic: 'animal > bird', maxPages: 0, threads: 4 });
  t.is(under(kept, '/').filter((path) => path !== '/').length, 20);
  t.is(summary.stopped, 'dried-up');
  t.true(order.length < 300);
});

/** Pages on a topic and off it, each with its own jargon. The last links are named by that jargon alone. */
function jargonSite({ topic, jargon, other, filler }) {
  const pages = { '/': ['Start', filler(0)] };
  for (let n = 1; n <= 12; n++) {
    pages[`/a${n}`] = [topic, `${topic}, ${jargon}. ${filler(n)} ${topic}, ${topic}.`];
    pages[`/b${n}`] = ['Notes', `${other}. ${filler(100 + n)}`];
    pages['/'].push(`/b${n}`, `/a${n}`);
  }
  return pages;
}

const hanzi = (n) =>
  Array.from({ length: 30 }, (_, i) => String.fromCharCode(0x4e00 + (((n * 31 + i) * 7919) % 20000))).join('');

for (const [language, words] of Object.entries({
  English: { topic: 'zorbing', jargon: 'harness', other: 'casserole', filler: (n) => prose(n, 20) },
  Chinese: { topic: '围棋', jargon: '定式', other: '菜谱', filler: hanzi },
})) {
  test(`the crawl learns a topic's ${language} vocabulary, and keeps it over a resume`, async (t) => {
    const pages = jargonSite(words);
    const { out, site } = await crawlSite(t, pages, { topic: words.topic, exhaustive: true, maxPages: 25 });
    const { learnedWords } = await status(out);
    t.true(learnedWords.includes(words.jargon));
    t.false(learnedWords.includes(words.topic) || learnedWords.includes(words.other));
    const before = await explain(out, site.url('/a1'));
    t.true(before.page.parts['learned vocabulary'] > 0);
    await collect(resume(out, { maxPages: 30 }));
    t.true(Math.abs((await explain(out, site.url('/a1'))).page.score - before.page.score) < 0.05);
  });
}

test('a section of dead links sinks', async (t) => {
  const pages = { '/': ['Birds', bird(0)] };
  for (let n = 1; n <= 30; n++) {
    pages[`/live/${n}`] = [`Bird ${n}`, bird(n)];
    pages['/'].push([`/dead/${n}`, `Bird ${n}`], `/live/${n}`);
  }
  const { order } = await crawlSite(t, pages, { topic: 'animal > bird', maxPages: 31 });
  t.true(under(order, '/dead').length < 5);
});

test('a long list of off-topic seeds does not count as a topic that has dried up', async (t) => {
  const site = await serve(t, (path) => {
    if (path === '/bird' || path === '/1') return html('A bird', bird(path.length));
    return html('Notes', prose(Number(path.slice(1))), path === '/700' ? [['/bird', 'a bird']] : []);
  });
  const seeds = Array.from({ length: 700 }, (_, n) => site.url(`/${n + 1}`));
  const { summary } = await crawled(t, seeds, { topic: 'animal > bird', maxPages: 0 });
  t.like(summary, { fetched: 701, relevant: 2 });
});
