import { counted, number } from '../../text/figures.js';
import type { Mark, Row } from '../data.js';
import { languageName } from './breakdown.js';
import { type Content, el, legible, linkTo, meter, tamed } from './dom.js';

const LONGEST_CHAIN = 12;

const MARKS: Record<Mark, string> = {
  gone: 'A refresh found it gone.',
  rendered: 'It was rendered in a browser.',
  cut: 'It did not arrive whole.',
};

export function titleOf([, url, title]: Row): string {
  return title ? tamed(title) : legible(url);
}

function pairsOf(numbers: number[], names: string[]): [name: string, value: number][] {
  return numbers.flatMap((name, at): [string, number][] => (at % 2 === 0 ? [[names[name], numbers[at + 1]]] : []));
}

/** Why a page got its verdict, and how the crawl came to it. `find` gives the row of a fetch, if the table has it. */
export function explanationOf(
  row: Row,
  names: string[],
  judged: boolean,
  find: (fetch: number) => Row | undefined,
): Content {
  const [fetch, url, , lang, score, relevant, depth, , , matches, parts, { duplicateOf = 0, marks = [] } = {}] = row;
  const original = find(duplicateOf);
  const column = (title: string, content: Content): HTMLElement => el('div', '', el('h3', '', title), content);
  const weights = pairsOf(parts, names).sort((a, b) => b[1] - a[1]);
  const heaviest = Math.max(...weights.map(([, weight]) => Math.abs(weight)));
  const weightLine = ([name, weight]: [string, number]): HTMLElement =>
    el(
      'li',
      '',
      el('span', '', name),
      el('span', 'track', meter(Math.abs(weight) / heaviest, weight > 0 ? 'on' : 'against')),
      el('span', 'amount', `${weight > 0 ? '+' : '−'}${(Math.abs(weight) / 100).toFixed(2)}`),
    );
  const matchLine = ([name, hits]: [string, number]): HTMLElement =>
    el('li', '', el('span', '', name), el('span', 'amount', counted(hits, 'hit')));
  return [
    el(
      'p',
      '',
      judged && el('b', '', `${relevant ? 'On' : 'Off'} topic, with a score of ${(score / 100).toFixed(2)}. `),
      `Fetch ${number(fetch)}, at depth ${number(depth)}. ${languageName(lang)}. `,
      duplicateOf > 0 && ['It is a duplicate of ', original ? linkTo(original[1]) : 'an earlier page', '. '],
      marks.map((mark) => `${MARKS[mark]} `),
    ),
    el('p', '', linkTo(url)),
    el(
      'div',
      'columns',
      weights.length > 0 && column('Parts of its score', el('ul', 'weights', weights.map(weightLine))),
      matches.length > 0 && column('Concepts matched', el('ul', 'matches', pairsOf(matches, names).map(matchLine))),
      column(
        'From a seed',
        el(
          'ol',
          'chain',
          chainTo(row, find).map((step) => el('li', '', step)),
        ),
      ),
    ),
  ];
}

function chainTo(row: Row, find: (fetch: number) => Row | undefined): Content[] {
  const chain: Content[] = [el('b', '', titleOf(row))];
  for (let parent = row[7]; parent > 0; ) {
    const step = chain.length < LONGEST_CHAIN ? find(parent) : undefined;
    chain.unshift(step ? el('span', { title: legible(step[1]) }, titleOf(step)) : '…');
    parent = step?.[7] ?? 0;
  }
  return chain;
}
