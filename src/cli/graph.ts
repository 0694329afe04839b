import { badInput } from '../errors.js';
import {
  type Degrees,
  exportGraph,
  type GraphFigures,
  type GraphOptions,
  graph,
  graphNode,
  type Ranked,
  type SpaceFigures,
} from '../index.js';
import { counted, number, print, printJson, section, table, warn, write } from './print.js';
import { SHAPE_NAMES, shapeCells } from './shape.js';

const LISTED = 10;

type Flags = GraphOptions & { json?: boolean; node?: number };

export async function run(folder: string, { json, node, ...options }: Flags): Promise<void> {
  const { level, format } = options;
  const out = options.out === '-' ? undefined : options.out;
  if (node !== undefined) {
    if (format || out) throw badInput('--node looks one URL up, so it cannot go with --format or --out');
    const url = await graphNode(folder, node, { level });
    return json ? printJson({ key: Number(node), url }) : print([url]);
  }
  if (!out && (format || options.out)) {
    if (json) throw badInput('--format and --json would both write to standard output: add --out FILE for the export');
    for await (const chunk of exportGraph(folder, { level, format, onWarning: warn })) if (!(await write(chunk))) break;
    return;
  }
  const figures = await graph(folder, { top: json ? undefined : LISTED, ...options });
  if (json) {
    figures.warnings.forEach(warn);
    return printJson(figures);
  }
  print([...lines(figures), ...figures.warnings.map((note) => `\nNote: ${note}.`), out && `\nExported to ${out}.`]);
}

/** `graph` has cut the lists already. */
function list(heading: string, rows: (string | number)[][]): string[] {
  return section(heading, rows, rows.length);
}

function lines(figures: GraphFigures & Partial<SpaceFigures>): string[] {
  const { level, nodes, edges, degrees } = figures;
  if (nodes === 0) return ['The graph is empty: the crawl has fetched no page.'];
  const space = figures.shape && (figures as SpaceFigures);
  const ranking = (heading: string, ranked: Ranked[]): string[] =>
    list(
      heading,
      ranked.flatMap(({ node, score }) => (score >= 5e-9 ? [[score.toFixed(score < 1e-4 ? 8 : 5), node]] : [])),
    );
  const rough = figures.hitsSettled ? '' : ' (approximate: the scores had not settled)';
  return [
    `${counted(nodes, level)}, ${counted(edges, 'edge')}${space ? `, ${counted(space.links, 'hyperlink')}` : ''}.`,
    '',
    ...table([
      [
        'Largest strong component',
        figures.largestStrongComponent,
        some(space?.members.largestStrongComponent, figures.largestStrongComponent),
      ],
      ['Dangling', figures.dangling, some(space?.members.dangling, figures.dangling)],
      ...(space ? cliqueRows(space) : []),
    ]),
    ...(space ? spaceLines(space, figures) : []),
    ...ranking('PageRank', figures.pageRank),
    ...ranking(`Hubs${rough}`, figures.hubs),
    ...ranking(`Authorities${rough}`, figures.authorities),
    ...list('Nodes by degree', degreeRows([degrees.in, degrees.out, degrees.total])),
  ];
}

function some(names: string[] = [], all: number): string {
  const shown = names.slice(0, 5);
  return shown.join(', ') + (shown.length > 0 && all > shown.length ? ', …' : '');
}

function cliqueRows({ maxClique, cliques, members }: SpaceFigures): (string | number)[][] {
  return [
    ['Largest clique', maxClique, maxClique > 1 ? some(members.maxClique, maxClique) : ''],
    ['Maximal cliques of 3 or more', cliques, ''],
  ];
}

function spaceLines(space: SpaceFigures, { level, nodes, edges }: GraphFigures): string[] {
  const { sites, arcs } = space;
  const part = (shown: number, all: number): string =>
    shown < all ? ` (${number(shown)} of ${number(all)}; --top 0 lists all)` : '';
  const limit = `The clique search stopped at its limit of ${number(space.cliqueStepLimit)} steps`;
  return [
    ...(space.cliquesExact ? [] : [`${limit}, so each clique figure is a lower bound.`]),
    ...list(
      `Shape, with ${space.head} as the head`,
      shapeCells(space.shape).map((cell, at) => [SHAPE_NAMES[at], cell]),
    ),
    ...list(`${level === 'site' ? 'Sites' : 'Domains'} by PageRank${part(sites.length, nodes)}`, [
      ['key', level, 'pages', 'in', 'out', 'name'],
      ...sites.map((site) => [site.key, site.node, site.pages, site.in, site.out, site.name.slice(0, 80)]),
    ]),
    ...list(
      `Arcs by hyperlinks${part(arcs.length, edges)}`,
      arcs.map(({ from, to, links }) => [links, `${from} → ${to}`]),
    ),
  ];
}

/** Degrees are binned by powers of two. */
function degreeRows(columns: Degrees[]): (string | number)[][] {
  const highest = Math.max(...columns.map(({ distribution }) => distribution[distribution.length - 1][0]));
  const rows: (string | number)[][] = [['degree', 'in', 'out', 'total']];
  for (let [low, high] = [0, 0]; low <= highest; [low, high] = [high + 1, 2 * high + 1]) {
    const counts = columns.map(({ distribution }) =>
      distribution.reduce((sum, [degree, count]) => (degree >= low && degree <= high ? sum + count : sum), 0),
    );
    rows.push([low === high ? low : `${number(low)}–${number(high)}`, ...counts]);
  }
  if (columns.every(({ exponent }) => exponent === null)) return rows;
  return [
    ...rows,
    ['power-law exponent', ...columns.map(({ exponent }) => exponent?.toFixed(2) ?? '')],
    ['fitted from degree', ...columns.map(({ from }) => from ?? '')],
  ];
}
