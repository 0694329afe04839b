import { EMPTY, scannerFor } from '../text/words.js';

// No word has these keys, since its `EMPTY` bit is cleared.
/** Punctuation between two Chinese characters. */
const BREAK = EMPTY;
/** Follows a title or a text, so that no phrase runs on into the next. */
export const END = 4 | EMPTY;

/** The keys of a text's words in order, with where each stands. A Chinese character is a word. */
export interface Tokens {
  keys: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

let room: Tokens = { keys: new Int32Array(), starts: new Int32Array(), ends: new Int32Array() };

/** The index, queries and snippets all read text through this. The result lasts until the next call. */
export function tokensOf(text: string, lang: string): Tokens {
  const words = scannerFor(lang);
  words.scan(text.replace(/[ёЁ]/g, 'е'));
  if (room.keys.length < 2 * words.count) {
    const size = 3 * words.count;
    room = { keys: new Int32Array(size), starts: new Int32Array(size), ends: new Int32Array(size) };
  }
  const { keys, starts, ends } = room;
  let count = 0;
  for (let at = 0; at < words.count; at++) {
    // Characters with punctuation between them are not parts of one word.
    if (at > 0 && words.isCharacter(at) && words.isCharacter(at - 1)) {
      const gap = words.ends[at - 1];
      if (gap < words.starts[at] && text[gap] !== ' ') keys[count++] = BREAK;
    }
    // A stop word may share its stem with a word that is none.
    keys[count] = words.keys[at] & ~EMPTY;
    starts[count] = words.starts[at];
    ends[count++] = words.ends[at];
  }
  return { keys: keys.subarray(0, count), starts, ends };
}
