import { RULES } from '../../corpus/wording.js';
import { counted, number } from '../../text/figures.js';
import type { CrawlView } from '../data.js';
import { type Content, el, heading, linkTo, meter, redraw, tableOf } from './dom.js';

const BARS_AT_FIRST = 8;

const SKIPS = new Map(
  Object.entries({
    ...RULES,
    hopeless: 'nothing about the link points to the topic',
    'too-deep': 'it is past the depth limit',
  }),
);
const languageNames = new Intl.DisplayNames('en', { type: 'language' });

export function languageName(code: string): string {
  if (code === 'und') return 'No prose';
  return (/^[a-z]{2,3}$/.test(code) && languageNames.of(code)) || code;
}

interface Bar {
  label: string;
  count: number;
  /** Of `count`. */
  onTopic?: number;
  note?: string;
}

function bars(all: Bar[], kind: string, unfolded: boolean): Content {
  const most = Math.max(1, ...all.map(({ count }) => count));
  const list = (some: Bar[]): HTMLElement =>
    el(
      'ul',
      'bars',
      some.map(({ label, count, onTopic, note }) =>
        el(
          'li',
          '',
          el('span', 'label', label),
          el('span', 'amount', onTopic !== undefined && [el('b', '', number(onTopic)), ' of '], number(count)),
          el('span', 'track', meter(count / most, kind), !!onTopic && meter(onTopic / most, 'on')),
          note && el('span', 'note', note),
        ),
      ),
    );
  if (all.length === 0) return el('p', 'note', 'None.');
  if (all.length <= BARS_AT_FIRST + 2) return list(all);
  const rest = all.slice(BARS_AT_FIRST);
  return [
    list(all.slice(0, BARS_AT_FIRST)),
    el('details', { open: unfolded ? '' : undefined }, el('summary', '', `${number(rest.length)} more`), list(rest)),
  ];
}

/** Hosts, languages, skips and failures, then what the user could put right. */
export class Breakdown {
  readonly #cards = ['hosts', 'languages', 'skipped', 'failed'].map((id) => el('section', { class: 'card', id }));
  readonly #words = el('section', { class: 'card', id: 'words' });
  readonly #broken = el('section', { class: 'card', id: 'broken' });
  readonly elements = [el('div', 'quarters', this.#cards), this.#words, this.#broken];

  show({ status, hosts, hostCount, judged }: CrawlView): void {
    const counts = (record: Record<string, number>): Bar[] =>
      Object.entries(record).map(([label, count]) => ({ label, count }));
    const busiest = hostCount > hosts.length ? `, on the ${hosts.length} busiest of ${number(hostCount)}` : '';
    const lists: [title: string, note: string, kind: string, Bar[]][] = [
      [
        'Hosts',
        `${judged ? 'On topic, of the pages' : 'Pages'} fetched${busiest}`,
        'all',
        hosts.map(([label, count, onTopic]) => ({ label, count, onTopic: judged ? onTopic : undefined })),
      ],
      [
        'Languages',
        'Pages fetched',
        'all',
        counts(status.languages).map((bar) => ({ ...bar, label: languageName(bar.label) })),
      ],
      [
        'Skipped',
        'Links that were never requested',
        'all',
        counts(status.skipped).map((bar) => ({ ...bar, note: SKIPS.get(bar.label) })),
      ],
      ['Failed', 'Requests that gave no page', 'against', counts(status.failures)],
    ];
    for (const [at, [title, note, kind, all]] of lists.entries()) {
      const card = this.#cards[at];
      redraw(card, [note, all], () => [heading(title, note), bars(all, kind, !!card.querySelector('[open]'))]);
    }
    const { learnedWords, brokenLinks } = status;
    redraw(
      this.#words,
      learnedWords,
      () =>
        learnedWords.length > 0 && [
          heading(
            'Learned words',
            'They marked the on-topic pages, and the ontology lacks them. Some may be worth adding.',
          ),
          el(
            'ul',
            'chips',
            learnedWords.map((word) => el('li', '', word)),
          ),
        ],
    );
    const rows = (): Content[][] =>
      brokenLinks.map(({ url, reason, on }) => [reason, linkTo(url), on[0] ? linkTo(on[0]) : 'a seed']);
    redraw(
      this.#broken,
      brokenLinks,
      () =>
        brokenLinks.length > 0 &&
        el(
          'details',
          '',
          el(
            'summary',
            '',
            el('h2', '', 'Broken links'),
            el('span', 'note', `${counted(brokenLinks.length, 'link')} listed`),
          ),
          tableOf(['Reason', 'Link', 'Found on'], rows(), 'broken'),
        ),
    );
  }
}
