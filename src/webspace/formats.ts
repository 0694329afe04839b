import { escapeUTF8 } from 'entities/escape';
import { hits, pageRank } from '../graph/ranks.js';
import type { GraphFormat } from './options.js';
import type { Web } from './web.js';

const CHUNK = 1 << 16;

/** Names and types that mean the same in GEXF and GraphML. */
const ATTRIBUTES = [
  ['url', 'string'],
  ['title', 'string'],
  ['score', 'double'],
  ['concepts', 'string'],
  ['pages', 'long'],
  ['relevantPages', 'long'],
  ['duplicatePages', 'long'],
  ['pageRank', 'double'],
  ['hub', 'double'],
  ['authority', 'double'],
] as const;

type Values = Record<(typeof ATTRIBUTES)[number][0] | 'label', string | number>;

/** XML has no way to write most control characters, or half of a surrogate pair. */
function xml(value: string | number): string {
  return typeof value === 'number' ? String(value) : escapeUTF8(value.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' '));
}

function* described({ level, nodes, graph }: Web): Generator<[node: number, values: Values]> {
  const ranks = pageRank(graph);
  const { hubs, authorities } = hits(graph);
  for (let node = 0; node < nodes.size; node++) {
    const title = nodes.title(node);
    const { score, relevant, duplicates, concepts } = nodes.verdict(node);
    yield [
      node,
      {
        label: (level === 'page' && title) || nodes.names[node],
        url: nodes.url(node),
        title,
        score,
        concepts: concepts.join('; '),
        pages: nodes.pages(node).length,
        relevantPages: relevant,
        duplicatePages: duplicates,
        pageRank: ranks[node],
        hub: hubs[node],
        authority: authorities[node],
      },
    ];
  }
}

/** The lines for one node's edges at a time. */
function* edgeLines({ graph }: Web, line: (from: number, to: number, edge: number) => string): Generator<string> {
  for (let node = 0; node < graph.size; node++) {
    let lines = '';
    for (let edge = graph.starts[node]; edge < graph.starts[node + 1]; edge++) {
      lines += line(node, graph.targets[edge], edge);
    }
    yield lines;
  }
}

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

const WRITERS: Record<GraphFormat, (web: Web) => Generator<string>> = {
  *nodes({ nodes }) {
    for (let node = 0; node < nodes.size; node++) yield `${node} ${nodes.url(node)}\n`;
  },

  edges: (web) => edgeLines(web, (from, to) => `${from} ${to}\n`),

  *gexf(web) {
    const { weights } = web.graph;
    yield `${DECLARATION}<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n`;
    yield '<graph defaultedgetype="directed" mode="static">\n<attributes class="node" mode="static">\n';
    for (const [name, type] of ATTRIBUTES) yield `<attribute id="${name}" title="${name}" type="${type}"/>\n`;
    yield '</attributes>\n<nodes>\n';
    for (const [node, values] of described(web)) {
      const fields = ATTRIBUTES.map(([name]) => `<attvalue for="${name}" value="${xml(values[name])}"/>`);
      yield `<node id="${node}" label="${xml(values.label)}"><attvalues>${fields.join('')}</attvalues></node>\n`;
    }
    yield '</nodes>\n<edges>\n';
    yield* edgeLines(
      web,
      (from, to, at) => `<edge id="${at}" source="${from}" target="${to}" weight="${weights[at]}"/>\n`,
    );
    yield '</edges>\n</graph>\n</gexf>\n';
  },

  *graphml(web) {
    const { weights } = web.graph;
    const keys = [['label', 'string'] as const, ...ATTRIBUTES];
    yield `${DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n`;
    for (const [name, type] of keys) yield `<key id="${name}" for="node" attr.name="${name}" attr.type="${type}"/>\n`;
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n<graph edgedefault="directed">\n';
    for (const [node, values] of described(web)) {
      const fields = keys.map(([name]) => `<data key="${name}">${xml(values[name])}</data>`);
      yield `<node id="${node}">${fields.join('')}</node>\n`;
    }
    yield* edgeLines(
      web,
      (from, to, at) => `<edge source="${from}" target="${to}"><data key="weight">${weights[at]}</data></edge>\n`,
    );
    yield '</graph>\n</graphml>\n';
  },
};

/** The export's text, in pieces. */
export function* formatted(web: Web, format: GraphFormat): Generator<string> {
  let chunk = '';
  for (const piece of WRITERS[format](web)) {
    chunk += piece;
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}
