import { counted, number } from '../../text/figures.js';
import type { Sketch } from '../../webspace/sketch.js';
import { layOutGraph, type Spot } from '../draw/force.js';
import { logScale, Plot } from '../draw/plot.js';
import { canvas, type Shape, shape, tenths } from '../draw/shape.js';
import { type Content, el, fitted, heading, linkAttributes, svgOf, tamed } from './dom.js';

/** Square pixels of picture for each node, and nodes for each label. */
const NODE_ROOM = 2200;
const NODES_A_LABEL = 7;
const ALWAYS_NAMED = 5;
const SHADES = 5;

export function graphCard(sketch: Sketch, judged: boolean, width: number): Content {
  const height = Math.round(Math.min(540, width * 1.15, 120 + 110 * Math.sqrt(sketch.nodes.length)));
  const nodes = sketch.nodes.slice(0, Math.max(20, (width * height) / NODE_ROOM));
  const edges = sketch.edges.filter(([from, to]) => from < nodes.length && to < nodes.length);
  const radii = nodes.map(({ pageRank }) =>
    tenths(3 + (width < 500 ? 10 : 14) * Math.sqrt(pageRank / nodes[0].pageRank)),
  );
  const spots = layOutGraph(radii, edges, width, height);
  const lines = (some: Sketch['edges']): string =>
    some
      .map(([from, to]) => `M${[from, to].map((end) => `${tenths(spots[end].x)} ${tenths(spots[end].y)}`).join('L')}`)
      .join('');
  const whole = `${counted(sketch.totalNodes, sketch.level)} and ${counted(sketch.totalEdges, 'link')}`;
  const cut = nodes.length < sketch.totalNodes ? `The ${nodes.length} with the highest PageRank, of ` : '';
  const note = `${cut}${whole}. Size shows PageRank.`;
  const picture = svgOf(
    canvas(width, height, { class: 'web', role: 'group', 'aria-label': note }, [
      shape('path', {
        class: 'ties',
        d: lines(edges),
        'stroke-opacity': Math.min(0.6, 9 / Math.sqrt(edges.length + 1)),
      }),
    ]),
  );
  const own = picture.appendChild(svgOf(shape('path', { class: 'own' })));
  for (const [at, { label, url, relevance, pageRank }] of nodes.entries()) {
    const shade = judged ? Math.min(SHADES - 1, Math.floor(relevance * SHADES)) : SHADES - 1;
    const about = [
      url ? tamed(label) : 'A page marked noindex',
      `PageRank ${pageRank.toPrecision(3)}`,
      judged && `Relevance ${relevance.toFixed(2)}`,
    ];
    const node = svgOf(
      shape(
        'a',
        { ...linkAttributes(url), tabindex: -1 },
        shape('title', {}, about.filter(Boolean).join('\n')),
        shape('circle', { class: `shade-${shade}`, cx: tenths(spots[at].x), cy: tenths(spots[at].y), r: radii[at] }),
      ),
    );
    node.addEventListener('pointerenter', () =>
      own.setAttribute('d', lines(edges.filter((edge) => edge.includes(at)))),
    );
    node.addEventListener('pointerleave', () => own.removeAttribute('d'));
    picture.append(node);
  }
  picture.append(...labelsOf(nodes, spots, radii, width).map(svgOf));
  const shades = Array.from({ length: SHADES }, (_, shade) =>
    shape('circle', { class: `shade-${shade}`, cx: 7 + 14 * shade, cy: 7, r: 6 }),
  );
  const scale = svgOf(canvas(14 * SHADES, 14, { class: 'web', 'aria-hidden': 'true' }, shades));
  return [
    heading('Link graph', note),
    judged && el('ul', 'legend', el('li', '', 'off topic', scale, 'on topic')),
    picture,
  ];
}

/** Names the best nodes, each on the side where the name hides no other. Only the very best may hide nodes. */
function labelsOf(nodes: Sketch['nodes'], spots: Spot[], radii: number[], room: number): Shape[] {
  const placed: (Spot & { text: string; width: number })[] = [];
  for (const [at, { label }] of nodes.entries()) {
    if (placed.length >= Math.max(10, nodes.length / NODES_A_LABEL)) break;
    const { text, width } = fitted(label, 130, '11px');
    const [across, down] = [radii[at] + width / 2 + 4, radii[at] + 8];
    const covers = (middle: Spot, { x, y }: Spot, halfWidth: number, halfHeight: number): boolean =>
      Math.abs(middle.x - x) < width / 2 + halfWidth && Math.abs(middle.y - y) < 6 + halfHeight;
    const free = [
      [0, down],
      [0, -down],
      [across, 0],
      [-across, 0],
    ]
      .map(([x, y]) => ({ x: spots[at].x + x, y: spots[at].y + y }))
      .filter(({ x }) => x > width / 2 && x < room - width / 2)
      .filter((side) => !placed.some((other) => covers(side, other, other.width / 2 + 8, 10)));
    const clear = free.find((side) => !spots.some((spot, other) => covers(side, spot, radii[other], radii[other])));
    const chosen = clear ?? (at < ALWAYS_NAMED ? free.at(0) : undefined);
    if (chosen) placed.push({ ...chosen, text, width });
  }
  return placed.map(({ text, x, y }) => shape('text', { x: tenths(x), y: tenths(y + 4) }, text));
}

export function degreeCard({ degrees, exponent, level }: Sketch, width: number, height: number): Content {
  const directions = (['total', 'in', 'out'] as const).map((name) => ({
    name,
    points: degrees[name].filter(([degree, count]) => degree > 0 && count > 0),
  }));
  const all = directions.flatMap(({ points }) => points);
  const highest = all.reduce((most, [degree]) => Math.max(most, degree), 1);
  const plot = new Plot(
    [width, height],
    { title: 'Degree', ...logScale(highest) },
    { title: `Number of ${level}s`, ...logScale(all.reduce((most, [, count]) => Math.max(most, count), 1)) },
  );
  const outlines = {
    total: 'm-2.6 0a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0',
    in: 'm0-3l3 5.2h-6z',
    out: 'm-2.2-2.2h4.4v4.4h-4.4z',
  };
  const marks = (name: keyof typeof outlines, spots: string[]): Shape =>
    shape('path', { class: `degree ${name}`, d: spots.map((spot) => `M${spot}${outlines[name]}`).join('') });
  const fit =
    exponent === undefined ? '' : ` A power law fitted to the total degrees has the exponent ${exponent.toFixed(2)}.`;
  return [
    heading('Degrees', `Of all that was crawled, on log-log axes.${fit}`),
    el(
      'ul',
      'legend',
      directions.map(({ name }) =>
        el('li', '', svgOf(canvas(10, 10, { 'aria-hidden': 'true' }, [marks(name, ['5 5'])])), name),
      ),
    ),
    svgOf(
      plot.drawn(
        `Degree distribution. The highest degree is ${number(highest)}.${fit}`,
        directions.toReversed().map(({ name, points }) =>
          marks(
            name,
            points.map(([degree, count]) => `${plot.x(degree)} ${plot.y(count)}`),
          ),
        ),
      ),
    ),
  ];
}
