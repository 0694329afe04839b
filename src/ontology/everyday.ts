import { dictionaryFile } from './wordnet.js';

/** How often SemCor, WordNet's sample of ordinary English, uses a word in one sense, and that sense's field. */
interface Sense {
  /** WordNet's lexicographer file, such as noun.plant or verb.motion, by its number. */
  field: string;
  uses: number;
}

/** A word used more often than this is on pages about anything, whatever it means there. */
const EVERYWHERE = 90;
/** A word used this seldom, with few senses, is a technical one. */
const SELDOM = 3;
/** The share of a topic's words that makes a field one of its own. */
const OWN_FIELD = 0.15;
/** The share of a word's uses that must fall in those fields. */
const ENOUGH = { label: 1 / 3, synonym: 3 / 4 };

let index: Buffer | undefined;

/** The sense index is sorted, and its lines read `leaf%1:20:00:: offset rank uses`. */
function sensesOfLemma(lemma: string): Sense[] {
  index ??= dictionaryFile('index.sense');
  const key = `${lemma}%`;
  let low = 0;
  for (let high = index.length; low < high; ) {
    const start = index.lastIndexOf(10, Math.max(((low + high) >> 1) - 1, 0)) + 1;
    if (index.toString('latin1', start, start + key.length) < key) low = index.indexOf(10, start) + 1;
    else high = start;
  }
  const senses: Sense[] = [];
  for (; index.toString('latin1', low, low + key.length) === key; low = index.indexOf(10, low) + 1) {
    const fields = index.toString('latin1', low + key.length, index.indexOf(10, low)).split(/[: ]/);
    senses.push({ field: fields[1], uses: Number(fields.at(-1)) });
  }
  return senses;
}

/** Terms are matched by their stems, so a plural is as everyday as its singular. */
function sensesOf(text: string): Sense[] {
  if (!/^[a-z][a-z -]*$/i.test(text)) return [];
  const word = text.toLowerCase().replaceAll(' ', '_');
  const own = sensesOfLemma(word);
  // "Mars" is no plural of "mar".
  if (own.some(({ uses }) => uses > SELDOM)) return own;
  const singulars = [
    word.replace(/(?<!s)s$/, ''),
    word.replace(/(?<=[sxz]|[cs]h)es$/, ''),
    word.replace(/ies$/, 'y'),
    word.replace(/ae$/, 'a'),
  ];
  return [...own, ...[...new Set(singulars)].filter((form) => form !== word).flatMap(sensesOfLemma)];
}

/** Each field's share of a word's uses. A sense that the sample never met still counts a little. */
function shares(senses: Sense[]): [field: string, share: number][] {
  const total = senses.reduce((sum, { uses }) => sum + uses + 0.5, 0);
  return senses.map(({ field, uses }) => [field, (uses + 0.5) / total]);
}

/**
 * Tells whether a term, met on a page, more likely means something else than it does among these labels.
 * Among the parts of plants, "leaf" and "root" mean what they usually do, and "style" and "banner" do not.
 */
export function everydayAmong(labels: string[]): (text: string, isLabel: boolean) => boolean {
  const fields = new Map<string, number>();
  let known = 0;
  for (const label of labels) {
    const whole = sensesOf(label);
    const senses = whole.length > 0 ? whole : sensesOf(label.slice(label.lastIndexOf(' ') + 1));
    // A word with few senses says more surely what the field is.
    const weight = senses.length > 0 ? 1 / senses.length : 0;
    known += weight;
    for (const [field, share] of shares(senses)) fields.set(field, (fields.get(field) ?? 0) + share * weight);
  }
  return (text, isLabel) => {
    const senses = sensesOf(text);
    const uses = senses.reduce((sum, sense) => sum + sense.uses, 0);
    if (uses > EVERYWHERE) return true;
    // A rare word is trusted as a label, but not as a synonym or a translation, such as "Cognac" for the Coniacian.
    if (senses.length === 0 || (uses <= SELDOM && senses.length <= 2 && (isLabel || text.includes(' ')))) return false;
    const own = shares(senses).filter(([field]) => (fields.get(field) ?? 0) >= known * OWN_FIELD);
    return own.reduce((sum, [, share]) => sum + share, 0) < ENOUGH[isLabel ? 'label' : 'synonym'];
  };
}
