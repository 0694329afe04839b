// Fetches per on-topic page until 80% of a topic is found, judged from the server's log by labels the crawler never sees.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rows } from './encyclopedia.js';
import { crawl, geometricMean, here, mean, ontocrawl, remove, scratch, table } from './measure.js';
import { CATEGORIES, ENCYCLOPEDIA, filesUnder, PORT, takeLog, WWW } from './sites.js';

const RECALL = 0.8;
const FIGURES = ['Cost', 'F1', 'Cost, bare path', 'F1, bare path'];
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
  const hits = () => order.flatMap((key, at) => (wanted.has(key) && order.indexOf(key) === at ? at + 1 : []));
  const f1 = (2 * kept.filter((key) => wanted.has(key)).length) / (kept.length + hits().length || 1);
  for (const times of [4, 8, 20]) {
    if (hits().length >= needed) break;
    await ontocrawl(['resume', out, '--max-pages', Math.min(most, times * size)]);
    order.push(...fetched());
  }
  remove(out);
  return { f1, cost: Math.min(most, hits()[needed - 1] ?? most) / (RECALL * size) };
}

/** A topic as an ontology and as a bare path. */
const asGiven = (file, { paths }) => [
  ['--ontology', file],
  ['--topic', paths[0].join(' > ')],
];

/** The same, without what lies above or beside the topic. */
function withoutPath(_, { paths, terms }) {
  const file = join(scratch(), 'topic.txt');
  const lines = (wanted, indent) =>
    terms
      .filter(({ role }) => role === wanted)
      .map((concept) => indent + [...concept.terms, ...concept.not.map((word) => `not ${word}`)].join(', '));
  writeFileSync(file, [...lines('topic', ''), ...lines('below', '  ')].join('\n'));
  return [
    ['--ontology', file],
    ['--topic', paths[0].at(-1)],
  ];
}

/** Gives the means of the four `FIGURES` over a set of topics. */
async function measureSet(set, hasEncyclopedia, flagsOf, row) {
  const labelled = labelledPages(hasEncyclopedia);
  const topics = JSON.parse(readFileSync(here(`topics/${set}/topics.json`), 'utf8'));
  const results = [];
  for (const topic of topics.filter(({ seed }) => hasEncyclopedia || !seed.includes(ENCYCLOPEDIA))) {
    const wanted = wantedBy(topic, labelled);
    const file = here(`topics/${set}/${topic.name}.xml`);
    const [rich, bare] = flagsOf(file, JSON.parse((await ontocrawl(['ontology', file, '--json'])).stdout));
    const runs = [await measure(topic, wanted, rich), await measure(topic, wanted, bare)];
    results.push(runs.flatMap(({ cost, f1 }) => [cost, f1]));
    row?.(topic.name, topic.pages, ...results.at(-1));
  }
  return [geometricMean, mean, geometricMean, mean].map((average, at) => average(results.map((result) => result[at])));
}

export async function harvest({ hasEncyclopedia }) {
  for (const set of ['tuned', 'held-out']) {
    const row = table(`Harvest: ${set} topics`, 'Topic', 'Pages', ...FIGURES);
    row('**mean**', '', ...(await measureSet(set, hasEncyclopedia, asGiven, row)));
  }
}

export async function ablation({ hasEncyclopedia }) {
  const row = table('What each part contributes', 'Without', ...FIGURES);
  row('the knowledge path and siblings', ...(await measureSet('tuned', hasEncyclopedia, withoutPath)));
  const { NODE_OPTIONS = '' } = process.env;
  for (const part of ['learning', 'WordNet', 'linking pages']) {
    Object.assign(process.env, { WITHOUT: part, NODE_OPTIONS: `--import=${new URL('without.js', import.meta.url)}` });
    row(part, ...(await measureSet('tuned', hasEncyclopedia, asGiven)));
  }
  Object.assign(process.env, { NODE_OPTIONS });
}
