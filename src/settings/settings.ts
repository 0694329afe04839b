import { resolve } from 'node:path';
import { badInput } from '../errors.js';
import type { Parsed } from './declare.js';
import { type crawlOptions, DEFAULT_MAX_PAGES, type resumeOptions } from './options.js';

type Options = Parsed<typeof crawlOptions>;

/** What a crawl stores of its options. Passwords and functions are not among them: it only notes that it had some. */
export interface Settings extends Omit<Options, 'out' | 'seeds' | 'redis' | 'plugin' | 'strategy' | 'maxPages'> {
  strategy: string;
  /** 0 for no limit. */
  maxPages: number;
  /** Files, by absolute path. */
  plugin: string[];
  hadPluginObjects: boolean;
  hadProxyPassword: boolean;
  /** The hosts whose seeds had a password. */
  protectedHosts: string[];
  /** The seeds' `host:port` places that are private on their face. */
  privateSeeds: string[];
}

export function settingsOf(
  { out: _out, seeds: _seeds, redis: _redis, ...options }: Options,
  focused: boolean,
): Settings {
  const { maxRelevant, maxTime, depth, maxSites, siteDepth, rootsOnly } = options;
  if (siteDepth !== undefined && (depth !== undefined || rootsOnly)) {
    throw badInput("--site-depth counts from each site's front page, so it cannot go with --depth or --roots-only");
  }
  const limited = Boolean(maxRelevant || maxTime || maxSites) || (depth ?? siteDepth) !== undefined;
  return {
    ...options,
    ...storable(options),
    plugin: filesOf(options.plugin),
    strategy: options.strategy ?? (focused && !rootsOnly && siteDepth === undefined ? 'focused' : 'plain'),
    maxPages: options.maxPages ?? (limited ? 0 : DEFAULT_MAX_PAGES),
    protectedHosts: [],
    privateSeeds: [],
  };
}

/** The stored settings with what was given again. */
export function resumed(
  stored: Settings,
  { redis: _redis, ...given }: Partial<Parsed<typeof resumeOptions>>,
): Settings {
  if (stored.hadProxyPassword && !given.proxy) {
    throw badInput("the proxy's password is not stored: give --proxy again, with the password");
  }
  if (stored.hadPluginObjects && !given.plugin) {
    throw badInput('this crawl was given a plug-in as an object, which cannot be stored: give the plug-in again');
  }
  if (stored.siteDepth !== undefined && given.depth !== undefined) {
    throw badInput('this crawl has a --site-depth, which cannot go with --depth');
  }
  const plugin = given.plugin ?? stored.plugin;
  return { ...stored, ...given, ...storable({ plugin, proxy: given.proxy ?? stored.proxy }), plugin: filesOf(plugin) };
}

function filesOf(plugins: Options['plugin']): string[] {
  return plugins.flatMap((plugin) => (typeof plugin === 'string' ? resolve(plugin) : []));
}

function storable({
  plugin,
  proxy,
}: Pick<Options, 'plugin' | 'proxy'>): Pick<Settings, 'proxy' | 'hadPluginObjects' | 'hadProxyPassword'> {
  return {
    proxy: proxy?.replace(/^(\w+:\/\/)?.*@/s, '$1'),
    hadProxyPassword: proxy?.includes('@') ?? false,
    hadPluginObjects: plugin.some((one) => typeof one !== 'string'),
  };
}
