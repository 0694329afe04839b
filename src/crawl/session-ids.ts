import type { Host, Hosts } from '../frontier/hosts.js';
import type { Database } from '../store/database.js';
import { fingerprintOf } from '../url/identity.js';
import { type Slot, slotsOf } from '../url/variable.js';

/** Repeats that show a slot to be a session id, beyond three for each time that it made a difference. */
const REPEATS = { token: 3, number: 10 };
/** Differences that show a slot to be part of a page's address. */
const DIFFERENCES = 3;
const MOST_REMEMBERED = 20_000;

interface Evidence {
  repeats: number;
  differences: number;
  /** Up to two of the repeated pages. One alone may be an error page. */
  repeated: [url: string, content: string][];
}

/** The first content that a blanked URL gave, and how often it came again. */
type Seen = [content: string, repeats: number];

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
  repeats({ record: { sessionSlots } }: Host, url: string): boolean {
    if (!sessionSlots) return false;
    return slotsOf(url).some(
      // A number may yet be the address of something, so each page has to confirm it once.
      (slot) => sessionSlots.includes(slot.name) && (this.#seen(slot)?.[1] ?? -1) >= (slot.isToken ? 0 : 1),
    );
  }

  /** `content` is the same for pages that say the same. */
  note(host: Host, url: string, content: string): void {
    const slots = slotsOf(url).filter(({ name }) => !this.#telling.has(`${host.number} ${name}`));
    // Two slots may blank the same place, so all are read before any is written.
    for (const [slot, seen] of slots.map((one) => [one, this.#seen(one)] as const)) {
      const name = `${host.number} ${slot.name}`;
      if (!seen || seen[0] === content) this.#index.putJson(keyFor(slot.blanked), [content, seen ? seen[1] + 1 : 0]);
      if (seen) this.#weigh(host, slot, name, seen[0] === content ? content : undefined);
    }
  }

  #weigh(host: Host, { name: slot, blanked, isToken }: Slot, name: string, repeated: string | undefined): void {
    const evidence = this.#index.getJson<Evidence>(keyFor(name)) ?? { repeats: 0, differences: 0, repeated: [] };
    if (repeated === undefined) evidence.differences++;
    else {
      evidence.repeats++;
      const isNew = evidence.repeated.every(([url, content]) => url !== blanked && content !== repeated);
      if (isNew && evidence.repeated.length < 2) evidence.repeated.push([blanked, repeated]);
    }
    this.#index.putJson(keyFor(name), evidence);
    const { repeats, differences } = evidence;
    const isSession =
      evidence.repeated.length > 1 && repeats >= REPEATS[isToken ? 'token' : 'number'] + 3 * differences;
    const known = host.record.sessionSlots ?? [];
    if (isSession !== known.includes(slot)) {
      this.#hosts.update(host, { sessionSlots: isSession ? [...known, slot] : known.filter((one) => one !== slot) });
    }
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
