import dns from 'node:dns';
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { isLocalhostName } from './address.js';
import { codeOf, NetworkError } from './failure.js';

const KEPT_NAMES = 10_000;
const ANSWER_LIFE = 300_000;

function readHostsFile(): Map<string, string[]> {
  const path = process.platform === 'win32' ? `${process.env.SystemRoot}\\System32\\drivers\\etc\\hosts` : '/etc/hosts';
  const hosts = new Map<string, string[]>();
  try {
    for (const line of readFileSync(path, 'utf8').toLowerCase().split('\n')) {
      const [address, ...names] = line.split('#')[0].trim().split(/\s+/);
      if (isIP(address)) for (const name of names) hosts.set(name, [...(hosts.get(name) ?? []), address]);
    }
  } catch {
    // A machine need not have a hosts file.
  }
  return hosts;
}

function hasOnlyIpv6(): boolean {
  try {
    const outward = Object.values(networkInterfaces()).flatMap((list) => list?.filter((one) => !one.internal) ?? []);
    return outward.length > 0 && outward.every(({ family }) => family === 'IPv6');
  } catch {
    // Some sandboxes hide the interfaces.
    return false;
  }
}

const isAbsent = (error: unknown): boolean => ['ENOTFOUND', 'ENODATA'].includes(codeOf(error));

/**
 * Host names to addresses, cached. It asks through c-ares, because `dns.lookup` runs on the four pool threads that
 * LevelDB needs, where a few slow names would stall every write.
 */
export class NameCache {
  readonly #resolver = new dns.promises.Resolver({ timeout: 3000, tries: 2 });
  readonly #hosts = readHostsFile();
  readonly #families = hasOnlyIpv6() ? (['resolve6', 'resolve4'] as const) : (['resolve4', 'resolve6'] as const);
  readonly #answers = new Map<string, { addresses: Promise<string[]>; expires: number }>();
  #systemTurn: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor() {
    // A program that embeds the crawler may have chosen its servers with `dns.setServers`.
    const servers = dns.getServers();
    if (String(servers) !== String(this.#resolver.getServers())) this.#resolver.setServers(servers);
  }

  /** `mayBeLocal`: a private address would be accepted, so a name that only an intranet knows is worth looking for. */
  async addressesOf(name: string, mayBeLocal: boolean): Promise<string[]> {
    if (isLocalhostName(name)) return ['127.0.0.1', '::1'];
    const known = this.#answers.get(name);
    if (known && known.expires > performance.now()) return known.addresses;
    const addresses = this.#resolve(name, mayBeLocal);
    this.#answers.delete(name);
    this.#answers.set(name, { addresses, expires: performance.now() + ANSWER_LIFE });
    if (this.#answers.size > KEPT_NAMES) {
      const [oldest] = this.#answers.keys();
      this.#answers.delete(oldest);
    }
    try {
      return await addresses;
    } catch (error) {
      // A retry must ask again.
      this.#answers.delete(name);
      throw error;
    }
  }

  close(): void {
    this.#closed = true;
    this.#resolver.cancel();
  }

  async #resolve(name: string, mayBeLocal: boolean): Promise<string[]> {
    try {
      return (
        this.#hosts.get(name) ??
        (await this.#askServers(name).catch((error) => {
          const noServer = codeOf(error) === 'ECONNREFUSED';
          return noServer || (mayBeLocal && isAbsent(error)) ? this.#askSystem(name) : Promise.reject(error);
        }))
      );
    } catch (error) {
      throw new NetworkError('dns', isAbsent(error) ? 'no such host' : `the name lookup failed (${codeOf(error)})`);
    }
  }

  async #askServers(name: string): Promise<string[]> {
    const [usual, other] = this.#families;
    try {
      return await this.#resolver[usual](name).then((found) => (found.length ? found : this.#resolver[other](name)));
    } catch (error) {
      if (codeOf(error) !== 'ENODATA') throw error;
      return this.#resolver[other](name);
    }
  }

  /** Only the system knows search domains, mDNS and a VPN's names. One at a time, to leave the pool to the store. */
  async #askSystem(name: string): Promise<string[]> {
    const answer = this.#systemTurn.then(() => (this.#closed ? [] : dns.promises.lookup(name, { all: true })));
    this.#systemTurn = answer.catch(() => {});
    return (await answer).map(({ address }) => address);
  }
}
