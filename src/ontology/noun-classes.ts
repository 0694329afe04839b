import { dictionaryFile } from './wordnet.js';

/** WordNet's class of countries, towns and regions. */
export const PLACE = 15;

const SLOTS = 1 << 18;
let table: Int32Array | undefined;

/** Folds case, and reads a space as WordNet's underscore. */
const step = (hash: number, code: number): number =>
  Math.imul(hash ^ (hash >>> 15), 0x5bd1e995) ^ (code === 95 ? 32 : code | 32);
const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 14;

/** Each slot holds 27 bits of a word's hash and its class. */
function load(): Int32Array {
  const senses = dictionaryFile('index.sense');
  const slots = new Int32Array(SLOTS);
  for (let at = 0; at < senses.length; at++) {
    let hash = 0;
    while (senses[at] !== 37) hash = step(hash, senses[at++]);
    // "bird%1:05:00:: 01505702 1 29": a noun of class 05, in its first sense.
    if (senses[at + 1] === 49 && senses[at + 20] === 49 && senses[at + 21] === 32) {
      let slot = slotOf(hash);
      while (slots[slot] !== 0) slot = (slot + 1) % SLOTS;
      slots[slot] = (hash << 5) | ((senses[at + 3] - 48) * 10 + senses[at + 4] - 48);
    }
    at += 22;
    while (senses[at] !== 10) at++;
  }
  return slots;
}

/** Which of WordNet's broad classes (animal, place, person…) a name's commonest sense is in, from 3 to 28; else 0. */
export function nounClass(name: string, start = 0): number {
  table ??= load();
  let hash = 0;
  for (let at = start; at < name.length; at++) hash = step(hash, name.charCodeAt(at));
  for (let slot = slotOf(hash); table[slot] !== 0; slot = (slot + 1) % SLOTS) {
    if (table[slot] >>> 5 === (hash << 5) >>> 5) return table[slot] & 31;
  }
  return 0;
}
