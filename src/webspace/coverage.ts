import type { Corpus } from '../corpus/corpus.js';
import type { Stop } from '../corpus/progress.js';
import { type Status, statusOf } from '../corpus/status.js';
import { endOf, isHostTrouble } from '../corpus/wording.js';

/** Whether a crawl went as far as its depth and scope allow. */
export interface Coverage {
  /** If not false, why the figures are of only a part of the graph. */
  cutShort: Exclude<Stop, 'finished'> | 'killed' | 'max-sites' | 'unfinished' | false;
  /** What a reader of the figures should know, in words. */
  warnings: string[];
}

export function coverageOf(corpus: Corpus): Coverage {
  const status = statusOf(corpus);
  const cut = causeOf(status);
  const crawl = `the crawl in ${status.folder}`;
  const unreached = Object.entries(status.skipped).reduce(
    (sum, [reason, count]) => sum + (isHostTrouble(reason) ? count : 0),
    0,
  );
  const warnings = [
    cut && `${crawl} was cut short (${cut[1]}), so its graph is incomplete and its figures may mislead`,
    unreached > 0 && `${crawl} could not reach the hosts of ${unreached} of its URLs; resume tries them again`,
  ];
  return { cutShort: cut?.[0] ?? false, warnings: warnings.filter((warning) => typeof warning === 'string') };
}

function causeOf(status: Status): [Coverage['cutShort'], why: string] | undefined {
  const { stopped, queued, skipped } = status;
  if (stopped !== 'finished' && stopped !== 'running') return [stopped, endOf(status)[0]];
  // A refresh ends as finished, whatever the crawl before it left.
  if (queued > 0 || skipped.hopeless) return ['unfinished', 'links are left unfollowed'];
  return skipped['max-sites'] ? ['max-sites', '--max-sites left sites out'] : undefined;
}
