// Fetches per on-topic page until 80% of a topic is found, judged from the server's log by labels the crawler never sees.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rows } from './encyclopedia.js';
import { crawl, geometricMean, here, mean, ontocrawl, remove, table } from './measure.js';
import { CATEGORIES, ENCYCLOPEDIA, filesUnder, PORT, takeLog, WWW } from './sites.js';

const RECALL = 0.8;
const FLAGS = '--threads 5 --per-host 5 --delay 0 --allow-private --render never --exhaustive'.split(' ');

const keyOf = (url) => new URL(url).hostname + decodeURIComponent(new URL(url).pathname);
const fetched = () =>
  takeLog()
    .map(keyOf)
    .filter((key) => !key.endsWith('/robots.txt'));

/** An article's labels are its subjects, and a manual page's label is its address and path. */
function labelledPages(hasEncyclopedia) {
  const subjects = hasEncyclopedia ? rows(CATEGORIES) : [];
  const manuals = filesUnder(WWW).filter((file) => file.endsWith('.html') && !file.startsWith(ENCYCLOPEDIA));
  return [
    ...subjects.map(([name, subject]) => [`${ENCYCLOPEDIA}/wiki/${decodeURIComponent(name)}`, subject]),
    ...manuals.map((file) => [file, file]),
  ];
}

function isRussian(key) {
  const text = readFileSync(join(WWW, key), 'utf8').replace(/<(script|style|title).*?<\/\1>|<[^>]*>/gs, ' ');
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.filter((word) => /[а-я]/i.test(word)).length > 0.3 * words.length;
}

function wantedBy({ labels, lang }, labelled) {
  const pattern = new RegExp(
    `^(${labels.map((glob) => glob.replaceAll('.', '\\.').replaceAll('*', '.*')).join('|')})$`,
  );
  const keys = labelled.filter(([, label]) => pattern.test(label)).map(([key]) => key);
  return new Set(lang === 'ru' ? keys.filter(isRussian) : keys);
}

async function measure({ pages: size, seed, lang }, wanted, flags) {
  const [needed, most] = [Math.ceil(RECALL * size), Math.min(6000, 20 * size)];
  takeLog();
  const own = ['--max-pages', 2 * size, ...(lang ? ['--lang', lang] : [])];
  const { out } = await crawl(seed.replace('PORT', PORT), [...FLAGS, ...flags, ...own]);
  const order = fetched();
  const lines = (await ontocrawl(['export', out, '--format', 'jsonl'])).stdout.split('\n').filter(Boolean);
  const kept = lines.map((line) => keyOf(JSON.parse(line).url));
  const hits = () => order.flatMap((key, at) => (wanted.has(key) ? at + 1 : []));
  const f1 = (2 * kept.filter((key) => wanted.has(key)).length) / (kept.length + hits().length || 1);
  for (const times of [4, 8, 20]) {
    if (hits().length >= needed) break;
    await ontocrawl(['resume', out, '--max-pages', Math.min(most, times * size)]);
    order.push(...fetched());
  }
  remove(out);
  return { f1, cost: Math.min(most, hits()[needed - 1] ?? most) / (RECALL * size) };
}

export async function harvest({ hasEncyclopedia }) {
  const labelled = labelledPages(hasEncyclopedia);
  for (const set of readdirSync(here('topics')).sort().reverse()) {
    const topics = JSON.parse(readFileSync(here(`topics/${set}/topics.json`), 'utf8'));
    const row = table(`Harvest: ${set} topics`, 'Topic', 'Pages', 'Cost', 'F1', 'Cost, bare path', 'F1, bare path');
    const results = [];
    for (const topic of topics.filter(({ seed }) => hasEncyclopedia || !seed.includes(ENCYCLOPEDIA))) {
      const wanted = wantedBy(topic, labelled);
      const file = here(`topics/${set}/${topic.name}.xml`);
      const [path] = JSON.parse((await ontocrawl(['ontology', file, '--json'])).stdout).paths;
      const rich = await measure(topic, wanted, ['--ontology', file]);
      const bare = await measure(topic, wanted, ['--topic', path.join(' > ')]);
      results.push([rich.cost, rich.f1, bare.cost, bare.f1]);
      row(topic.name, topic.pages, ...results.at(-1));
    }
    const averages = [geometricMean, mean, geometricMean, mean];
    row('**mean**', '', ...averages.map((average, at) => average(results.map((result) => result[at]))));
  }
}
