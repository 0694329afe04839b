import { JUDGES } from '../corpus/wording.js';
import { type CompareOptions, type Comparison, compare, demo } from '../index.js';
import { counted, percent, print, printJson, quoted, section, table, time } from './print.js';
import { warnOfRedirect } from './redirect.js';
import { exportStep } from './summary.js';
import { watched } from './watch.js';

export async function runCompare(
  seeds: string[],
  { json, ...options }: CompareOptions & { json?: boolean },
): Promise<void> {
  if (!json) warnOfRedirect(options);
  show(await watched((control) => compare(seeds, { ...options, ...control })), json);
}

export async function runDemo({ json, out }: { json?: boolean; out?: string }): Promise<void> {
  show(await watched((control) => demo({ out, ...control })), json);
}

function show(comparison: Comparison, json = false): void {
  if (json) return printJson(comparison);
  const { strategies, paths, judge, report, chart } = comparison;
  const last = strategies[strategies.length - 1].folder;
  print([
    ...paths.slice(0, 3).map((path) => `Knowledge path: ${path.join(' → ')}`),
    '',
    ...table([
      ['strategy', 'fetched', 'on topic', 'harvest', 'links found', 'time*', 'stopped'],
      ...strategies.map((result) => [
        result.strategy,
        result.fetched,
        result.relevant,
        percent(result.harvestRate),
        result.linksFound,
        time(result.seconds),
        result.stopped,
      ]),
    ]),
    '',
    `Pages are judged alike, by ${JUDGES[judge]}.`,
    '* Modelled from the recorded fetch times and delays, since the strategies share downloads.',
    ...strategies.flatMap(({ strategy, only }) =>
      section(
        `Only ${strategy} found ${counted(only.length, 'on-topic page')}`,
        only.map((url) => [url]),
        5,
      ),
    ),
    '',
    `Report: ${report}`,
    `Chart:  ${chart}`,
    '',
    'Next:',
    `  ontocrawl status ${quoted(last)}`,
    `  ${exportStep(last)}`,
  ]);
}
