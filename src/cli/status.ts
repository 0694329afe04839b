import { status } from '../index.js';
import { number, print, printJson, section } from './print.js';
import { headline, hints, nextSteps, stopLine } from './summary.js';

const MOST_NAMED = 20;

export async function run(folder: string, { json }: { json?: boolean }): Promise<void> {
  const now = await status(folder);
  if (json) return printJson(now);
  const without = now.conceptsWithoutPages;
  const more = without.length > MOST_NAMED ? ` and ${number(without.length - MOST_NAMED)} more` : '';
  print([
    ...now.paths.slice(0, 3).map((path) => `Topic: ${path.join(' → ')}`),
    `Strategy: ${now.strategy}`,
    headline(now),
    `${number(now.linksFound)} links found, ${number(now.queued)} queued, ${number(now.duplicates)} duplicate pages.`,
    stopLine(now),
    ...hints(now),
    ...section('Pages per concept', Object.entries(now.concepts)),
    without.length > 0 && `\nConcepts with no page: ${without.slice(0, MOST_NAMED).join(', ')}${more}`,
    now.learnedWords.length > 0 && `\nLearned words worth adding to the ontology: ${now.learnedWords.join(', ')}`,
    ...section('Languages', Object.entries(now.languages), 10),
    ...section('Skipped', Object.entries(now.skipped)),
    ...section('Failed', Object.entries(now.failures)),
    ...section(
      'Broken links',
      now.brokenLinks.map(({ url, reason, on }) => [
        reason,
        url,
        on.length > 0 ? `on ${on.slice(0, 3).join(', ')}` : 'a seed',
      ]),
    ),
    ...(now.stopped === 'running' ? [] : nextSteps(now)),
  ]);
}
