import { badInput } from '../errors.js';
import type { Parser } from './values.js';

/** An option, declared once: its flag, help, type and check all follow from this. */
export interface Declaration<Given = never, Value = unknown> {
  /** The heading that it stands under in `--help`. */
  group?: string;
  /** What the flag takes, such as `<n>`; with `...` it may be repeated. A flag without one is a switch. */
  takes?: string;
  help: string;
  parse: Parser<Given, Value>;
  /** As a user would give it. */
  default?: Given;
}

export type Declarations = Record<string, Omit<Declaration, 'default'> & { default?: unknown }>;

/** The options as a program gives them. */
export type Given<Table extends Declarations> = { [Name in keyof Table]?: Parameters<Table[Name]['parse']>[0] };

/** The options once they are checked, with their defaults. */
export type Parsed<Table extends Declarations> = {
  -readonly [Name in keyof Table]:
    | ReturnType<Table[Name]['parse']>
    | (Table[Name] extends { default: unknown } ? never : undefined);
};

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Checks the options that were given, and adds none. */
export function parseGiven<Table extends Declarations>(table: Table, given: Given<Table>): Partial<Parsed<Table>> {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      if (!Object.hasOwn(table, name)) {
        throw badInput(`unknown option "${name}": the options here are ${Object.keys(table).join(', ')}`);
      }
      return [name, table[name].parse(value as never, flagOf(name))];
    }),
  ) as Partial<Parsed<Table>>;
}

export function parseOptions<Table extends Declarations>(table: Table, given: Given<Table>): Parsed<Table> {
  const defaults = Object.fromEntries(Object.entries(table).map(([name, option]) => [name, option.default]));
  return { ...parseGiven(table, defaults as Given<Table>), ...parseGiven(table, given) } as Parsed<Table>;
}

export function pick<Table extends Declarations, Name extends keyof Table>(
  table: Table,
  names: Name[],
): Pick<Table, Name> {
  return Object.fromEntries(names.map((name) => [name, table[name]])) as Pick<Table, Name>;
}

export function omit<Table extends object, Name extends keyof Table>(table: Table, names: Name[]): Omit<Table, Name> {
  return Object.fromEntries(Object.entries(table).filter(([name]) => !names.includes(name as Name))) as Omit<
    Table,
    Name
  >;
}
