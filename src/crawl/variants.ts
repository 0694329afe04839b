import type { Host, Hosts } from '../frontier/hosts.js';
import type { PageRecord } from '../store/pages.js';
import type { Store } from '../store/store.js';
import { type Fingerprint, fingerprintOf, identify } from '../url/identity.js';
import { splitOnce } from '../url/variable.js';

/** A parameter is idle once it has made no difference to this many different pages. */
const PAGES = 3;
const MOST_IDLE = 16;

function partsOf(url: string): { path: string; parameters: string[] } {
  const [path, query] = url.includes('#') ? [url, ''] : splitOnce(url, '?');
  return { path, parameters: query.split('&').filter(Boolean) };
}

/**
 * Learns which parameters make no difference on a host, such as `view=full`, and so which links probably lead to a page
 * that is already stored. The value is part of what is learned: `page=1` is often idle where `page=2` is not.
 */
export class Variants {
  readonly #store: Store;
  readonly #hosts: Hosts;

  constructor(store: Store, hosts: Hosts) {
    this.#store = store;
    this.#hosts = hosts;
  }

  /** Whether a stored page's URL differs from this one in idle parameters alone. */
  isVariant(id: number, url: string): boolean {
    const idle = this.#hostOf(id).record.idleParams;
    return idle?.length ? this.#hasTwin(id, fingerprintWithout(url, idle)) : false;
  }

  /** Takes note of a new page. */
  note({ id, url, duplicateOf }: PageRecord): void {
    const host = this.#hostOf(id);
    if (duplicateOf !== undefined) this.#compare(host, url, duplicateOf);
    const idle = host.record.idleParams;
    if (!idle?.length) return;
    const held = partsOf(url).parameters.filter((one) => idle.includes(one));
    if (held.length === 0) return;
    const fingerprint = fingerprintWithout(url, idle);
    if (duplicateOf === undefined && this.#hasTwin(id, fingerprint)) {
      for (const parameter of held) this.#weigh(host, parameter, () => []);
    }
    this.#store.index.put(`v${fingerprint}`, Buffer.alloc(1));
  }

  #hasTwin(id: number, fingerprint: Fingerprint): boolean {
    const { urls, index } = this.#store;
    const bare = urls.fingerprints.find(...fingerprint);
    return (bare >= 0 && bare !== id && urls.page(bare) >= 0) || index.get(`v${fingerprint}`) !== undefined;
  }

  #compare(host: Host, url: string, original: number): void {
    const [short, long] = [url, this.#store.pages.get(original).record.url]
      .map(partsOf)
      .sort((a, b) => a.parameters.length - b.parameters.length);
    if (short.path !== long.path || !short.parameters.every((one) => long.parameters.includes(one))) return;
    for (const parameter of long.parameters.filter((one) => !short.parameters.includes(one))) {
      this.#weigh(host, parameter, (repeated) => [...new Set([...repeated, original])].slice(0, PAGES));
    }
  }

  /** The evidence is the pages that a parameter has repeated since it last made a difference. */
  #weigh(host: Host, parameter: string, change: (repeated: number[]) => number[]): void {
    const { index } = this.#store;
    const key = `p${fingerprintOf(`${host.number} ${parameter}`)}`;
    const repeated = change(index.getJson<number[]>(key) ?? []);
    index.putJson(key, repeated);
    const { idleParams = [] } = host.record;
    const isIdle = repeated.length === PAGES;
    if (isIdle === idleParams.includes(parameter)) return;
    const others = idleParams.filter((other) => other !== parameter);
    this.#hosts.update(host, { idleParams: isIdle ? [...others, parameter].slice(-MOST_IDLE) : others });
  }

  #hostOf(id: number): Host {
    return this.#hosts.all[this.#store.urls.host(id)];
  }
}

function fingerprintWithout(url: string, idle: string[]): Fingerprint {
  const { path, parameters } = partsOf(url);
  const query = parameters.filter((one) => !idle.includes(one)).join('&');
  return identify(`${path}?${query}`.replace(/\?$/, '')).fingerprint;
}
