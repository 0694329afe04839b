import { badInput } from '../errors.js';

/** Checks what was given for an option, as a flag's text or as a program's value. `name` is for the message. */
export type Parser<Given, Value> = (given: Given, name: string) => Value;

function refuse(name: string, expected: string, given: unknown): never {
  const shown = typeof given === 'string' ? `"${given}"` : String(given);
  throw badInput(`${name} expects ${expected}, but got ${shown}`);
}

export const text: Parser<string, string> = (given, name) =>
  typeof given === 'string' && given.trim() !== '' ? given : refuse(name, 'some text', given);

export const headerText: Parser<string, string> = (given, name) =>
  /^[ -~]+$/.test(text(given, name))
    ? given.trim()
    : refuse(name, 'one line of ASCII', JSON.stringify(given).slice(1, -1));

export const toggle: Parser<boolean, boolean> = (given, name) =>
  typeof given === 'boolean' ? given : refuse(name, 'true or false', given);

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): Parser<number, number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  return (given, name) => {
    const value = /^\d+$/.test(String(given).trim()) ? Number(given) : Number.NaN;
    return value >= least && value <= most ? value : refuse(name, `a whole number ${range}`, given);
  };
}

export const fraction: Parser<number, number> = (given, name) => {
  const value = String(given).trim() === '' ? Number.NaN : Number(given);
  return value >= 0 && value <= 1 ? value : refuse(name, 'a number from 0 to 1', given);
};

export function oneOf<const Choice extends string>(...choices: Choice[]): Parser<Choice, Choice> {
  return (given, name) => (choices.includes(given) ? given : refuse(name, `one of ${choices.join(', ')}`, given));
}

/** A program may give a plain number of the smallest unit. Typed text needs its unit, unless it is 0. */
function measure(units: Record<string, number | undefined>, expected: string): Parser<string | number, number> {
  return (given, name) => {
    if (typeof given === 'number') return given >= 0 && Number.isFinite(given) ? given : refuse(name, expected, given);
    const [, amount, unit = ''] = /^(\d+\.?\d*|\.\d+)\s*([a-z]*)$/.exec(String(given).trim().toLowerCase()) ?? [];
    if (Number(amount) === 0) return 0;
    const factor = Object.hasOwn(units, unit) ? units[unit] : undefined;
    return factor ? Math.ceil(Number(amount) * factor) : refuse(name, expected, given);
  };
}

export const duration = measure(
  { ms: 1, s: 1000, sec: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 },
  'a duration with its unit, such as 500ms, 30s, 10m or 2h',
);

export const size = measure(
  { b: 1, k: 1024, kb: 1024, m: 1024 ** 2, mb: 1024 ** 2, g: 1024 ** 3, gb: 1024 ** 3 },
  'a size with its unit, such as 200kb or 20mb',
);

/** One value or several. */
export function many<Given, Value>(parse: Parser<Given, Value>): Parser<Given | readonly Given[], Value[]> {
  return (given, name) => (Array.isArray(given) ? given : [given]).map((one) => parse(one, name));
}

/** Several values, also within one text with commas between them. */
export const commaList: Parser<string | readonly string[], string[]> = (given, name) => [
  ...new Set(many(text)(given, name).flatMap((one) => one.split(/[\s,]+/).filter(Boolean))),
];
