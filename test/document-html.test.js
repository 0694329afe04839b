import test from 'ava';
import fc from 'fast-check';
import { readPage } from './support/documents.js';

const STORY =
  'The river rose through the night, and by morning the lower town stood in a metre of water. Nobody was hurt, ' +
  'but the school and the market will stay closed until the end of the month, the mayor said on Tuesday.';
const RUSSIAN =
  'Река поднималась всю ночь, и к утру нижний город оказался под водой. Никто не пострадал, но школа и рынок ' +
  'будут закрыты до конца месяца, сообщил во вторник глава города на встрече с жителями затопленных улиц.';
const CHINESE =
  '河水整夜上涨，到早晨下城区已经积水一米。没有人受伤，但是学校和市场将关闭到月底，市长在星期二的会议上对居民这样说。';
const menu = (count, prefix = '/') =>
  Array.from({ length: count }, (_, index) => `<li><a href="${prefix}m${index}">Menu ${index}</a>`).join('');
const blocksOf = ({ text, blocks }) =>
  blocks.map(({ kind, level, start, end }) => [kind, level, text.slice(start, end)]);
const hrefsOf = (markup) => readPage(markup).links.map(({ href }) => href);

test('paragraphs, lists, tables, quotes and code become blocks', (t) => {
  const page = readPage(`<title> A &amp;
    B </title><h1>Top<br>line</h1><p>One&nbsp;<b>two</b>
    three<p>soft&shy;ly<br>said<br><br>again<ul><li>a<ul><li>b</ul><li>c</ul>
    <table><tr><th>x<th>y<th>z<tr><td><p>1</p><td><td>3</table><blockquote><p>so</blockquote>
    <pre>\nif (a &lt; b)\n  <span class="comment">// go</span></pre>`);
  t.is(page.title, 'A & B');
  t.deepEqual(blocksOf(page), [
    ['heading', 1, 'Top line'],
    ['paragraph', 0, 'One two three'],
    ['paragraph', 0, 'softly\nsaid'],
    ['paragraph', 0, 'again'],
    ['item', 1, 'a'],
    ['item', 2, 'b'],
    ['item', 1, 'c'],
    ['row', 0, 'x\ty\tz'],
    ['row', 0, '1\t\t3'],
    ['quote', 0, 'so'],
    ['code', 0, 'if (a < b)\n  // go'],
  ]);
});

test('only what a reader sees is text', (t) => {
  const page = readPage(`<meta name=keywords content=no><style>no</style><script>no</script><!-- no -->
    <template><p>no<a href=/t>no</a></template><div hidden>no</div><p style="color:red; DISPLAY: none">no</p>
    <noscript>no</noscript><p>yes<span class=sr-only>no</span><svg><title>no</title></svg><select><option>no</select></p `);
  t.deepEqual([page.title, page.text, page.links], ['', 'yes', []]);
});

for (const prefix of ['/', '']) {
  for (const [language, story] of Object.entries({ English: STORY, Russian: RUSSIAN, Chinese: CHINESE.repeat(2) })) {
    test(`an article in ${language} loses its surroundings (links like "${prefix}m1")`, (t) => {
      const { text } = readPage(`<title>Flood</title><div><ul>${menu(30, prefix)}</ul></div>
        <div class="cookie-bar"><p>Cookies ${STORY}</div>
        <div class="layout sidebar-right"><div><h1>Flood</h1><p>${story}<p>${story}<div class=share>Share this</div></div>
        <div id=comments>${`<p>Comment ${STORY}`.repeat(9)}</div><aside><p>Aside ${STORY}</aside></div>
        <div>© 2020 The Paper</div>`);
      t.is(text, `Flood\n${story}\n${story}`);
    });
  }
}

test('links to other stories are cut from an article on a busy site', (t) => {
  const { text } = readPage(`<nav>${menu(30)}</nav><article><p>${STORY}<p><a href=/x>Another story entirely</a>
    <p>${STORY}<h3>More</h3><ul>${menu(3)}</ul></article>`);
  t.is(text, `${STORY}\n${STORY}`);
});

test('a page laid out by a table keeps its column of text', (t) => {
  const { text } = readPage(`<table><tr><td colspan=2><font size=5>Наш город<tr>
    <td><a href=a.htm>Главная</a><br><a href=b.htm>Новости</a><br><a href=c.htm>Гостевая книга</a>
    <td><font face=Arial><b>Паводок</b><br><br>${RUSSIAN}<br><br>${RUSSIAN}</div>
    <tr><td colspan=2>Пишите нам</table>`);
  t.is(text, `Паводок\n${RUSSIAN}\n${RUSSIAN}`);
});

test('tiny pages, hubs and pages inside one form keep their text', (t) => {
  const chrome = `<nav>${menu(30)}</nav><footer><p>${STORY}</footer>`;
  t.is(readPage(`<h1>Birds</h1><p>They fly.<ul>${menu(2)}</ul>${chrome}`).text, 'Birds\nThey fly.\nMenu 0\nMenu 1');
  t.is(readPage(`<h1>Birds</h1><p>${STORY}<ul>${menu(40)}</ul>`).blocks.length, 42);
  t.is(readPage(`<ul>${menu(2)}</ul>`).text, 'Menu 0\nMenu 1');
  t.is(readPage(`<nav>${menu(2)}</nav>`).text, 'Menu 0\nMenu 1');
  t.is(readPage(`<form method=post><ul class=menu>${menu(5)}</ul><div>${STORY}</div></form>`).text, STORY);
});

test('a manual keeps sections and remarks whose names sound like furniture', (t) => {
  const { text } = readPage(`<main><h1>Syntax</h1><p>${STORY}<section id=comments><h2>Comments<a class=headerlink
    href=#comments>¶</a></h2><p>They start with a hash.</section><aside class=footnote>See <a href=b.html>B</a>.</aside>`);
  t.is(text, `Syntax\n${STORY}\nComments\nThey start with a hash.\nSee B.`);
});

test('links are distinct, counted, named and placed', (t) => {
  const { links, text } = readPage(`<nav><a href="/a#top">Menu</a><a href=/logo><img alt=Home></a></nav>
    <p>See <a href=" /a " rel=nofollow>the <b>first</b></a> and <A HREF="/b?x=1&amp;y=2&copy=3" hreflang=ru>второй
    <a href=/c title=Third></a>`);
  t.deepEqual(links, [
    { href: '/a', anchor: 'the first', count: 2, at: 4 },
    { href: '/logo', anchor: 'Home', count: 1, at: -1 },
    { href: '/b?x=1&y=2&copy=3', anchor: 'второй', count: 1, at: text.indexOf('второй'), hreflang: 'ru' },
    { href: '/c', anchor: 'Third', count: 1, at: text.length },
  ]);
});

test('frames, image maps, translations and routes are links', (t) => {
  t.deepEqual(
    hrefsOf(`<link rel=stylesheet href=s.css><link rel=alternate hreflang=ru href=ru><link rel=next href=2>
      <frame src=f><iframe src=i></iframe><map><area href=m></map><a href="#/route"></a><a href="#top"></a>
      <a href="JavaScript:go()"></a><a href="mailto:a@b"></a><a href="http://["></a><a href="d\\e"></a>`),
    ['ru', '2', 'f', 'i', 'm', '#/route', 'http://[', 'd\\e'],
  );
});

test('the head gives base, canonical form, feeds and robots rules', (t) => {
  t.like(
    readPage(`<base href=/b/><base href=/c/><link rel=Canonical href=/p><link rel=alternate type=application/rss+xml href=/f>
      <META NAME=ROBOTS CONTENT=NOINDEX><meta name=ontocrawl content=none><meta name=description content="follow us">`),
    {
      base: '/b/',
      canonical: '/p',
      feeds: ['/f'],
      robots: [
        ['robots', 'NOINDEX'],
        ['ontocrawl', 'none'],
      ],
    },
  );
});

test('a refresh redirects a stub, but not an article', (t) => {
  for (const content of ['0;url=/new', "0; URL='/new'", '3, /new']) {
    t.is(readPage(`<meta http-equiv=Refresh content="${content}">We have moved.`).redirect, '/new');
  }
  const refresh = '<meta http-equiv=refresh content="0;url=/new">';
  t.is(readPage(`<noscript>${refresh}</noscript><p>${STORY}`).redirect, undefined);
  t.is(readPage('<meta http-equiv=refresh content=60>Scores').redirect, undefined);
  t.deepEqual(hrefsOf(`${refresh}<p>${STORY}<p>${STORY}`), ['/new']);
});

test('only GET search forms are reported', (t) => {
  const { forms } = readPage(`<form action=/post method=POST><input name=q></form>
    <form action=/in><input name=who><input type=password name=p></form><form action=/news><input name=email></form>
    <table><form action=/find><tr><td><input type=search name=q><input type=hidden name=in value=all>
    <input type=checkbox name=old><select name=by><option value=date><option value=rank selected></select></table></form>`);
  t.deepEqual(forms, [
    {
      action: '/find',
      name: 'q',
      fields: [
        ['in', 'all'],
        ['by', 'rank'],
      ],
    },
  ]);
});

test('shells are told from articles', (t) => {
  const script = '<script src=app.js></script>';
  const around = (main) =>
    `<header><h1>Site</h1><nav>${menu(9)}</nav></header>${main}<footer>${STORY}</footer>${script}`;
  for (const [markup, verdict] of [
    [`<div id=root></div>${script}`, 'surely'],
    [`<app-root></app-root><noscript>${STORY}</noscript>${script}`, 'surely'],
    ['<script>location.href = "/next"</script>', 'surely'],
    [around('<main></main>'), 'surely'],
    [around('<div>Loading…</div>'), 'surely'],
    [around('<div>Загрузка...</div>'), 'surely'],
    [around(`<p>${STORY}</p><ul id=rows></ul><script>fetch('/rows')</script>`), 'maybe'],
    [around(`<main><p>${STORY}</main>`), undefined],
    [around('<main><h2>Stack</h2>No usage of Stack</main>'), undefined],
    ['<div id=root></div><script type=application/ld+json>{}</script>', undefined],
    ['<p>Loading…', undefined],
  ]) {
    t.is(readPage(markup).scripted, verdict, markup);
  }
});

test('long runs of unclosed, stray and nested tags lose no text', (t) => {
  const runs = [
    '<div>',
    '<b>',
    '<table><tr><td>',
    '<ul><li>',
    '</p></span>',
    '<a href=x>',
    '<div><h2>a</h2>',
    '<i><div></i>',
    '&',
  ];
  for (const run of runs) t.true(readPage(`${run.repeat(100_000)}</a><p>${STORY}`).text.endsWith(STORY), run);
});

test('any markup gives well-formed blocks and links', (t) => {
  const tag = fc.constantFrom(
    ...'a p div td tr table li ul pre h1 br nav main svg form select script title template span'.split(' '),
  );
  const attribute = fc.constantFrom('', ' href=x', ' href="y#z"', ' hidden', ' class=menu', ' id=app', '/', ' a="');
  const piece = fc.oneof(
    fc.tuple(tag, attribute).map(([name, rest]) => `<${name}${rest}>`),
    tag.map((name) => `</${name}>`),
    fc.constantFrom(STORY, CHINESE, ' ', '\n', '&amp;', '&#0;', '<', '<!--', '-->', '</a '),
    fc.string(),
  );
  const markup = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
  const isWellFormed = (body) => {
    const page = readPage(body);
    const texts = blocksOf(page).map(([, , text]) => text);
    return (
      texts.join('\n') === page.text &&
      !texts.includes('') &&
      page.links.every(({ at, count }) => at >= -1 && at <= page.text.length && count > 0) &&
      new Set(page.links.map(({ href }) => href)).size === page.links.length
    );
  };
  t.notThrows(() =>
    fc.assert(fc.property(fc.oneof(markup, fc.uint8Array({ size: 'medium' })), isWellFormed), {
      seed: 4,
      numRuns: 2000,
    }),
  );
});
