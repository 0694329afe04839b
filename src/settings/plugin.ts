import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Block, DocumentReader } from '../document/document.js';
import { badInput, messageOf } from '../errors.js';
import type { StrategyFactory } from '../relevance/strategy.js';

/** Scores a page from 0 to 1, where 0.5 or more is on topic. `undefined` leaves it to the built-in judge. */
export type PageJudge = (page: {
  url: string;
  title: string;
  text: string;
  blocks: Block[];
  lang: string;
}) => number | undefined | Promise<number | undefined>;

export interface UrlRule {
  /** The skip reason that `status` and `explain` show. */
  name: string;
  allows(url: string): boolean;
}

/** A user's own parts of a crawler. A file gives one as its default export. */
export interface Plugin {
  /** By the name that `--strategy` takes. */
  strategies?: Record<string, StrategyFactory>;
  judge?: PageJudge;
  rules?: UrlRule[];
  readers?: DocumentReader[];
}

const isFunction = (value: unknown): boolean => typeof value === 'function';

const PARTS: Record<string, { shape: string; fits(part: never): boolean } | undefined> = {
  strategies: { shape: 'an object of functions', fits: (part: object) => isObjectOf(part, isFunction) },
  judge: { shape: 'a function', fits: isFunction },
  rules: {
    shape: 'a list of { name, allows(url) }',
    fits: (part: UrlRule[]) => Array.isArray(part) && part.every((rule) => rule?.name && isFunction(rule.allows)),
  },
  readers: {
    shape: 'a list of { accepts(mediaType), read(source) }',
    fits: (part: DocumentReader[]) =>
      Array.isArray(part) && part.every((reader) => isFunction(reader?.accepts) && isFunction(reader.read)),
  },
};

function isObjectOf(value: unknown, fits: (member: unknown) => boolean): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && Object.values(value).every(fits);
}

export function loadPlugins(plugins: (string | Plugin)[]): Promise<Plugin[]> {
  return Promise.all(
    plugins.map(async (plugin) => (typeof plugin === 'string' ? load(plugin) : checked(plugin, 'the plug-in'))),
  );
}

async function load(file: string): Promise<Plugin> {
  const module = await import(pathToFileURL(resolve(file)).href).catch((error: unknown) => {
    const missing = (error as { url?: string }).url === pathToFileURL(resolve(file)).href;
    throw badInput(`cannot load the plug-in ${file}: ${missing ? 'there is no such file' : messageOf(error)}`);
  });
  return checked(module.default ?? { ...module }, `the plug-in ${file}`);
}

function checked(plugin: Plugin, name: string): Plugin {
  const parts = Object.entries(plugin).filter(([, part]) => part !== undefined);
  const expected = `a plug-in has any of ${Object.keys(PARTS).join(', ')}`;
  if (parts.length === 0) throw badInput(`${name} has no parts: ${expected}`);
  for (const [key, part] of parts) {
    const kind = PARTS[key];
    if (!kind) throw badInput(`${name} has an unknown part "${key}": ${expected}`);
    if (!kind.fits(part as never)) throw badInput(`in ${name}, "${key}" must be ${kind.shape}`);
  }
  return plugin;
}
