import { isPrivateHost } from '../fetch/address.js';
import type { Hosts } from '../frontier/hosts.js';
import type { Plugin, UrlRule } from '../settings/plugin.js';
import type { Settings } from '../settings/settings.js';
import { Scope } from '../url/scope.js';
import { domainOf, hostnameOf, siteOf } from '../url/site.js';

/** The rules that keep a URL out before anything is asked of its host. */
export class Admission {
  readonly #settings: Settings;
  readonly #hosts: Hosts;
  readonly #scope: Scope;
  readonly #rules: UrlRule[];
  readonly #sites = new Set<string>();

  constructor(settings: Settings, hosts: Hosts, plugins: Plugin[]) {
    this.#settings = settings;
    this.#hosts = hosts;
    this.#rules = plugins.flatMap((plugin) => plugin.rules ?? []);
    const extensions = plugins.flatMap((plugin) => plugin.readers ?? []).flatMap((reader) => reader.extensions ?? []);
    this.#scope = new Scope({ ...settings, extensions });
    for (const { record } of hosts.all) {
      if (record.scoped) this.#scope.addSeed(`${record.origin}/`);
      if (settings.maxSites && !settings.rootsOnly) this.#sites.add(this.#siteOf(`${record.origin}/`));
    }
  }

  /** Takes a seed's host, or the one that a seed redirects to, into the scope. Returns whether it was new to it. */
  widen(url: string): boolean {
    const host = this.#hosts.of(url);
    if (host.record.scoped) return false;
    this.#hosts.update(host, { scoped: true });
    this.#scope.addSeed(url);
    return true;
  }

  /** Counts a URL's site against `--max-sites`, if there is room or it is counted already. */
  takeSite(url: string): boolean {
    const { maxSites } = this.#settings;
    if (!maxSites) return true;
    const site = this.#siteOf(url);
    if (!this.#sites.has(site) && this.#sites.size >= maxSites) return false;
    this.#sites.add(site);
    return true;
  }

  /** The name of the first rule that refuses a URL. */
  refusal(url: string, kind: 'link' | 'seed' | 'sitemap' = 'link'): string | undefined {
    const outside = kind === 'seed' ? undefined : this.#scope.refusal(url);
    // A sitemap is no page, so the rules about pages do not bind it.
    if (outside && (kind === 'link' || outside === 'out-of-scope')) return outside;
    if (!this.#settings.allowPrivate && !this.#hosts.find(url)?.record.trusted && isPrivateHost(hostnameOf(url))) {
      return 'private-address';
    }
    return kind === 'link' ? this.#rules.find((rule) => !rule.allows(url))?.name : undefined;
  }

  #siteOf(url: string): string {
    if (!this.#settings.rootsOnly) return siteOf(url);
    const { hostname, port } = new URL(url);
    return `${domainOf(hostname)}:${port}`;
  }
}
