import { endOf } from '../../corpus/wording.js';
import { counted, number, percent, time } from '../../text/figures.js';
import type { CrawlView, ReportData } from '../data.js';
import { type Content, el, linkTo } from './dom.js';

const MOST_PATHS = 3;

export function masthead({ title, seeds, moreSeeds, limits, comparison, frontier, crawls }: ReportData): Content {
  const [{ status }] = crawls;
  const kind = frontier ? 'Live view' : comparison ? 'Comparison of strategies' : 'Crawl report';
  const fact = (term: string, ...content: Content[]): Content => [el('dt', '', term), el('dd', '', content)];
  const paths = status.paths.slice(0, MOST_PATHS).map((path) =>
    el(
      'ol',
      'path',
      path.map((label) => el('li', '', label)),
    ),
  );
  return [
    el('p', 'eyebrow', el('b', '', 'ontocrawl'), kind),
    el('h1', '', title),
    el(
      'dl',
      'brief',
      paths.length > 0 && fact(paths.length > 1 ? 'Knowledge paths' : 'Knowledge path', paths),
      fact(seeds.length > 1 ? 'Seeds' : 'Seed', seeds.map(linkTo), moreSeeds && 'and more'),
      fact(
        'Settings',
        [...(comparison ? [] : [`--strategy ${status.strategy}`]), ...limits].map((flag) => el('code', '', flag)),
      ),
    ),
  ];
}

function megabytes(bytes: number): string {
  return bytes < 1e6 ? `${number(bytes / 1e3)} kB` : `${number(bytes / 1e6)} MB`;
}

export function figures({ status, judged, hostCount, harvest }: CrawlView): Content {
  const tile = (term: string, figure: string, note: string, kind = ''): HTMLElement =>
    el('div', `tile ${kind}`, el('dt', '', term), el('dd', 'figure', figure), el('dd', 'note', note));
  const { fetched, relevant, harvestRate, duplicates, failed, linksFound, queued, seconds, bytes, unrendered } = status;
  const [why, flags] = endOf(status);
  const folder = /^[\p{L}\p{N}_./-]+$/u.test(status.folder) ? status.folder : 'DIR';
  const rate = harvestRate > 0 && harvestRate < 0.1 ? `${(harvestRate * 100).toFixed(1)}%` : percent(harvestRate);
  return [
    el(
      'dl',
      'tiles',
      tile(judged ? 'On topic' : 'Distinct pages', number(relevant), 'what an export holds', 'lead'),
      judged && tile('Harvest rate', rate, 'of the pages fetched'),
      tile(
        'Fetched',
        number(fetched),
        counted(hostCount, 'host') + (duplicates > 0 ? `, ${counted(duplicates, 'duplicate')}` : ''),
      ),
      tile('Failed', number(failed), `of ${number(status.tried)} tried`),
      tile('Links found', number(linksFound), `${number(queued)} still queued`),
      tile('Time', time(seconds), `${megabytes(bytes)} downloaded`),
    ),
    harvest.length < 0.9 * fetched - 100 &&
      el(
        'p',
        'ending note',
        `The curve, the table and the hosts cover the first ${counted(harvest.length, 'page')} so far.`,
      ),
    status.stopped !== 'running' &&
      el(
        'p',
        'ending',
        el('b', '', `Stopped because ${why}.`),
        unrendered > 0 && ` ${counted(unrendered, 'page')} could not be rendered.`,
        flags !== undefined && [' To carry on: ', el('code', '', `ontocrawl resume ${folder}${flags}`)],
      ),
  ];
}
