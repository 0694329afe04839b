/** k-means finds only a local best, so the best of many starts is taken. */
const STARTS = 100;

/** Each point's group, by k-means on the standardised columns. It takes `k` distinct points or more. */
export async function groupsOf(points: number[][], k: number, seed: number): Promise<number[]> {
  const { kmeans } = await import('ml-kmeans');
  const scaled = standardised(points);
  let best: number[] = [];
  let least = Number.POSITIVE_INFINITY;
  for (let start = 0; start < STARTS; start++) {
    const { clusters, centroids } = kmeans(scaled, k, { seed: seed * STARTS + start + 1, tolerance: 0 });
    const spread = sum(scaled.flatMap((point, at) => point.map((x, axis) => (x - centroids[clusters[at]][axis]) ** 2)));
    if (spread < least) [best, least] = [clusters, spread];
  }
  return best;
}

/** Each column with mean 0 and deviation 1; one that never varies is all 0. */
function standardised(points: number[][]): number[][] {
  const scales = points[0].map((first, axis) => {
    const column = points.map((point) => point[axis]);
    const centre = mean(column);
    const varies = column.some((x) => x !== first);
    return { centre, factor: varies ? 1 / Math.sqrt(mean(column.map((x) => (x - centre) ** 2))) : 0 };
  });
  return points.map((point) => point.map((x, axis) => (x - scales[axis].centre) * scales[axis].factor));
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}
