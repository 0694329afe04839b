// How far a crawl goes on with no sign of the topic. A link's slack is a byte: in the low half the pages that may
// still be fetched in a row, and in the high half the same when a page with many links counts as several.

/** Three off-topic pages, and the one behind them. */
const PAGES = 4;
export const FULL_SLACK = PAGES | (PAGES << 4);
/** A page with up to this many links is a passage. Each doubling makes it more of a subject of its own. */
const NARROW = 6;

/**
 * The slack of the links on an off-topic page, given its own, or none where a tunnel starts. Where a page is
 * `signposted`, its other links are detours.
 */
export function slackAfter(slack: number | undefined, links: number, signposted: boolean): number {
  const doublings = Math.max(0, Math.ceil(Math.log2(links / NARROW)));
  if (slack === undefined) return PAGES | ((signposted ? Math.max(1, PAGES - 3 * doublings) : PAGES) << 4);
  return Math.max(0, (slack & 15) - 1) | (Math.max(0, (slack >> 4) - 1 - doublings * (signposted ? 3 : 1)) << 4);
}

export const moreSlack = (a: number, b: number): number => Math.max(a & 15, b & 15) | Math.max(a & 240, b & 240);

/** A crawl with nothing better to go by searches `widely`. */
export const isSpent = (slack: number, widely: boolean): boolean => (widely ? slack & 15 : slack >> 4) === 0;
