import type { Document } from '../document/document.js';
import { languageOfParagraph } from '../text/language.js';
import { Writing } from '../text/writing.js';
import { SeenParagraphs } from './seen.js';

type Text = Pick<Document, 'text' | 'blocks'> & { lang: string };
type Script = keyof Writing['words'];

export interface Cleaning {
  kept: number;
  foreign: number;
  repeated: number;
}

const SCRIPTS: Record<string, Script> = { Latn: 'latin', Cyrl: 'cyrillic', Hans: 'han', Hant: 'han', Jpan: 'han' };
/** Of a paragraph's words, in its language's script. The rest may be names and terms. */
const OWN_SHARE = 0.4;
/** ISO 639's code for some language that is not listed. */
const UNNAMED = 'mis';

function wordsByScript(text: string): Writing['words'] {
  const writing = new Writing();
  writing.add(text, 0, text.length, 1);
  return writing.words;
}

function wordCount({ latin, cyrillic, han, other }: Writing['words']): number {
  return latin + cyrillic + han + other;
}

const usualScripts = new Map<string, Script>();

function usualScript(lang: string): Script {
  const script = usualScripts.get(lang) ?? SCRIPTS[new Intl.Locale(lang).maximize().script ?? ''] ?? 'other';
  usualScripts.set(lang, script);
  return script;
}

/** The script in which a page writes its language: the usual one, unless it hardly occurs, as in Serbian in Latin. */
function scriptOf({ text, lang }: Text): Script {
  const words = wordsByScript(text);
  const usual = usualScript(lang);
  if (words[usual] >= wordCount(words) / 20) return usual;
  return (Object.keys(words) as Script[]).reduce((most, script) => (words[script] > words[most] ? script : most));
}

/** Leaves out the paragraphs that would spoil a language corpus. Of those that repeat, the first stays. */
export class Cleaner {
  readonly paragraphs: Cleaning = { kept: 0, foreign: 0, repeated: 0 };
  readonly #languages: string[];
  readonly #seen = new SeenParagraphs();

  /** With no `languages`, each page keeps its own. */
  constructor(languages: string[]) {
    this.#languages = languages;
  }

  clean(page: Text): Text {
    const kept: Text = { text: '', blocks: [], lang: page.lang };
    const named = this.#languages.length > 0;
    const wanted = named ? this.#languages : [page.lang];
    const script = scriptOf(page);
    for (const { kind, level, start, end } of page.blocks) {
      const paragraph = page.text.slice(start, end);
      const spelling = paragraph.trim().toLowerCase();
      if (this.#seen.has(spelling)) {
        this.paragraphs.repeated++;
        continue;
      }
      const lang = kind === 'code' ? 'und' : languageOf(paragraph, page.lang, script, wanted);
      // Code and bare figures are in no language: they go only when one is asked for.
      if (!wanted.includes(lang) && (named || (lang !== 'und' && page.lang !== 'und'))) {
        this.paragraphs.foreign++;
        continue;
      }
      this.#seen.add(spelling);
      this.paragraphs.kept++;
      if (!wanted.includes(kept.lang)) kept.lang = lang;
      if (kept.text !== '') kept.text += '\n';
      kept.blocks.push({ kind, level, start: kept.text.length, end: kept.text.length + paragraph.length });
      kept.text += paragraph;
    }
    return kept;
  }
}

/** A line too short to judge passes for its page's language, but its script can still give it away. */
function languageOf(paragraph: string, pageLang: string, pageScript: Script, wanted: string[]): string {
  const words = wordsByScript(paragraph);
  if (wordCount(words) === 0) return 'und';
  const isIn = (script: Script): boolean => words[script] >= OWN_SHARE * wordCount(words);
  const lang = languageOfParagraph(paragraph, pageLang);
  if (lang !== pageLang || isIn(pageScript)) return lang;
  return wanted.find((other) => isIn(usualScript(other))) ?? UNNAMED;
}
