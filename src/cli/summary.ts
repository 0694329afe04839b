import { basename, resolve } from 'node:path';
import { endOf, isHostTrouble } from '../corpus/wording.js';
import type { Status, Summary } from '../index.js';
import { counted, number, percent, quoted, table, time } from './print.js';

const ENOUGH_TO_DOUBT = 10;

export function headline({ fetched, relevant, harvestRate, failed, seconds, paths, strategy }: Status): string {
  const onTopic = paths.length > 0 || relevant < fetched || strategy !== 'plain';
  const parts = [
    `Fetched ${counted(fetched, 'page')} in ${time(seconds)}`,
    onTopic && `${number(relevant)} on topic (${percent(harvestRate)})`,
    failed > 0 && `${number(failed)} failed`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

export function stopLine(status: Status): string {
  return status.stopped === 'running' ? 'Still running.' : `Stopped because ${endOf(status)[0]}.`;
}

/** What else kept pages out of the corpus, which the user could put right. */
export function hints({ skipped, unrendered, fetched, relevant, languages }: Status): string[] {
  const waiting = Object.entries(skipped).filter(([reason]) => isHostTrouble(reason));
  return [
    relevant === 0 &&
      fetched >= ENOUGH_TO_DOUBT &&
      `No page is on topic. Check the topic's spelling and language, and any --lang: most pages are in ${Object.keys(languages)[0]}.`,
    unrendered > 0 && `${counted(unrendered, 'page')} could not be rendered; resume takes them up again.`,
    skipped['private-address'] &&
      `${counted(skipped['private-address'], 'link')} to private addresses skipped; --allow-private follows them.`,
    ...waiting.map(
      ([reason, count]) => `${counted(count, 'link')} skipped for now (${reason}); resume tries them again.`,
    ),
  ].filter((line) => typeof line === 'string');
}

/** Into a file, since a corpus would flood the terminal. */
export function exportStep(folder: string): string {
  return `ontocrawl export ${quoted(folder)} --out ${quoted(`${basename(resolve(folder))}.jsonl`)}`;
}

export function nextSteps(status: Status, refreshed = false): string[] {
  const folder = quoted(status.folder);
  const isFenced = status.stopped === 'finished' && status.fetched <= 1 && status.skipped['private-address'];
  const flags = isFenced ? ' --allow-private' : endOf(status)[1];
  const steps = [
    flags !== undefined && !refreshed && [`ontocrawl resume ${folder}${flags}`, 'carry on'],
    status.relevant > 0 && [exportStep(status.folder), 'the pages'],
    [`ontocrawl report ${folder}`, 'charts, and the reason for each verdict'],
  ];
  return [
    '',
    'Next:',
    ...table(
      steps.filter((step) => step !== false),
      '  ',
    ),
  ];
}

export function summaryLines(summary: Summary, refreshed: boolean): string[] {
  const changes = Object.entries(summary.changes).map(([kind, count]) => `${number(count)} ${kind}`);
  const first = refreshed ? `Refreshed: ${changes.join(', ')}.` : headline(summary);
  return [first, stopLine(summary), ...hints(summary), ...nextSteps(summary, refreshed)];
}
