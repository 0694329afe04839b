export interface Spot {
  x: number;
  y: number;
}

const ROUNDS = 250;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const GRAVITY = 1.2;

/** Spreads a graph over a frame by springs. Nodes start on a fixed spiral, so a graph always gives the same picture. */
export function layOutGraph(radii: number[], edges: [number, number][], width: number, height: number): Spot[] {
  const spots = radii.map((_, at) => ({
    x: Math.sqrt(at) * Math.cos(at * GOLDEN_ANGLE),
    y: Math.sqrt(at) * Math.sin(at * GOLDEN_ANGLE),
  }));
  const degrees = radii.map(() => 0);
  for (const edge of edges) for (const end of edge) degrees[end]++;
  for (let round = 0; round < ROUNDS; round++) {
    const pushes = spots.map(({ x, y }) => ({ x: -x * GRAVITY, y: -y * GRAVITY }));
    eachPair(spots.length, (a, b) => part(spots, pushes, a, b, (distance) => 1 / distance));
    // The springs of a node with many links are weaker, or a dense graph would shrink to a dot.
    for (const [a, b] of edges)
      part(spots, pushes, a, b, (distance) => (-4 * distance) / Math.min(degrees[a], degrees[b]));
    const reach = 1.5 * (1 - round / ROUNDS) ** 2;
    for (const [at, { x, y }] of pushes.entries()) {
      const scale = Math.min(0.1, reach / (Math.hypot(x, y) || 1));
      spots[at].x += x * scale;
      spots[at].y += y * scale;
    }
  }
  const margin = Math.max(0, ...radii) + 16;
  for (let round = 0; round < 30; round++) {
    eachPair(spots.length, (a, b) => {
      if (round > 0) part(spots, spots, a, b, (distance) => Math.max(0, radii[a] + radii[b] + 3 - distance) / 2);
    });
    fit(spots, 'x', width, margin);
    fit(spots, 'y', height, margin);
  }
  return spots;
}

function eachPair(count: number, visit: (a: number, b: number) => void): void {
  for (let a = 1; a < count; a++) for (let b = 0; b < a; b++) visit(a, b);
}

/** Adds to `moves` what pushes two spots apart. */
function part(spots: Spot[], moves: Spot[], a: number, b: number, force: (distance: number) => number): void {
  const x = spots[a].x - spots[b].x || 0.01;
  const y = spots[a].y - spots[b].y;
  const distance = Math.sqrt(x * x + y * y);
  const scale = force(distance) / distance;
  moves[a].x += x * scale;
  moves[a].y += y * scale;
  moves[b].x -= x * scale;
  moves[b].y -= y * scale;
}

/** Centres the spots along one side of the frame. A few take only a part of it. */
function fit(spots: Spot[], axis: 'x' | 'y', length: number, margin: number): void {
  const values = spots.map((spot) => spot[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = Math.min(length - 2 * margin, 130 * Math.sqrt(spots.length));
  for (const spot of spots) spot[axis] = length / 2 + (span * (spot[axis] - (low + high) / 2)) / (high - low || 1);
}
