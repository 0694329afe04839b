import { isPrivateHost } from '../fetch/address.js';
import type { Hosts } from '../frontier/hosts.js';
import type { Plugin, UrlRule } from '../settings/plugin.js';
import type { Settings } from '../settings/settings.js';
import { Flag, type Urls } from '../store/urls.js';
import { Scope } from '../url/scope.js';
import { domainPlaceOf, hostnameOf, siteOf } from '../url/site.js';

/** The rules that keep a URL out before anything is asked of its host. */
export class Admission {
  readonly #settings: Settings;
  readonly #hosts: Hosts;
  readonly #scope: Scope;
  readonly #rules: UrlRule[];
  readonly #sites = new Set<string>();

  constructor(settings: Settings, urls: Urls, hosts: Hosts, plugins: Plugin[]) {
    this.#settings = settings;
    this.#hosts = hosts;
    this.#rules = plugins.flatMap((plugin) => plugin.rules ?? []);
    const extensions = plugins.flatMap((plugin) => plugin.readers ?? []).flatMap((reader) => reader.extensions ?? []);
    this.#scope = new Scope({ ...settings, extensions });
    for (const { record } of hosts.all) if (record.scoped) this.#scope.addSeed(`${record.origin}/`);
    if (settings.maxSites) this.#recountSites(urls);
  }

  /** Whether `--max-sites` would let another site in. */
  get hasRoom(): boolean {
    return !this.#settings.maxSites || this.#sites.size < this.#settings.maxSites;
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
    if (!this.#settings.maxSites) return true;
    const site = this.#siteOf(url);
    if (!this.#sites.has(site) && !this.hasRoom) return false;
    this.#sites.add(site);
    return true;
  }

  /** The name of the first rule that refuses a URL. */
  refusal(url: string, kind: 'link' | 'seed' | 'sitemap' = 'link'): string | undefined {
    const outside = kind === 'seed' ? undefined : this.#scope.refusal(url);
    // A sitemap is no page, so the rules about pages do not bind it.
    if (outside && (kind === 'link' || outside === 'out-of-scope')) return outside;
    if (!this.#settings.allowPrivate && this.#isForbidden(url)) return 'private-address';
    return kind === 'link' ? this.#rules.find((rule) => !rule.allows(url))?.name : undefined;
  }

  #isForbidden(url: string): boolean {
    const host = this.#hosts.find(url);
    if (host?.record.trusted) return false;
    const isPrivate = host?.isPrivate ?? isPrivateHost(hostnameOf(url));
    if (host) host.isPrivate = isPrivate;
    return isPrivate;
  }

  #siteOf(url: string): string {
    return this.#settings.rootsOnly ? domainPlaceOf(url) : siteOf(url);
  }

  /** The sites that earlier runs took in. A host's record does not tell, since a refused seed has one too. */
  #recountSites(urls: Urls): void {
    const used = new Set<number>();
    for (let id = 0; id < urls.size; id++) {
      if (urls.host(id) >= 0) used.add(urls.host(id));
      else if (urls.has(id, Flag.root)) this.#sites.add(this.#siteOf(urls.url(id)));
    }
    for (const host of used) this.#sites.add(this.#siteOf(`${this.#hosts.all[host].record.origin}/`));
  }
}
