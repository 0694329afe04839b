import { createRequire } from 'node:module';

// natural is CommonJS and slow to load whole, so each stemmer is required when a word first needs it.
const require = createRequire(import.meta.url);
const NATURAL = 'natural/lib/natural';

const STEMMERS: Record<string, string> = {
  en: 'porter_stemmer',
  id: 'indonesian/stemmer_id',
  ...Object.fromEntries(
    ['de', 'es', 'fa', 'fr', 'it', 'nl', 'no', 'pt', 'ru', 'sv', 'uk'].map((lang) => [lang, `porter_stemmer_${lang}`]),
  ),
};

type Stemmer = (word: string) => string;

interface Grammar {
  stem: Stemmer;
  stopWords: Set<string>;
}

/** Joins forms of one word that natural leaves apart. */
const MENDED: Record<string, (stem: Stemmer) => Stemmer> = {
  // gas and gases, virus and viruses
  en: (stem) => (word) => stem(word).replace(/(?<=^.[au]s)e$|(?<=..u)s$/, ''),
  ru: (stem) => (word) => {
    // безопасность and безопасности, использует and используют
    const even = word.replace(/(?<=..)ост(ью?|ей|ям|ями|ях)$/, 'ости').replace(/уют(ся)?$/, 'ует$1');
    // ячейка and ячеек, список and списка; система and систем
    return stem(even).replace(/(?<=...)[еойь](?=[кц]$)|(?<=....)[ео]м$/, '');
  },
};

/** Porter's steps, each with the endings that it can change. A step costs microseconds even where it does nothing. */
const ENGLISH_STEPS = {
  step1a: 's',
  step1b: 'ed ing',
  step1c: 'y',
  step2: 'tional nci izer li ation ator alism ness iti logi',
  step3: 'icate ative alize iciti ical ful ness',
  step4: 'al ance ence er ic able ible ant ent ou ism ate iti ous ive ize sion tion',
  step5a: 'e',
  step5b: 'll',
};

/** As one bit of 32. */
const lastLetterOf = (word: string): number => 1 << word.charCodeAt(word.length - 1);

function stepwise(porter: Record<string, Stemmer>): Stemmer {
  const steps = Object.entries(ENGLISH_STEPS).map(([name, written]) => {
    const endings = written.split(' ');
    const lastLetters = endings.reduce((bits, ending) => bits | lastLetterOf(ending), 0);
    return { step: porter[name], ending: new RegExp(`(?:${endings.join('|')})$`), lastLetters };
  });
  return (word) => {
    let stem = word;
    for (const { step, ending, lastLetters } of steps) {
      if (lastLetters & lastLetterOf(stem) && ending.test(stem)) stem = step(stem);
    }
    return stem;
  };
}

const grammars = new Map<string, Grammar>();

function grammarOf(lang: string): Grammar {
  let grammar = grammars.get(lang);
  if (!grammar) {
    const stemmer: Record<string, Stemmer> = require(`${NATURAL}/stemmers/${STEMMERS[lang]}`);
    const list = lang === 'en' ? 'stopwords' : `stopwords_${lang}`;
    // natural has no list of its own for German.
    const stopWords = new Set<string>(lang === 'de' ? [] : require(`${NATURAL}/util/${list}`).words);
    const stem = lang === 'en' ? stepwise(stemmer) : (word: string): string => stemmer.stem(word);
    grammar = { stem: MENDED[lang]?.(stem) ?? stem, stopWords };
    grammars.set(lang, grammar);
  }
  return grammar;
}

/** The language whose rules stem a text in `lang`: itself where natural knows it, else English. */
export function stemmingLanguage(lang: string): string {
  if (lang === 'nb' || lang === 'nn') return 'no';
  return Object.hasOwn(STEMMERS, lang) ? lang : 'en';
}

/** A word's script outranks its page's language: Russian pages hold English words, and the reverse. */
function grammarFor(word: string, lang: string): Grammar | undefined {
  const first = word.charCodeAt(0);
  if (first < 0x250) return grammarOf(lang === 'ru' || lang === 'uk' || lang === 'fa' ? 'en' : lang);
  if (first >= 0x400 && first < 0x530) return grammarOf(lang === 'uk' ? 'uk' : 'ru');
  return lang === 'fa' ? grammarOf(lang) : undefined;
}

/** Normalising costs more than asking whether it can matter. */
export const isAscii = (word: string): boolean => !/[^ -~]/.test(word);

/** The stem of a lower-case word, without Latin accents, which URLs and hurried writers leave out. */
export function stemOf(word: string, lang: string): string {
  const whole = isAscii(word) ? word : word.normalize('NFKC');
  // DNS and TLS are not plurals.
  const inflects = !/^.{1,2}s?$|\d/.test(whole);
  const stem = (inflects && grammarFor(whole, lang)?.stem(whole)) || whole;
  return /[\u00c0-\u024f]/.test(stem) ? stem.normalize('NFD').replace(/\p{M}/gu, '') : stem;
}

export function isStopWord(word: string, lang: string): boolean {
  return grammarFor(word, lang)?.stopWords.has(word) ?? false;
}
