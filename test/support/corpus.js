import { writeFileSync } from 'node:fs';
import { scratch } from './command.js';
import { crawled } from './crawl.js';
import { html, serve } from './site.js';

const ONTOLOGY = `<ontology name="nature" lang="en" target="bird">
  <concept id="animal" label="animal">
    <concept id="bird" label="bird"><term lang="ru">птица</term>
      <concept id="raptor" label="bird of prey"><term lang="ru">хищная птица</term>
        <concept id="eagle" label="eagle"><term lang="ru">орёл</term></concept>
      </concept>
      <concept id="penguin" label="penguin"><term lang="ru">пингвин</term></concept>
    </concept>
  </concept>
</ontology>`;

/** Serves pages by path and crawls them all, in the order given. */
export async function corpusOf(t, pages, options = {}) {
  const site = await serve(t, pages);
  const seeds = Object.keys(pages).map(site.url);
  return { site, ...(await crawled(t, seeds, { threads: 1, exhaustive: true, ...options })) };
}

/** A crawl for birds: an eagle in English and in Russian, a penguin, its duplicate, a noindex page and a stray one. */
export function birds(t) {
  const ontology = scratch(t, 'nature.xml');
  writeFileSync(ontology, ONTOLOGY);
  const about = (name, more) =>
    html(name, [`The ${name} is a bird. Every ${name} lays eggs, and the ${name} feeds its young with care.`, more]);
  const penguin = about('penguin', 'The penguin swims in the cold sea and hunts for fish under the ice.');
  const pages = {
    '/eagle': about('eagle', 'The eagle soars over the mountains and hunts for hares in the valleys.'),
    '/orel': html(
      'Орёл',
      'Орёл — это большая птица. Орёл вьёт гнёзда высоко в горах, и каждый орёл выкармливает птенцов.',
    ),
    '/penguin': penguin,
    '/copy': penguin,
    '/secret': `<meta name="robots" content="noindex">${about('eagle', 'This eagle hunts in secret.')}`,
    '/taxes': html(
      'Taxes',
      'The inspector hunts for errors in the returns that companies file at the end of the year.',
    ),
  };
  return corpusOf(t, pages, { ontology });
}
