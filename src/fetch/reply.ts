export interface Proxies {
  http?: string;
  https?: string;
  /** A `NO_PROXY` list. */
  bypass?: string;
  /** Given by flag, so that it serves loopback too. */
  explicit: boolean;
}

/** Plain data: it is sent to workers. */
export interface NetworkSettings {
  userAgent: string;
  /** Milliseconds for a whole request; 0 for no limit. */
  timeout: number;
  /** Bytes of a body after decompression; 0 for no limit. */
  maxBytes: number;
  /** Bytes a second, for all of one fetcher's requests together. */
  bandwidth?: number;
  allowPrivate: boolean;
  proxies: Proxies;
}

export interface Request {
  url: string;
  /** Cookies, credentials and validators. */
  headers?: Record<string, string>;
  /** The URL has the host and port of a seed, so its address may be private. */
  trusted: boolean;
  /** Replaces the crawl's size limit, for files that have their own: robots.txt and sitemaps. */
  maxBytes?: number;
}

export interface Reply {
  status: number;
  statusText: string;
  /** Names and values in turn, as received. */
  headers: string[];
  /** The body as received, still in its Content-Encoding. Empty when `unread`. */
  raw: Uint8Array;
  /** The body, decompressed. */
  body: Uint8Array;
  /** Why the body is not whole: the size limit, the time limit, or a connection that ended early. */
  cut?: 'size' | 'time' | 'short';
  /** The body was refused at the headers. */
  unread?: boolean;
  /** The address that was dialled, unless a proxy did it. */
  address?: string;
  /** Milliseconds from sending the request to the reply's headers. */
  latency: number;
}

export type FailureReason = 'dns' | 'connection' | 'timeout' | 'tls' | 'proxy' | 'bad-reply' | 'private-address';

export interface Failure {
  failure: FailureReason;
  /** The cause in a few words, never with credentials. */
  detail: string;
}

export interface FetchHooks {
  /** Called once the request has really left, which is when the host's delay starts. */
  onSent?(): void;
  /** Whether to download a body of this media type ('' when none is named). */
  wants?(mediaType: string): boolean;
  signal?: AbortSignal;
}
