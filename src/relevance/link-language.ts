/** What a link says of its target's language. Sightings add up, so these are bits. */
export const WANTED = 1;
export const UNWANTED = 2;
/** The anchor is written in a script that a wanted language uses, or in another. */
export const WANTED_SCRIPT = 4;
export const OTHER_SCRIPT = 8;

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** Codes that URLs use far more often for something else. */
const NOT_LANGUAGES = new Set(
  'an as be by co cs go id ie ii in io is lb li lo mg mk mo my na no oc or os ps pi rm sc sh so ss st to ts'.split(' '),
);
const ALIASES = { cn: 'zh', tw: 'zh', ua: 'uk', jp: 'ja', su: 'ru', рф: 'ru', 'xn--p1ai': 'ru', rus: 'ru', eng: 'en' };
const SCRIPTS: Record<string, string> = { Hans: 'Han', Hant: 'Han', Jpan: 'Hiragana', Kore: 'Hangul' };

/** Guesses from a link alone whether it leads to a page in a wanted language. */
export class LanguageHints {
  readonly #wanted: string[];
  readonly #codes = new Map(Object.entries(ALIASES));
  /** Languages by their names, in English and in themselves. */
  readonly #names = new Map<string, string>();
  readonly #script: RegExp;

  constructor(wanted: string[]) {
    this.#wanted = wanted;
    const english = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
    const pairs = [...LETTERS].flatMap((first) => [...LETTERS].map((second) => first + second));
    for (const code of Intl.DisplayNames.supportedLocalesOf(pairs.filter((pair) => english.of(pair)))) {
      if (wanted.includes(code) || !NOT_LANGUAGES.has(code)) this.#codes.set(code, code);
      for (const names of [english, new Intl.DisplayNames(code, { type: 'language' })]) {
        this.#names.set((names.of(code) ?? code).toLowerCase(), code);
      }
    }
    const scripts = wanted.map((code) => new Intl.Locale(code).maximize().script ?? 'Latn');
    this.#script = new RegExp(`[${scripts.map((script) => `\\p{sc=${SCRIPTS[script] ?? script}}`).join('')}]`, 'u');
  }

  of(url: string, anchor: string, hreflang?: string): number {
    const lang = hreflang?.toLowerCase().match(/^[a-z]{2}\b/)?.[0] ?? this.#inAnchor(anchor) ?? this.#inUrl(url);
    const named = lang === undefined ? 0 : this.#wanted.includes(lang) ? WANTED : UNWANTED;
    return named | (this.#script.test(anchor) ? WANTED_SCRIPT : /\p{L}/u.test(anchor) ? OTHER_SCRIPT : 0);
  }

  #inAnchor(anchor: string): string | undefined {
    if (anchor.length > 24) return undefined;
    const name = anchor.toLowerCase().replace(/^(简体|繁體)| (version|язык)$|版$/g, '');
    return this.#names.get(name) ?? this.#codes.get(name);
  }

  /** A parameter outranks a folder or a file's ending, and those a subdomain or a country's domain. */
  #inUrl(url: string): string | undefined {
    const pathAt = url.indexOf('/', 8);
    const path = url.slice(pathAt).toLowerCase();
    const asked = /[?&](?:lang|language|locale|hl|lng)=([a-z]{2})(?![a-z])/.exec(path)?.[1];
    if (asked) return this.#codes.get(asked);
    for (const [, code] of path.matchAll(/[/.]([a-z]{2,3})(?:[-_][a-z]{2,4})?(?=\/|$|\.html?$)/g)) {
      if (this.#codes.has(code)) return this.#codes.get(code);
    }
    const labels = url.slice(url.indexOf('//') + 2, pathAt).split('.');
    const country = this.#codes.get(labels[labels.length - 1]);
    // Sites under any country's domain may be in English, so it only speaks for a language.
    return this.#codes.get(labels[0]) ?? (country && this.#wanted.includes(country) ? country : undefined);
  }
}
