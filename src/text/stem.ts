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

interface Grammar {
  stem(word: string): string;
  stopWords: Set<string>;
}

const grammars = new Map<string, Grammar>();

function grammarOf(lang: string): Grammar {
  let grammar = grammars.get(lang);
  if (!grammar) {
    const stemmer: Pick<Grammar, 'stem'> = require(`${NATURAL}/stemmers/${STEMMERS[lang]}`);
    const list = lang === 'en' ? 'stopwords' : `stopwords_${lang}`;
    // natural has no list of its own for German.
    const stopWords = new Set<string>(lang === 'de' ? [] : require(`${NATURAL}/util/${list}`).words);
    const stem = (word: string): string => stemmer.stem(word);
    grammar = { stem: lang === 'ru' ? (word) => evenOutStem(stem(evenOutEnding(word))) : stem, stopWords };
    grammars.set(lang, grammar);
  }
  return grammar;
}

/** natural stems «безопасность» apart from «безопасности», and «использует» apart from «используют». */
function evenOutEnding(word: string): string {
  return word
    .replaceAll('ё', 'е')
    .replace(/(?<=..)ост(ью?|ей|ям|ями|ях)$/, 'ости')
    .replace(/уют(ся)?$/, 'ует$1');
}

/** Drops the vowel that comes and goes: «ячейка» and «ячеек», «список» and «списка». */
function evenOutStem(stem: string): string {
  return stem.replace(/(?<=...)[еойь]([кц])$/, '$1');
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

/** The stem of a lower-case word, without Latin accents, which URLs and hurried writers leave out. */
export function stemOf(word: string, lang: string): string {
  const whole = word.normalize('NFKC');
  const stem = whole.length > 3 && !/\d/.test(whole) ? grammarFor(whole, lang)?.stem(whole) || whole : shortStem(whole);
  return /[\u00c0-\u024f]/.test(stem) ? stem.normalize('NFD').replace(/\p{M}/gu, '') : stem;
}

/** Short Latin words are often acronyms that a stemmer would merge (DNS, TLS); short Russian ones do inflect. */
function shortStem(word: string): string {
  return /^[а-яё]{3}$/.test(word) ? grammarOf('ru').stem(word) : word;
}

export function isStopWord(word: string, lang: string): boolean {
  return grammarFor(word, lang)?.stopWords.has(word) ?? false;
}
