/** A box to lay out. Parents are places in the same list, and come before their children. */
export interface Box {
  parents: number[];
  width: number;
}

export interface PlacedBox {
  x: number;
  /** Of its middle. */
  y: number;
  width: number;
  /** An SVG path from each parent, in their order. */
  edges: string[];
}

export const BOX_HEIGHT = 30;
const ROW_HEIGHT = 36;
const LEAST_GAP = 26;
const WIDEST_GAP = 92;
const NARROWEST_COLUMN = 136;
const PHONE = 700;
const INDENT = 18;
/** Room beside an outline, for the edges from second parents. */
const ARC_ROOM = 26;

/**
 * Lays a DAG out from left to right, each box a layer past its deepest parent. Where that is too wide for a phone, it
 * becomes an indented outline. Either way it is a tree of the deepest parents, with the other edges drawn over it.
 */
export function layOutDag(boxes: Box[], room: number): { placed: PlacedBox[]; width: number; height: number } {
  const layers: number[] = [];
  const children: number[][] = boxes.map(() => []);
  const roots: number[] = [];
  const holders = boxes.map(({ parents }, at) => {
    const holder = parents.reduce((best, parent) => (best < 0 || layers[parent] > layers[best] ? parent : best), -1);
    layers[at] = holder < 0 ? 0 : layers[holder] + 1;
    (children[holder] ?? roots).push(at);
    return holder;
  });
  const widest: number[] = [];
  for (const [at, { width }] of boxes.entries()) widest[layers[at]] = Math.max(widest[layers[at]] ?? 0, width);
  const columns = narrowed(widest, room);
  const outline = room < PHONE && gapBetween(columns, room) < LEAST_GAP;
  const gap = Math.min(WIDEST_GAP, Math.max(LEAST_GAP, gapBetween(columns, room)));
  const starts = [1];
  for (const width of columns) starts.push(starts[starts.length - 1] + (outline ? INDENT : width + gap));

  const placed: PlacedBox[] = [];
  let rows = 0;
  const place = (at: number): number => {
    const own = outline || children[at].length === 0 ? (rows++ + 0.5) * ROW_HEIGHT : undefined;
    const below = children[at].map(place);
    const x = starts[layers[at]];
    const width = outline ? Math.min(boxes[at].width, Math.max(140, room - x - ARC_ROOM)) : columns[layers[at]];
    // A parent of very many stays in sight of the first.
    placed[at] = {
      x,
      y: own ?? Math.min((below[0] + below[below.length - 1]) / 2, below[0] + 7 * ROW_HEIGHT),
      width,
      edges: [],
    };
    return placed[at].y;
  };
  roots.forEach(place);

  const side = Math.max(...placed.map(({ x, width }) => x + width));
  for (const [at, to] of placed.entries()) {
    to.edges = boxes[at].parents.map((parent) => {
      const from = placed[parent];
      const end = from.x + from.width;
      if (outline && parent === holders[at])
        return `M${from.x + 8} ${from.y + BOX_HEIGHT / 2}V${to.y - 5}q0 5 5 5H${to.x}`;
      if (outline)
        return `M${end} ${from.y}H${side}C${side + ARC_ROOM} ${from.y} ${side + ARC_ROOM} ${to.y} ${side} ${to.y}H${to.x + to.width}`;
      const bend = (x: number, y: number, toX: number, toY: number): string =>
        `C${(x + toX) / 2} ${y} ${(x + toX) / 2} ${toY} ${toX} ${toY}`;
      // An edge that skips layers crosses each in the nearest gap between its boxes.
      let [d, x, y] = [`M${end} ${from.y}`, end, from.y];
      for (let layer = layers[parent] + 1; layer < layers[at]; layer++) {
        const lane = freeLane(
          to.y,
          placed.filter((_, other) => layers[other] === layer),
        );
        d += `${bend(x, y, starts[layer], lane)}h${columns[layer]}`;
        [x, y] = [starts[layer] + columns[layer], lane];
      }
      return d + bend(x, y, to.x, to.y);
    });
  }
  return { placed, width: Math.ceil(side + (outline ? ARC_ROOM : 1)), height: (rows + 0.5) * ROW_HEIGHT + 2 };
}

function gapBetween(columns: number[], room: number): number {
  return (room - columns.reduce((sum, width) => sum + width, 3)) / Math.max(1, columns.length - 1);
}

/** The widest columns give way until all fit the room, but only so far. */
function narrowed(columns: number[], room: number): number[] {
  const most = Math.max(...columns) - 4;
  if (most < NARROWEST_COLUMN || gapBetween(columns, room) >= LEAST_GAP) return columns;
  return narrowed(
    columns.map((width) => Math.min(width, most)),
    room,
  );
}

/** Well clear of the boxes if there is room nearby, or else between two of them. */
function freeLane(wanted: number, boxes: PlacedBox[]): number {
  const clearance = (lane: number): number => Math.min(ROW_HEIGHT, ...boxes.map(({ y }) => Math.abs(y - lane)));
  const lanes = [0, 1, -1, 2, -2, 3, -3, 4, -4]
    .map((step) => wanted + (step * ROW_HEIGHT) / 4)
    .filter((lane) => lane >= 0);
  return lanes.reduce((best, lane) => (clearance(lane) > clearance(best) ? lane : best));
}
