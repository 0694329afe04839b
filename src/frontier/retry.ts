export interface RetryRule {
  /** In one run. `resume` starts the count again. */
  tries: number;
  /** Milliseconds before the second try, doubled for each further one. */
  firstWait: number;
  /** The whole host is paused, and not only the URL. */
  pausesHost?: boolean;
  /** It may be the host that is gone, and not the page. */
  strike?: boolean;
  /** A host that does this to one URL after another is not worth asking twice. */
  ofHost?: boolean;
}

/** The longest that a crawl with nothing else to do waits for a host, beyond the delay that the user set. */
export const LONGEST_WAIT = 5 * 60_000;

const OVERLOAD: RetryRule = { tries: 6, firstWait: 1000, pausesHost: true };
const SERVER_ERROR: RetryRule = { tries: 4, firstWait: 250, ofHost: true };

const RULES: Record<string, RetryRule | undefined> = {
  'http-429': OVERLOAD,
  'http-503': OVERLOAD,
  'http-408': SERVER_ERROR,
  connection: { tries: 4, firstWait: 250, strike: true, ofHost: true },
  proxy: { tries: 3, firstWait: 250, strike: true },
  dns: { tries: 2, firstWait: 500, strike: true },
  timeout: { tries: 3, firstWait: 500, strike: true, ofHost: true },
  tls: { tries: 1, firstWait: 0, strike: true },
  'bad-reply': { tries: 2, firstWait: 250 },
  'short-body': { tries: 3, firstWait: 250 },
  // The worker, or another page on it, is at fault far more often than this page.
  worker: { tries: 6, firstWait: 50 },
};

/** For a robots.txt that answers with a server's error or with 429. */
export const ROBOTS_UNAVAILABLE: RetryRule = { tries: 5, firstWait: 1000 };

/** How to retry a failure that may pass; undefined for one that will not. */
export function retryRule(reason: string): RetryRule | undefined {
  return RULES[reason] ?? (reason.startsWith('http-5') ? SERVER_ERROR : undefined);
}

export function backOff(rule: RetryRule, failures: number): number {
  return rule.firstWait * 2 ** (failures - 1);
}
