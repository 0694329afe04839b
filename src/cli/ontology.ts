import { type OntologyDescription, type OntologyOptions, ontology } from '../index.js';
import { counted, number, print, printJson, quoted, warn, write } from './print.js';

type Rows = OntologyDescription['tree'];

const MOST_ROWS = 50;
/** Users want to see the whole of what they typed. */
const MOST_OWN_ROWS = 120;
const MOST_PATHS = 10;
const MOST_STEPS = 16;
const MOST_FOUND = 30;
const MOST_WORDS = 50;
const ROLES = { topic: 'The topic', below: 'Below it', path: 'On its paths', sibling: 'Beside its paths' };

function drawPath(labels: string[]): string {
  const half = MOST_STEPS / 2;
  return (labels.length > MOST_STEPS ? [...labels.slice(0, half), '…', ...labels.slice(-half)] : labels).join(' → ');
}

/** The rows that fit: first the knowledge paths, then what the topic covers, then the rest, each from the top down. */
function chooseRows({ tree, terms, format }: OntologyDescription): Rows {
  const roles = new Map(terms.map(({ id, role }) => [id, role]));
  const tiers = { topic: 0, path: 0, below: 1, sibling: 2 };
  const above: number[] = [];
  const ranked = tree.map(({ id, depth }, at) => {
    // No row goes before the one that it hangs from.
    above[depth] = Math.max(tiers[roles.get(id) ?? 'sibling'], above[depth - 1] ?? 0);
    return { at, depth, tier: above[depth] };
  });
  const most = format === 'ontocrawl' || format === 'outline' ? MOST_OWN_ROWS : MOST_ROWS;
  const hasRoom = tree.length <= most || terms.length === 0;
  const chosen = ranked
    .filter(({ tier }) => hasRoom || tier < tiers.sibling)
    .sort((a, b) => a.tier - b.tier || a.depth - b.depth);
  return chosen
    .slice(0, most)
    .sort((a, b) => a.at - b.at)
    .map(({ at }) => tree[at]);
}

function drawTree(description: OntologyDescription): string[] {
  const { tree, topics } = description;
  const ids = new Set(topics.map(({ id }) => id));
  const rows = chooseRows(description);
  // From the bottom up, it is known at each depth whether a sibling follows.
  const follows: boolean[] = [];
  const lines = rows.toReversed().map(({ id, label, depth, relation, repeat }) => {
    const rails = Array.from({ length: Math.max(depth - 1, 0) }, (_, at) => (follows[at + 1] ? '│  ' : '   ')).join('');
    const branch = depth === 0 ? '' : follows[depth] ? '├─ ' : '└─ ';
    follows.length = depth;
    follows[depth] = true;
    const notes = [relation !== 'is-a' && relation, repeat && 'also elsewhere'].filter(Boolean).join(', ');
    return `${rails}${branch}${label}${notes && ` (${notes})`}${ids.has(id) ? '  ← topic' : ''}`;
  });
  const hidden = tree.length - rows.length;
  return [...lines.reverse(), ...(hidden > 0 ? [`and ${number(hidden)} more (--json lists them)`] : [])];
}

function wordList(heading: string, all: string[]): string[] {
  const words = [...new Set(all)];
  const more = words.length > MOST_WORDS ? ` and ${number(words.length - MOST_WORDS)} more` : '';
  return words.length > 0 ? [`  ${heading}: ${words.slice(0, MOST_WORDS).join(', ')}${more}`] : [];
}

function drawTopic({ paths, morePaths, terms }: OntologyDescription): string[] {
  const hidden = paths.length - MOST_PATHS;
  return [
    '',
    'Knowledge paths',
    ...paths.slice(0, MOST_PATHS).map((path) => `  ${drawPath(path)}`),
    ...(hidden > 0 ? [`  and ${morePaths ? 'over ' : ''}${number(hidden)} more`] : []),
    '',
    'Terms',
    ...Object.entries(ROLES).flatMap(([role, heading]) =>
      wordList(
        heading,
        terms.flatMap((concept) => (concept.role === role ? concept.terms : [])),
      ),
    ),
    ...wordList(
      'Another sense',
      terms.flatMap(({ not }) => not),
    ),
    ...wordList(
      'Left out as abstract or everyday',
      terms.flatMap(({ leftOut }) => leftOut),
    ),
  ];
}

function drawFound(found: NonNullable<OntologyDescription['found']>, words: string): string[] {
  return [
    found.length > 0 ? `${counted(found.length, 'concept')} with "${words}":` : `No concept has "${words}" in a name.`,
    ...found
      .slice(0, MOST_FOUND)
      .flatMap(({ id, label, name, path }) => [
        `  ${label}${name === label ? '' : ` (${name})`}${id === label ? '' : `  [${id}]`}`,
        `      ${drawPath(path)}`,
      ]),
    ...(found.length > MOST_FOUND ? [`  and ${number(found.length - MOST_FOUND)} more (--json lists them)`] : []),
  ];
}

export async function run(
  file: string | undefined,
  { json, ...options }: OntologyOptions & { json?: boolean },
): Promise<void> {
  const result = await ontology(file, { ...options, onWarning: warn });
  if (json) return printJson(result);
  if (options.out !== undefined) {
    return print([`Wrote ${options.out}. Edit it, then check it with: ontocrawl ontology ${quoted(options.out)}`]);
  }
  if (result.xml) return void (await write(result.xml));
  if (result.found) return print(drawFound(result.found, options.find ?? ''));
  const links = Object.entries(result.relations).flatMap(([relation, count]) =>
    count > 0 ? `${number(count)} ${relation}` : [],
  );
  const facts = [
    counted(result.concepts, 'concept'),
    links.length > 0 && `links: ${links.join(', ')}`,
    result.languages.length > 0 && `languages: ${result.languages.join(', ')}`,
  ];
  print([
    `${result.name}: ${facts.filter(Boolean).join('; ')}`,
    '',
    ...drawTree(result),
    ...(result.topics.length > 0
      ? drawTopic(result)
      : [
          '',
          `No topic is chosen. ${result.format === 'outline' ? 'Put * after its name in the file' : 'Look for one with --find WORD'}, or name it with --topic CONCEPT.`,
        ]),
  ]);
}
