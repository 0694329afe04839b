import { badInput } from '../errors.js';

/** Members of a macrolanguage, which pages and users know by the wider name. */
const WIDER: Record<string, string> = { nb: 'no', nn: 'no', zlm: 'ms', prs: 'fa', fil: 'tl', als: 'sq' };

/** Codes of countries that are often typed for their languages. */
const COUNTRY_CODES: Record<string, string> = {
  ua: 'uk',
  cn: 'zh',
  jp: 'ja',
  kz: 'kk',
  by: 'be',
  cz: 'cs',
  dk: 'da',
  gr: 'el',
  us: 'en',
  gb: 'en',
  vn: 'vi',
  kr: 'ko',
  ch: 'zh',
  tw: 'zh',
};

const shortCodes = new Map<string, string>();

/** The ISO 639-1 code for a language tag where there is one, else the ISO 639-3 code. */
export function shortCode(tag: string): string {
  let code = shortCodes.get(tag);
  if (code === undefined) {
    const { language = 'und' } = new Intl.Locale(tag);
    code = WIDER[language] ?? language;
    shortCodes.set(tag, code);
  }
  return code;
}

function nameOf(code: string, inLanguage: string): string | undefined {
  return new Intl.DisplayNames([inLanguage], { type: 'language', fallback: 'none' }).of(code);
}

/** The code of a language that is named in English, Russian, Chinese or itself. */
function codeNamed(name: string): string | undefined {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const english = new Intl.DisplayNames(['en'], { type: 'language', fallback: 'none' });
  const known = codes.filter((code) => english.of(code));
  return (
    known.find((code) => english.of(code)?.toLowerCase() === name) ??
    known.find((code) => [code, 'ru', 'zh'].some((language) => nameOf(code, language)?.toLowerCase() === name))
  );
}

/** Turns what a user typed for a language (`RU`, `rus`, `ru-RU`, `russian`) into the code that pages are given. */
export function parseLanguage(text: string): string {
  const typed = text.trim().toLowerCase();
  const tag = /^([a-z]{2,3})(?:[-_.][\w.-]+)?$/.exec(typed)?.[1];
  const meant = tag && Object.hasOwn(COUNTRY_CODES, tag) ? COUNTRY_CODES[tag] : undefined;
  if (meant)
    throw badInput(`"${text}" is a country's code, not a language's. For ${nameOf(meant, 'en')}, use "${meant}".`);
  const code = tag && tag !== 'und' && nameOf(tag, 'en') ? tag : codeNamed(typed);
  if (!code) throw badInput(`"${text}" is not a known language. Use an ISO 639-1 code, such as en, ru or zh.`);
  return shortCode(code);
}
