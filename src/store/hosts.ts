import { type Database, keyOf } from './database.js';

/** One scheme, host and port. */
export interface HostRecord {
  origin: string;
  /** A seed has this origin, so its address may be private. */
  trusted?: boolean;
  /** A seed has it or redirects to it, so it sets the scope. */
  scoped?: boolean;
  address?: string;
  /** Milliseconds. */
  crawlDelay?: number;
  /** Milliseconds since 1970. */
  pausedUntil?: number;
  /** Why the last run gave it up. */
  trouble?: string;
  /** The places in its URLs that hold session ids. */
  sessionSlots?: Record<string, 'likely' | 'sure' | undefined>;
  /** Parameters, with their values, that have made no difference to its pages. */
  idleParams?: string[];
  /** How many of its pages with a date in the URL had something of their own to say, up to a limit. */
  datedPages?: number;
}

export async function loadHosts(index: Database): Promise<HostRecord[]> {
  const records: HostRecord[] = [];
  for await (const batch of index.range('h')) {
    for (const [, bytes] of batch) records.push(JSON.parse(bytes.toString()));
  }
  return records;
}

export function readHost(index: Database, number: number): HostRecord | undefined {
  return number < 0 ? undefined : index.getJson(keyOf('h', number));
}

export function saveHost(index: Database, number: number, record: HostRecord): void {
  index.putJson(keyOf('h', number), record);
}
