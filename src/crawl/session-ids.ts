import type { Host, Hosts } from '../frontier/hosts.js';
import type { Database } from '../store/database.js';
import { fingerprintOf } from '../url/identity.js';
import { type Slot, slotsOf } from '../url/variable.js';

/** Repeats that show a slot to be a session id, beyond three for each time that it made a difference. */
const REPEATS = { token: 3, number: 10 };
/** Differences that show a slot to be part of a page's address. */
const DIFFERENCES = 3;
/** Until so many different pages have repeated, each page has to show for itself that the slot does not matter. */
const PAGES_TO_BE_SURE = 5;
const MOST_REMEMBERED = 20_000;

interface Evidence {
  repeats: number;
  differences: number;
  /** The first few of the repeated pages. One alone may be an error page. */
  repeated: [url: string, content: string][];
}

/** Two pages say the same if either hash agrees. */
interface Says {
  content: string;
  /** Without the tokens that the page spells out, where its URL has one. */
  tokenless?: number;
}

/** What a blanked URL first gave, how often that came again, and the page that led to it. */
interface Seen extends Says {
  repeats: number;
  parent: number;
}

/**
 * Learns where a host puts session ids, under any name or in the path: URLs that differ only there keep giving the
 * same page. From then on a URL is fetched only if it is new apart from that. The evidence is kept on disk.
 */
export class SessionIds {
  readonly #index: Database;
  readonly #hosts: Hosts;
  /** Slots that are known to matter, which most pages of most sites have. */
  readonly #telling = new Set<string>();

  constructor(index: Database, hosts: Hosts) {
    this.#index = index;
    this.#hosts = hosts;
  }

  /** Whether a URL is a fetched one with another session id. */
  repeats({ record: { sessionSlots } }: Host, url: string, parent: number): boolean {
    if (!sessionSlots) return false;
    return slotsOf(url).some((slot) => {
      const trust = sessionSlots[slot.name];
      const seen = trust ? this.#seen(slot) : undefined;
      // Two links from one page that differ only here are more likely two things than one.
      return seen !== undefined && (seen.repeats > 0 || (trust === 'sure' && seen.parent !== parent));
    });
  }

  note(host: Host, url: string, parent: number, says: Says): void {
    const slots = slotsOf(url).filter(({ name }) => !this.#telling.has(`${host.number} ${name}`));
    // Two slots may blank the same place, so all are read before any is written.
    for (const [slot, seen] of slots.map((one) => [one, this.#seen(one)] as const)) {
      const same = seen && (seen.content === says.content || (says.tokenless && seen.tokenless === says.tokenless));
      const repeats = seen ? seen.repeats + 1 : 0;
      if (!seen || same) this.#index.putJson(keyFor(slot.blanked), { ...says, repeats, parent } satisfies Seen);
      if (seen) this.#weigh(host, slot, same ? String(says.tokenless ?? says.content) : undefined);
    }
  }

  #weigh(host: Host, { name: slot, blanked, isToken }: Slot, repeated: string | undefined): void {
    const name = `${host.number} ${slot}`;
    const evidence = this.#index.getJson<Evidence>(keyFor(name)) ?? { repeats: 0, differences: 0, repeated: [] };
    if (repeated === undefined) evidence.differences++;
    else {
      evidence.repeats++;
      const isNew = evidence.repeated.every(([url, content]) => url !== blanked && content !== repeated);
      if (isNew && evidence.repeated.length < PAGES_TO_BE_SURE) evidence.repeated.push([blanked, repeated]);
    }
    this.#index.putJson(keyFor(name), evidence);
    const { repeats, differences } = evidence;
    const isSession =
      evidence.repeated.length > 1 && repeats >= REPEATS[isToken ? 'token' : 'number'] + 3 * differences;
    const isSure = isToken && evidence.repeated.length >= PAGES_TO_BE_SURE;
    const trust = isSession ? (isSure ? 'sure' : 'likely') : undefined;
    const known = host.record.sessionSlots;
    if (trust !== known?.[slot]) this.#hosts.update(host, { sessionSlots: { ...known, [slot]: trust } });
    if (differences >= DIFFERENCES && differences > repeats) {
      if (this.#telling.size >= MOST_REMEMBERED) this.#telling.clear();
      this.#telling.add(name);
    }
  }

  #seen({ blanked }: Slot): Seen | undefined {
    return this.#index.getJson(keyFor(blanked));
  }
}

function keyFor(text: string): string {
  return `i${fingerprintOf(text)}`;
}
