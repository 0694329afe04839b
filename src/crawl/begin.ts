import { Corpus } from '../corpus/corpus.js';
import { badInput, type Warn } from '../errors.js';
import { isPrivateHost } from '../fetch/address.js';
import { checkProxies, proxiesFrom } from '../fetch/proxies.js';
import { loadTopic } from '../ontology/load.js';
import { createFocus } from '../relevance/focus.js';
import type { Focus } from '../relevance/strategy.js';
import type { Parsed } from '../settings/declare.js';
import { type crawlOptions, DEFAULT_MAX_PAGES, type resumeOptions } from '../settings/options.js';
import { loadPlugins } from '../settings/plugin.js';
import { resumed, type Settings, settingsOf } from '../settings/settings.js';
import { Store } from '../store/store.js';
import { parseLanguage } from '../text/language.js';
import { Scope } from '../url/scope.js';
import { hostnameOf, hostOf } from '../url/site.js';
import type { Visitors } from '../visit/lease.js';
import { checkAim, warnOfUnusedStrategies, warnOfWeakTerms } from './aim.js';
import { Budget } from './budget.js';
import { assemble, checkStrategy, type Parts, type Supplies, startVisitors } from './parts.js';
import { requeuePages, restore } from './restore.js';
import { collectSeeds, type Seeds } from './seeds.js';
import { Session } from './session.js';

const SEEDS_IN_A_COMMIT = 20_000;
const MOST_PRIVATE_SEEDS = 100;

/** A new crawl, checked but not yet written. */
export interface Plan {
  out: string;
  seeds: string[];
  /** The seeds that an earlier crawl found, and that are no more trusted than they were there. */
  untrusted: Set<string>;
  settings: Settings;
  focus: Focus;
  supplies: Supplies;
}

export async function plan(given: Seeds, options: Parsed<typeof crawlOptions>, warn: Warn): Promise<Plan> {
  const { out, ontology, plugin, proxy, redis } = options;
  if (!out) throw badInput('--out is required: the folder to keep the crawl in');
  if (/\.(jsonl?|csv|warc)(\.gz)?$/i.test(out)) {
    throw badInput(`--out is the crawl's folder. Name one, then write the file: ontocrawl export FOLDER --out ${out}`);
  }
  const languages = [...new Set(options.lang.map(parseLanguage))];
  const topic = await loadTopic({ ontology, topic: options.topic.length > 0 ? options.topic : undefined }, warn);
  const settings = settingsOf({ ...options, lang: languages }, topic !== undefined || languages.length > 0);
  const plugins = await loadPlugins(plugin);
  checkStrategy(settings.strategy, plugins);
  if (!options.strategy) warnOfUnusedStrategies(settings.strategy, plugins, warn);
  checkAim(settings, topic !== undefined, plugins);
  // Refuses a bad glob or top-level domain.
  new Scope({ ...settings, extensions: [] });
  const supplies = { session: new Session(), plugin, plugins, proxies: proxiesFrom(proxy, process.env), redis, warn };
  const { seeds, untrusted } = await collectSeeds(given, options.seeds, supplies.session, warn);
  if (seeds.length === 0) throw badInput('there is no seed: give a URL to start from, or --seeds FILE');
  checkProxies(supplies.proxies, seeds);
  settings.protectedHosts = supplies.session.protectedHosts;
  const privateSeeds = new Set(seeds.filter((seed) => isPrivateHost(hostnameOf(seed))).map(hostOf));
  settings.privateSeeds = [...privateSeeds].slice(0, MOST_PRIVATE_SEEDS);
  const focus = await createFocus(topic, languages);
  warnOfWeakTerms(focus, warn);
  return { out, seeds, untrusted, settings, focus, supplies };
}

export async function begin({ out, seeds, untrusted, settings, focus, supplies }: Plan): Promise<Parts> {
  const visitors = await startVisitors(settings, focus, supplies);
  return closingOnError(visitors, async () => {
    const store = await Store.create(out);
    return closingOnError(store, async () => {
      const parts = await assemble(new Corpus(store, settings, focus), supplies, visitors);
      for (const [at, seed] of seeds.entries()) {
        parts.discovery.seed(seed, !untrusted.has(seed));
        if ((at + 1) % SEEDS_IN_A_COMMIT === 0) await store.commit();
      }
      store.index.putJson('!settings', settings);
      store.index.putJson('!focus', focus);
      store.establish();
      return parts;
    });
  });
}

interface Again {
  folder: string;
  given: Partial<Parsed<typeof resumeOptions>>;
  /** Seeds that are given again for their passwords. */
  logins: Seeds;
  refresh: boolean;
  warn: Warn;
}

export async function beginAgain({ folder, given, logins, refresh, warn }: Again): Promise<Parts> {
  const corpus = await Corpus.open(folder, 'write');
  const { store } = corpus;
  return closingOnError(store, async () => {
    const settings = resumed(corpus.settings, given);
    const session = await sessionWith(logins, settings, folder);
    const plugin = given.plugin ?? settings.plugin;
    const plugins = await loadPlugins(plugin);
    checkStrategy(settings.strategy, plugins);
    const proxies = proxiesFrom(given.proxy ?? settings.proxy, process.env);
    const supplies = { session, plugin, plugins, proxies, redis: given.redis, warn };
    const visitors: Visitors = await startVisitors(settings, corpus.focus, supplies);
    return closingOnError(visitors, async () => {
      if (!refresh) {
        corpus.settings = settings;
        const parts = await assemble(corpus, supplies, visitors);
        store.index.putJson('!settings', settings);
        restore(parts);
        return parts;
      }
      // A refresh has budgets of its own, and leaves the crawl's settings as they are.
      const limits = {
        maxPages: given.maxPages ?? store.pages.size + store.urls.counts.states.failed + DEFAULT_MAX_PAGES,
        maxRelevant: given.maxRelevant && corpus.progress.tally.relevant + given.maxRelevant,
      };
      corpus.settings = { ...settings, ...limits, maxTime: given.maxTime };
      const parts = await assemble(corpus, supplies, visitors, new Budget(limits, 0, () => corpus.progress.tally));
      await requeuePages(parts);
      return parts;
    });
  });
}

async function sessionWith(logins: Seeds, { protectedHosts }: Settings, folder: string): Promise<Session> {
  const session = new Session();
  const { seeds } = await collectSeeds(logins, [], session);
  const stray = seeds.find((seed) => !session.protectedHosts.includes(hostOf(seed)));
  if (stray) throw badInput(`a crawl takes no new seeds, only a seed's password again, and ${stray} has none`);
  const missing = protectedHosts.find((host) => !session.protectedHosts.includes(host));
  if (missing) {
    throw badInput(
      `the password for ${missing} is not stored: give its seed again after ${folder}, as in https://USER:PASSWORD@${missing}/`,
    );
  }
  return session;
}

async function closingOnError<T>(resource: { close(): Promise<void> }, use: () => Promise<T>): Promise<T> {
  try {
    return await use();
  } catch (error) {
    await resource.close();
    throw error;
  }
}
