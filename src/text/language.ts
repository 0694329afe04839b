import { createRequire } from 'node:module';
import { LISTED } from './function-words.js';
import { shortCode } from './language-codes.js';
import { Letter, Writing } from './writing.js';

export { parseLanguage } from './language-codes.js';

const require = createRequire(import.meta.url);

interface Prose {
  title: string;
  text: string;
  blocks: { kind: string; start: number; end: number }[];
}

type Sample = [start: number, end: number, weight: number];

const SAMPLES = 20;
const SAMPLE_LENGTH = 72;
/** A glance reads one sample in so many. */
const GLANCE = 4;
/** What a heading, a menu entry or another label counts for, beside a sentence. */
const LABEL_WEIGHT = 0.25;
/** Text in other scripts is strewn with Latin names and terms, so this share of the words is enough. */
const NON_LATIN_SHARE = 0.3;
const FRANC_LENGTH = 500;
const MOST_SECTIONS = 10_000;
/** Languages with much text on the web. Another must fit clearly better, or English comes out as Scots. */
const WIDESPREAD = new Set(
  'en de fr es it pt nl pl cs sk sl hr sv da no fi et lv lt hu ro tr id vi ca ru uk bg sr mk be kk ar fa hi'.split(' '),
);
const RUSSIAN_ENDINGS = /[а-я]{2}(?:ся|ого|его|ой|ая|ую|ах|ях|ом|ов|ий|ей|ит|ет|ют|ть)(?![а-яё])/g;
const BULGARIAN_ENDINGS = /[а-я]{2}(?:ата|ята|ите|ето|ото|ът|иране|яване|ява|зва)(?![а-яё])/g;
const LATIN_RIVALS = LISTED.filter((language) => !['en', 'ru', 'uk', 'bg'].includes(language));

/** What franc last made of each section of a site. */
const sections = new Map<string, string>();

/** All the prose of a short text, and evenly spaced stretches of a long one. */
function samplesOf({ text, blocks }: Prose): Sample[] {
  let length = 0;
  for (const { kind, start, end } of blocks) if (kind !== 'code') length += end - start;
  const step = Math.max(SAMPLE_LENGTH, Math.floor(length / SAMPLES));
  const samples: Sample[] = [];
  let skip = 0;
  for (const { kind, start, end } of blocks) {
    if (kind === 'code') continue;
    if (skip >= end - start && step > SAMPLE_LENGTH) {
      skip -= end - start;
      continue;
    }
    const isSentence = kind !== 'heading' && (end - start > 80 || '.!?。！？'.includes(text[end - 1]));
    const weight = isSentence ? 1 : LABEL_WEIGHT;
    if (step === SAMPLE_LENGTH) {
      samples.push([start, end, weight]);
      continue;
    }
    for (; skip < end - start; skip += step) {
      let from = Math.max(start, Math.min(start + skip, end - SAMPLE_LENGTH));
      let to = Math.min(end, from + SAMPLE_LENGTH);
      // Half a word could pass for a function word.
      for (let slack = 12; slack > 0 && from > start && text.charCodeAt(from - 1) > 0x20; slack--) from--;
      for (let slack = 12; slack > 0 && to < end && text.charCodeAt(to) > 0x20; slack--) to++;
      samples.push([from, to, (weight * SAMPLE_LENGTH) / (to - from)]);
    }
    skip -= end - start;
  }
  return samples;
}

function writingOf(text: string, samples: Sample[], step = 1): Writing {
  const writing = new Writing();
  for (let at = step >> 1; at < samples.length; at += step) writing.add(text, ...samples[at]);
  return writing;
}

function rivalWords(writing: Writing): number {
  return LATIN_RIVALS.reduce((most, language) => Math.max(most, writing.functionWords(language)), 0);
}

/** The language of a text in the Latin script, where its function words leave no doubt. */
function evidentLatin(writing: Writing, usual: string | undefined): string | undefined {
  const { letters, words } = writing;
  const english = writing.functionWords('en');
  const rival = rivalWords(writing);
  const isPlain = letters[Letter.Accented] <= letters[Letter.Ascii] / 200;
  const isEnglish = isPlain
    ? english > Math.max(1.2 * rival, usual === 'en' ? 0 : words.latin * 0.02)
    : english > Math.max(1.5 * rival, words.latin * 0.17);
  if (isEnglish) return 'en';
  const isUsual =
    usual !== undefined && writing.functionWords(usual) === rival && rival > Math.max(english, 10, words.latin * 0.22);
  return isUsual ? usual : undefined;
}

/** Whether a glance at a long text leaves no doubt: all of it is in the Latin script, and full of English. */
function isPlainlyEnglish(text: string, samples: Sample[]): boolean {
  if (samples.length < SAMPLES) return false;
  const writing = writingOf(text, samples, GLANCE);
  const { latin, cyrillic, han, other } = writing.words;
  const english = writing.functionWords('en');
  return cyrillic + han + other === 0 && english > Math.max(6, 0.2 * latin, 2 * rivalWords(writing));
}

/** The language of a text in Cyrillic, where its letters leave no doubt. */
function evidentCyrillic({ letters }: Writing): string | undefined {
  const stray = letters[Letter.Cyrillic] / 200;
  const [russian, ukrainian] = [letters[Letter.Russian], letters[Letter.Ukrainian]];
  if (letters[Letter.OtherCyrillic] > stray) return undefined;
  if (ukrainian > stray) return ukrainian > 3 * russian ? 'uk' : undefined;
  return russian > stray && russian + letters[Letter.SoftSign] > letters[Letter.HardSign] ? 'ru' : undefined;
}

/** Letters, endings and function words that speak for a language, less those that speak against it. */
function signsOf(language: string, sample: string, writing: Writing): number {
  const { letters } = writing;
  const words = writing.functionWords(language);
  const alien = letters[Letter.OtherCyrillic];
  const endings = (pattern: RegExp): number => (sample.match(pattern)?.length ?? 0) * 0.8;
  switch (language) {
    case 'ru':
      return words + endings(RUSSIAN_ENDINGS) - alien - letters[Letter.Ukrainian];
    case 'uk':
      return words + Math.min(letters[Letter.Ukrainian] - 0.5, 2) - alien - letters[Letter.Russian];
    case 'bg': {
      const against = alien + letters[Letter.Ukrainian] + letters[Letter.Russian] + letters[Letter.SoftSign];
      return words + endings(BULGARIAN_ENDINGS) + letters[Letter.HardSign] / 2 - against;
    }
    default:
      return words + 3 * alien;
  }
}

/** Weighs franc's trigrams, which say little about a sentence or two, with the other signs and with what is likely. */
function askFranc(sample: string, usual: string | undefined): string {
  const { francAll }: typeof import('franc') = require('franc');
  const writing = writingOf(sample, [[0, sample.length, 1]]);
  const { letters, words } = writing;
  const count = words.latin + words.cyrillic + words.other;
  const isCommonCyrillic =
    words.cyrillic > count / 2 &&
    letters[Letter.OtherCyrillic] === 0 &&
    letters[Letter.Ukrainian] * letters[Letter.Russian] === 0;
  let best = 'und';
  let most = Number.NEGATIVE_INFINITY;
  for (const [code, fit] of francAll(sample, { minLength: 1, only: isCommonCyrillic ? ['rus', 'ukr', 'bul'] : [] })) {
    const language = shortCode(code);
    const likelihood =
      Number(WIDESPREAD.has(language)) +
      (language === 'en' || language === 'ru' ? 0.5 : 0) +
      (language === usual ? 0.5 : 0);
    const signs = signsOf(language, sample, writing) / (count + 2);
    const score =
      (fit * count) / (count + 8) + likelihood * (0.02 + 0.7 / (count + 6)) + signs * Math.min(1, 15 / count);
    if (score > most) [best, most] = [language, score];
  }
  return best;
}

/** Sentences come first, and those that are evidently English are left out, since a page may be half translated. */
function foreignText(text: string, samples: Sample[], isLatin: boolean): string {
  const foreign = samples.filter((sample) => !isLatin || evidentLatin(writingOf(text, [sample]), undefined) !== 'en');
  const sorted = (foreign.length > 0 ? foreign : samples).toSorted((a, b) => Math.round(b[2]) - Math.round(a[2]));
  const joined = sorted.map(([start, end]) => text.slice(start, end)).join(' ');
  return isLatin ? joined : joined.replace(/[a-z\s]+/gi, ' ');
}

function languageOf(
  text: string,
  samples: Sample[],
  usual: string | undefined,
  remember?: (language: string) => void,
): string {
  const writing = writingOf(text, samples);
  const { letters, words } = writing;
  const most = Math.max(words.cyrillic, words.han, words.other);
  const isLatin = most <= NON_LATIN_SHARE * (most + words.latin);
  if (most + words.latin === 0) return 'und';
  if (!isLatin && most === words.han) return letters[Letter.Kana] > letters[Letter.Han] / 10 ? 'ja' : 'zh';

  const evident = isLatin ? evidentLatin(writing, usual) : most === words.cyrillic && evidentCyrillic(writing);
  if (evident) return evident;
  if (isLatin && letters[Letter.Accented] === 0 && samples.every(([, , weight]) => weight < 0.5)) {
    // Trigrams make nonsense of a list of names in ASCII. Only function words can give it a language.
    const english = writing.functionWords('en');
    if (rivalWords(writing) <= english + words.latin / 10) return english > 0 ? 'en' : 'und';
  }

  const foreign = foreignText(text, samples, isLatin);
  const language = askFranc(foreign.slice(0, FRANC_LENGTH), usual);
  if (foreign.length >= FRANC_LENGTH) remember?.(language);
  return language;
}

/**
 * The language of a document's prose: ISO 639-1 where there is such a code, else 639-3, and 'und' without any prose.
 * `section` names a part of a site, whose earlier pages tip the balance when a page's own evidence is slight.
 */
export function detectLanguage(document: Prose, section?: string): string {
  const { text, title } = document;
  const usual = section === undefined ? undefined : sections.get(section);
  const samples = samplesOf(document);
  if (isPlainlyEnglish(text, samples)) return 'en';
  const language = languageOf(text, samples, usual, (found) => {
    if (sections.size >= MOST_SECTIONS) sections.clear();
    if (section !== undefined) sections.set(section, found);
  });
  return language === 'und' ? languageOf(title, [[0, title.length, LABEL_WEIGHT]], usual) : language;
}

/** The language of one paragraph. It is the page's unless the paragraph is long enough to prove otherwise. */
export function languageOfParagraph(text: string, pageLang: string): string {
  const samples = samplesOf({ title: '', text, blocks: [{ kind: 'paragraph', start: 0, end: text.length }] });
  const { latin, cyrillic, han, other } = writingOf(text, samples).words;
  if (latin + cyrillic + han + other < 4) return pageLang;
  const language = languageOf(text, samples, pageLang);
  return language === 'und' ? pageLang : language;
}
