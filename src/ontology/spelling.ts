import { fold } from './ontology.js';

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, above] = [above, row];
  }
  return above[b.length];
}

/** The names that `typed` may be a slip for, likeliest first. */
export function nearNames(typed: string, names: Iterable<string>): string[] {
  const wanted = fold(typed).slice(0, 100);
  const slips = Math.min(3, Math.max(1, Math.round(wanted.length / 3)));
  const near: { name: string; distance: number }[] = [];
  for (const name of new Set(names)) {
    if (Math.abs(name.length - wanted.length) > slips) continue;
    const distance = editDistance(wanted, fold(name));
    if (distance <= slips && distance < wanted.length) near.push({ name, distance });
  }
  return near.sort((a, b) => a.distance - b.distance).map(({ name }) => name);
}

export function quoted(names: string[], joint = ', '): string {
  return names.map((name) => `"${name}"`).join(joint);
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const near = nearNames(typed, names).slice(0, 3);
  return near.length > 0 ? ` Did you mean ${quoted(near, ' or ')}?` : '';
}
