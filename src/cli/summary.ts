import { endOf, isHostTrouble } from '../corpus/wording.js';
import type { Status, Summary } from '../index.js';
import { counted, number, percent, quoted, table, time } from './print.js';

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
export function hints({ skipped, unrendered }: Status): string[] {
  const waiting = Object.entries(skipped).filter(([reason]) => isHostTrouble(reason));
  return [
    unrendered > 0 && `${counted(unrendered, 'page')} could not be rendered; resume takes them up again.`,
    skipped['private-address'] &&
      `${counted(skipped['private-address'], 'link')} to private addresses skipped; --allow-private follows them.`,
    ...waiting.map(
      ([reason, count]) => `${counted(count, 'link')} skipped for now (${reason}); resume tries them again.`,
    ),
  ].filter((line) => typeof line === 'string');
}

export function nextSteps(status: Status, refreshed = false): string[] {
  const folder = quoted(status.folder);
  const [, flags] = endOf(status);
  const steps = [
    flags !== undefined && !refreshed && [`ontocrawl resume ${folder}${flags}`, 'carry on'],
    status.relevant > 0 && [`ontocrawl export ${folder} --format jsonl`, 'the pages'],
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
