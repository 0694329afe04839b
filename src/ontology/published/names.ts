import { decodeHTML } from 'entities/decode';
import { localName } from '../find.js';
import { distinctTerms, term, tidy } from '../ontology.js';
import type { Term } from '../topic.js';
import type { Statements } from './statements.js';

const LABEL = /^(preflabel|label|name|preferredname|editorpreferred(term|label)|iao0000111)$/;
const SYNONYM =
  /^(altlabel|hiddenlabel|iao0000118|fullsyn|abbr(eviation)?|acronym|(has)?(exact|narrow|related|broad)?synonyms?|\w*alternat(e|ive)(term|label|name))$/;
const LANGUAGES: Record<string, string> = {
  spanish: 'es',
  japanese: 'ja',
  german: 'de',
  french: 'fr',
  chinese: 'zh',
  russian: 'ru',
};

/** "UpperCretaceous" and "upper_cretaceous" as words. "mRNA" and "pH" stay whole. */
function asWords(name: string): string {
  if (name.includes(' ')) return name;
  return tidy(name.replaceAll('_', ' ').replace(/(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/gu, ' '));
}

/** A name made from an id, unless that is a mere code such as "PO:0009032". */
function nameFromId(id: string): string | undefined {
  const local = localName(id).replace(/(%[\dA-F]{2})+/gi, (code) =>
    Buffer.from(code.replaceAll('%', ''), 'hex').toString(),
  );
  return /\d{3}|^\P{L}*\p{L}?\P{L}*$|^[\da-f-]{8,}$/u.test(local) ? undefined : asWords(local.replace(/^\w*:/, ''));
}

/** A name as pages would write it: without the note in "pétalo (Spanish, exact)", or spaces between Chinese characters. */
function asWritten({ text, lang }: Term): Term {
  const [, name = text, note = ''] = /^(.+?)(?: \(| ?（)([^()（）]*)[)）]$/.exec(text) ?? [];
  const noted = note
    .toLowerCase()
    .split(/\W+/)
    .find((word) => Object.hasOwn(LANGUAGES, word));
  const joined = name.replace(/(?<=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]) (?=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])/gu, '');
  return term(
    joined.includes('_') || /^\p{Lu}\p{Ll}+(\p{Lu}\p{Ll}+)+$/u.test(joined) ? asWords(joined) : joined,
    noted ? LANGUAGES[noted] : lang,
  );
}

/** One synonym may be a list: "シュート系、苗条系". */
function listed({ text, lang }: Term): Term[] {
  return /[（(]/.test(text) ? [term(text, lang)] : text.split('、').map((name) => term(name.trim(), lang));
}

interface Names {
  label: string;
  terms: Term[];
  /** How many of the terms are labels; the rest are synonyms. */
  labels: number;
}

export function conceptNames(statements: Statements, namesOf: (property: string) => string[]): (id: string) => Names {
  const means = (pattern: RegExp): string[] =>
    statements.predicates().filter((predicate) => namesOf(predicate).some((name) => pattern.test(name)));
  const synonymPredicates = means(SYNONYM).sort();
  const labelPredicates = [...new Set(['prefLabel', 'label', ...means(LABEL).sort()])].filter(
    (name) => !synonymPredicates.includes(name),
  );

  function literals(id: string, predicates: string[]): Term[] {
    return predicates
      .flatMap((predicate) => statements.values(id, predicate))
      .flatMap((name) =>
        name.lang === undefined
          ? [...statements.values(name.value, 'literalForm'), ...statements.values(name.value, 'label')]
          : name,
      )
      .map(({ value, lang }) => term(tidy(value.includes('&#') ? decodeHTML(value) : value), lang?.toLowerCase()))
      .filter(({ text }) => text !== '');
  }

  return (id) => {
    const stated = literals(id, labelPredicates);
    const english =
      stated.find(({ lang }) => lang === 'en') ?? stated.find(({ lang }) => !lang || lang.startsWith('en-'));
    const fromId = english ? undefined : nameFromId(id);
    // Beside a label in another script, an id is often its transliteration, and the poorer name.
    const main =
      english ?? (fromId && stated.every(({ text }) => !/[^\p{sc=Latn}\P{L}]/u.test(text)) ? term(fromId) : stated[0]);
    const labels = distinctTerms([...(main ? [main] : []), ...stated].map(asWritten));
    const terms = distinctTerms([
      ...labels,
      ...literals(id, synonymPredicates).map(asWritten).flatMap(listed),
      ...(fromId ? [term(fromId)] : []),
    ]);
    return { label: main?.text ?? terms[0]?.text ?? localName(id), terms, labels: labels.length };
  };
}
