import type { Corpus } from '../corpus/corpus.js';
import type { Hosts } from '../frontier/hosts.js';
import { rootOf } from '../url/identity.js';
import { domainPlaceOf, hostnameOf, isDomainName } from '../url/site.js';
import type { Admission } from './admission.js';

/** In a crawl of roots, a domain's front page is a guess: many domains answer only with `www.`, and some only without. */
export class Spellings {
  readonly #corpus: Corpus;
  readonly #hosts: Hosts;
  readonly #admission: Admission;
  /** Roots that are on their second spelling. */
  readonly #changed = new Set<number>();

  constructor(corpus: Corpus, hosts: Hosts, admission: Admission) {
    this.#corpus = corpus;
    this.#hosts = hosts;
    this.#admission = admission;
  }

  /** Changes the spelling of a root whose host cannot be reached. Returns whether the new one is still to be tried. */
  change(id: number): boolean {
    const { urls } = this.#corpus.store;
    if (!this.#corpus.settings.rootsOnly) return false;
    const url = urls.url(id);
    if (!isDomainName(hostnameOf(url)) || urls.fingerprints.find(...rootOf(url).fingerprint) !== id) return false;
    const other =
      hostnameOf(url) === domainPlaceOf(url) ? url.replace('://', '://www.') : url.replace('://www.', '://');
    if (this.#admission.refusal(other)) return false;
    urls.setUrl(id, other);
    urls.setHost(id, this.#hosts.of(other).number);
    if (this.#changed.delete(id)) return false;
    this.#changed.add(id);
    return true;
  }
}
