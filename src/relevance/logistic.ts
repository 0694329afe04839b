export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** `margin` keeps it finite near 0 and 1. */
export const logOdds = (chance: number, margin: number): number => Math.log((chance + margin) / (1 - chance + margin));

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Each feature times its weight. */
export function weigh(features: Record<string, number>, weights: Record<string, number>): Record<string, number> {
  const parts: Record<string, number> = {};
  for (const name in weights) parts[name] = features[name] * weights[name];
  return parts;
}

export function total(parts: Record<string, number>): number {
  let sum = 0;
  for (const name in parts) sum += parts[name];
  return sum;
}

/** The parts that matter, rounded for a reader. */
export function readable(parts: Record<string, number>): Record<string, number> {
  const rounded = Object.entries(parts).map(([name, value]): [string, number] => [
    name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
    Math.round(value * 100) / 100,
  ]);
  return Object.fromEntries(rounded.filter(([, value]) => value !== 0));
}
