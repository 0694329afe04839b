const LOCALES = ['en', 'ru', 'uk', 'de', 'fr', 'es', 'it', 'pt', 'pl'];

export const YEAR = /(?<!\d)(?:19|20|21)\d\d(?!\d)/g;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
/** Each `\0` stands for a name or a year. */
const BESIDE_NAME = new RegExp(
  String.raw`(?<!\d)(?:${DAY}[ ./-]){1,2}\0|\0(?:[ ./-]${DAY}(?!\d)){1,2}|(?:(?<!\d)\d\d?\s+){6,}\d\d?`,
  'g',
);
const CHINESE = /(?:\d{1,4}|[〇一二三四五六七八九十]{1,4}) ?[年月日]|(?:星期|周)[一二三四五六日天]/g;

const COUNTED = /(?:month|week|day|year|месяц|неделя|день|год)[ #:=]{1,2}-?\d+/gi;

let names: Set<string> | undefined;

/** Of months and weekdays, in full and short, alone and inflected. */
function dateNames(): Set<string> {
  const days = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 1 + month, 12));
  const words = LOCALES.flatMap((locale) =>
    (['long', 'short'] as const).flatMap((length) =>
      [{ month: length }, { month: length, weekday: length, day: 'numeric' as const }].flatMap((fields) => {
        const format = new Intl.DateTimeFormat(locale, fields);
        return days.flatMap((day) => format.format(day).match(/\p{L}+/gu) ?? []);
      }),
    ),
  );
  return new Set(words.map((word) => word.toLowerCase()));
}

function markDates(text: string): string {
  names ??= dateNames();
  const known = names;
  return text
    .replace(CHINESE, '\0\0')
    .replace(/(?<![\p{L}\d])\p{L}+/gu, (word) => (known.has(word.toLowerCase()) ? '\0' : word))
    .replace(YEAR, '\0')
    .replace(BESIDE_NAME, '\0\0');
}

/** Whether a text names a month or a day of some year. */
export function hasDate(text: string): boolean {
  return text.search(YEAR) >= 0 && /\0,? ?\0/.test(markDates(text));
}

/** A text without its dates, and without the grid of a month's days. */
export function withoutDates(text: string): string {
  return markDates(text.replace(COUNTED, '')).replaceAll('\0', '');
}

const STAMP =
  /(?:\d{4}-\d\d-\d\d[T ])?(?<!\d)\d\d?:\d\d:\d\d[\d.]*Z?|(?<!\d)1\d{9}(?:\d{3})?(?!\d)|(?:\bmirror\b|\bcopy\b|зеркало|копия|镜像)(?: of\b| ?[#№]?\d+)?/gi;

/** A text without what marks one serving of it: the time to the second, or that it is a mirror. */
export function withoutStamps(text: string): string {
  return text.replace(STAMP, '');
}
