export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);
const LOGS = Float32Array.from({ length: 1 << 11 }, (_, step) => Math.log1p(step / (1 << 11)));

/** The natural logarithm of a positive number, to 0.0003. A page takes thousands, and `Math.log` is five times as slow. */
export function ln(value: number): number {
  float[0] = value;
  const step = (floatBits[0] + (1 << 11)) >> 12;
  return ((step >> 11) - 127) * Math.LN2 + LOGS[step & 2047];
}

/** `margin` keeps it finite near 0 and 1. */
export const logOdds = (chance: number, margin: number): number => Math.log((chance + margin) / (1 - chance + margin));

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Each feature times its weight. */
export function weigh(features: Record<string, number>, weights: Record<string, number>): Record<string, number> {
  const parts: Record<string, number> = {};
  for (const name in weights) parts[name] = features[name] * weights[name];
  return parts;
}

/** The total of what `weigh` gives. */
export function weighedSum(features: Record<string, number>, weights: Record<string, number>): number {
  let sum = 0;
  for (const name in weights) sum += features[name] * weights[name];
  return sum;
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
