import type { NetworkSettings } from '../fetch/reply.js';
import type { Robots } from '../fetch/robots.js';
import type { Focus, Reading } from '../relevance/strategy.js';
import type { PageFacts } from '../store/pages.js';
import type { Likeness } from './likeness.js';
import type { PackedLinks } from './links.js';

/** What all visits of a crawl share. Like leases and outcomes it is plain data, so it can go to any thread or machine. */
export interface VisitSettings {
  network: NetworkSettings;
  focus: Focus;
  sandbox: boolean;
  ignoreRobots: boolean;
  /** Whether a page's feeds count among its links. */
  feeds: boolean;
  rootsOnly: boolean;
  /** In a link study, only HTML that answers 200 is a page. */
  htmlOnly: boolean;
  /** What to ask sites' search forms; empty to leave them alone. */
  queries: string[];
  /** The seeds' `host:port` places that are private on their face, which a rendered page may call. */
  privateSeeds: string[];
}

export interface Lease {
  kind: 'page' | 'robots' | 'sitemap';
  url: string;
  /** Cookies, credentials and validators. */
  headers?: Record<string, string>;
  /** The URL has the host and port of a seed, so its address may be private. */
  trusted: boolean;
  /** How sure it must be that a page needs the browser. */
  render: 'never' | 'surely' | 'maybe' | 'always';
  /** The last try: keep a body that is shorter than promised. */
  lenient?: boolean;
  /** A worker died with it, so it must not share one with other pages. */
  alone?: boolean;
}

export interface PageResult {
  kind: 'page';
  facts: PageFacts;
  /** See `encodeContent`. */
  content: Uint8Array;
  reading: Reading;
  links: PackedLinks;
  likeness: Likeness;
  /** Set when the browser was used on a page that only might need it. */
  renderAdded?: 'text' | 'links' | 'nothing';
  /** Why a page that needs the browser had to do without. */
  unrendered?: { reason: string; detail: string };
}

export interface ListingResult {
  kind: 'listing';
  reading: Reading;
  links: PackedLinks;
  sitemaps: string[];
}

export interface FailureResult {
  kind: 'failure';
  /** `http-404`, `timeout`, `unreadable` and so on. */
  reason: string;
  detail?: string;
  /** Milliseconds that the server asked us to wait. */
  retryAfter?: number;
}

export type Result =
  | PageResult
  | ListingResult
  | FailureResult
  | { kind: 'redirect'; target: string }
  | { kind: 'unchanged' }
  | { kind: 'robots'; robots: Robots };

/** What the exchange with the host was like, whatever came of it. */
export interface Exchange {
  bytes: number;
  /** Milliseconds that the fetch took. */
  elapsed: number;
  /** Milliseconds of that which were surely the host's doing. */
  latency: number;
  address?: string;
  cookies: string[];
}

export interface Outcome {
  result: Result;
  /** Missing when no reply came. */
  exchange?: Exchange;
}

/** Where visits run: on threads, or on other machines. */
export interface Visitors {
  /** How many visits they can have under way now, where that is not the crawl's to say. */
  readonly capacity?: number;
  /** Never rejects for a fault of the page or of one worker. `onSent` is called when the request has really left. */
  visit(lease: Lease, onSent?: () => void): Promise<Outcome>;
  /** Abandons the visits under way, whose promises may then never settle. */
  close(): Promise<void>;
}

export function failed(reason: string, detail?: string): Outcome {
  return { result: { kind: 'failure', reason, detail } };
}
