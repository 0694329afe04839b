// Main-text quality and speed, beside Readability.js, on scrapinghub/article-extraction-benchmark.
// Usage: node scripts/bench/main-text.js FOLDER   (which holds ground-truth.json and html/)
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { readHtml } from '../../dist/document/html.js';
import { loadArticles, scoreTexts } from '../../test/support/articles.js';

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node scripts/bench/main-text.js FOLDER');
  process.exit(2);
}

const articles = loadArticles(folder);
const extractors = {
  ontocrawl: (source) => readHtml(source).text,
  'Readability.js': ({ body }) => new Readability(parseHTML(body.toString()).document).parse()?.textContent ?? '',
};

function timePass(extract) {
  const before = process.cpuUsage();
  const texts = articles.map(({ source }) => extract(source));
  const { user, system } = process.cpuUsage(before);
  return { texts, ms: (user + system) / 1000 / articles.length };
}

const rows = {};
for (const [name, extract] of Object.entries(extractors)) {
  // The first pass also pays for compiling the code, which a crawl does once.
  const [first, , third] = [1, 2, 3].map(() => timePass(extract));
  const figures = { ...scoreTexts(articles, first.texts), 'first pass': first.ms, 'third pass': third.ms };
  rows[name] = Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toFixed(3))]));
}
console.log(`${articles.length} pages; passes are in CPU milliseconds a page`);
console.table(rows);
