import { number } from '../../text/figures.js';
import type { Curve } from '../data.js';
import { INK, linearScale, Plot } from './plot.js';
import { markupOf, type Shape, SVG_SPACE, shape } from './shape.js';

const MOST_POINTS = 600;
const KEY_ROW = 20;

/** Told apart by their dashes as well, for grey print and colour-blind readers. */
const PENS = [
  { stroke: '#0b7a6b' },
  { stroke: '#6b7280', 'stroke-dasharray': '2 4' },
  { stroke: '#c2610c', 'stroke-dasharray': '8 5' },
  { stroke: '#2563c9', 'stroke-dasharray': '10 4 2 4' },
  { stroke: '#9b3fb5', 'stroke-dasharray': '15 5' },
];
/** A built-in strategy has the same pen in every chart. */
const PEN_HOLDERS = ['focused', 'plain', 'keyword', 'popular', 'focused-popular'];

function pensOf(curves: Curve[]): number[] {
  if (curves.length === 1) return [0];
  const own = curves.map(({ strategy }) => PEN_HOLDERS.indexOf(strategy));
  const free = [...PENS.keys()].filter((pen) => !own.includes(pen));
  return own.map((pen, at) => (pen < 0 ? (free.shift() ?? at % PENS.length) : pen));
}

/** The on-topic pages after 0, 1, 2… fetches. */
export function totalsOf({ harvest }: Curve): Uint32Array {
  const totals = new Uint32Array(harvest.length + 1);
  for (let at = 0; at < harvest.length; at++) totals[at + 1] = totals[at] + Number(harvest[at] === '1');
  return totals;
}

export function harvestChart(curves: Curve[], width: number, height: number): { chart: Shape; plot: Plot } {
  const totals = curves.map(totalsOf);
  const found = totals.map((total) => total[total.length - 1]);
  const longest = Math.max(...curves.map(({ harvest }) => harvest.length));
  const keys = keysOf(curves.length > 1 ? curves : [], width - 70);
  const plot = new Plot(
    [width, height],
    { title: 'Pages fetched', ...linearScale(longest, width / 90) },
    { title: 'On-topic pages found', ...linearScale(Math.max(...found), height / 55) },
    keys.length > 0 ? keys[keys.length - 1].y + 20 : 10,
  );
  const marks = pensOf(curves).flatMap((pen, at) => {
    const fetched = curves[at].harvest.length;
    const steps = Math.min(fetched, MOST_POINTS);
    const fetches = Array.from({ length: steps + 1 }, (_, step) => Math.round((step * fetched) / (steps || 1)));
    const d = `M${fetches.map((fetch) => `${plot.x(fetch)} ${plot.y(totals[at][fetch])}`).join('L')}`;
    const line = {
      class: `pen pen-${pen}`,
      ...PENS[pen],
      'stroke-width': 2.2,
      'stroke-linejoin': 'round',
      fill: 'none',
    };
    const solid = { class: `dot pen-${pen}`, fill: PENS[pen].stroke };
    const key = keys.at(at);
    return [
      shape('path', { ...line, d }),
      shape('circle', { ...solid, cx: plot.x(fetched), cy: plot.y(found[at]), r: 3.5 }),
      ...(key
        ? [
            shape('path', { ...line, d: `M${plot.left + key.x} ${key.y}h30` }),
            shape(
              'text',
              { class: 'key', x: plot.left + key.x + 37, y: key.y + 4, fill: INK, 'font-size': 13 },
              key.text,
            ),
          ]
        : [shape('path', { ...solid, d: `${d}V${plot.bottom}Z`, 'fill-opacity': 0.1 })]),
    ];
  });
  const results = curves.map(
    ({ strategy, harvest }, at) => `${strategy}: ${number(found[at])} on topic in ${number(harvest.length)} fetches`,
  );
  return { chart: plot.drawn(`Harvest curve. ${results.join('; ')}.`, marks), plot };
}

/** The legend's entries, in as many lines as they need. */
function keysOf(curves: Curve[], width: number): { text: string; x: number; y: number }[] {
  let [x, y] = [0, KEY_ROW / 2];
  return curves.map(({ strategy: text }) => {
    const length = 37 + 7.5 * text.length;
    if (x > 0 && x + length > width) [x, y] = [0, y + KEY_ROW];
    x += length + 16;
    return { text, x: x - length - 16, y };
  });
}

/** A file of its own, on white, with nothing that a drawing program or a LaTeX converter would stumble on. */
export function harvestSvg(curves: Curve[]): string {
  const { chart } = harvestChart(curves, 640, 400);
  const paper = shape('rect', { x: -8, y: -8, width: 656, height: 416, fill: '#fff' });
  const frame = { xmlns: SVG_SPACE, width: 656, height: 416, viewBox: '-8 -8 656 416' };
  return markupOf(shape('svg', { ...chart.attributes, ...frame }, paper, ...chart.children));
}

/** A line for each fetch, and a column for each strategy. */
export function harvestCsv(curves: Curve[]): string {
  const totals = curves.map(totalsOf);
  const heads = curves.map(({ strategy }) => `on_topic_${strategy.replace(/[^\p{L}\p{N}]+/gu, '_')}`);
  const length = Math.max(...totals.map((total) => total.length));
  const lines = Array.from({ length }, (_, fetch) => [fetch, ...totals.map((total) => total[fetch])].join());
  return `${['fetched', ...heads].join()}\n${lines.join('\n')}\n`;
}
