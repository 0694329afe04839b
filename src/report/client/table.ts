import { counted, number } from '../../text/figures.js';
import type { CrawlView, Row } from '../data.js';
import { button, type Content, el, heading, legible, meter, redraw, refill } from './dom.js';
import { explanationOf, titleOf } from './explanation.js';

const ROWS_AT_ONCE = 15;

const collator = new Intl.Collator(undefined, { numeric: true });
const isOnTopic = (row: Row): boolean => row[5] === 1 && !row[11]?.duplicateOf;

/** Each column's order when it is first chosen. */
const ORDERS = {
  Fetch: (a, b) => a[0] - b[0],
  Page: (a, b) => collator.compare(a[2] || a[1], b[2] || b[1]),
  Language: (a, b) => Number(a[3] > b[3]) - Number(a[3] < b[3]),
  Depth: (a, b) => a[6] - b[6],
  Score: (a, b) => Number(isOnTopic(b)) - Number(isOnTopic(a)) || b[4] - a[4],
} satisfies Record<string, (a: Row, b: Row) => number>;
type Column = keyof typeof ORDERS;

function searchable(text: string): string {
  return text.normalize('NFC').toLowerCase().replaceAll('ё', 'е');
}

/** The pages, to search, sort and open. Only those in sight are in the document. */
export class PageTable {
  readonly #heading = el('div', '');
  readonly #search = el('input', {
    type: 'search',
    'aria-label': 'Search titles and URLs',
    placeholder: 'Search titles and URLs',
  });
  readonly #verdict = el(
    'select',
    { 'aria-label': 'Verdict' },
    ['All pages', 'On topic', 'Off topic'].map((text) => el('option', '', text)),
  );
  readonly #concept = el('select', { 'aria-label': 'Concept' });
  readonly #table = el('table', 'pages');
  readonly #range = el('p', { class: 'note', role: 'status' });
  readonly #pager = el('div', 'actions');
  readonly element = el(
    'section',
    { class: 'card', id: 'pages' },
    this.#heading,
    el('div', 'filters', this.#search, this.#verdict, this.#concept),
    this.#table,
    el('div', 'pager', this.#range, this.#pager),
  );
  readonly #texts = new WeakMap<Row, string>();
  #view: CrawlView;
  #sorted: Row[] = [];
  #column: Column;
  #reversed: boolean;
  #first = 0;
  /** The fetch whose explanation is open. */
  #opened = 0;

  constructor(view: CrawlView) {
    this.#view = view;
    this.#reversed = view.status.stopped === 'running';
    this.#column = view.judged && !this.#reversed ? 'Score' : 'Fetch';
    // The figures of a running crawl would be read out without end.
    if (this.#reversed) this.#range.removeAttribute('role');
    for (const filter of [this.#search, this.#verdict, this.#concept])
      filter.addEventListener('input', () => this.#turnTo(0));
  }

  show(view: CrawlView): void {
    const { rows, omitted, status, judged } = view;
    const running = status.stopped === 'running';
    if (view.strategy !== this.#view.strategy) this.#first = this.#opened = 0;
    this.#view = view;
    const best = `There is room for the best ${number(rows.length)} of ${number(rows.length + omitted)}`;
    const cut =
      omitted > 0 &&
      (view.latest
        ? ' Only the latest pages are here; ontocrawl report lists more.'
        : ` ${best}. The figures above count them all, and ontocrawl export has the rest.`);
    redraw(this.#heading, cut, () => heading('Pages', ['Choose a page to see the reasons for its verdict.', cut]));
    const concepts = Object.keys(status.concepts).sort(collator.compare);
    const chosen = this.#concept.value;
    redraw(
      this.#concept,
      concepts,
      () =>
        concepts.length > 0 && [
          el('option', { value: '' }, 'Any concept'),
          concepts.map((value) => el('option', { value }, value)),
        ],
    );
    this.#concept.value = concepts.includes(chosen) ? chosen : '';
    this.#verdict.hidden = !judged;
    this.#sort();
    // New rows must not move the one that is being read or pointed at.
    if (!running || !(this.#opened || this.#table.matches(':hover'))) this.#draw();
  }

  showConcept(concept: string): void {
    this.#search.value = '';
    this.#verdict.selectedIndex = 0;
    this.#concept.value = concept;
    this.#turnTo(0);
    this.#concept.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  #sort(): void {
    this.#sorted = this.#view.rows.toSorted(ORDERS[this.#column]);
    if (this.#reversed) this.#sorted.reverse();
  }

  #turnTo(first: number): void {
    this.#first = first;
    this.#opened = 0;
    this.#draw();
  }

  #matching(): Row[] {
    const words = searchable(this.#search.value).split(/\s+/).filter(Boolean);
    const concept = this.#concept.value && this.#view.names.indexOf(this.#concept.value);
    const verdict = this.#verdict.selectedIndex;
    const textOf = (row: Row): string => {
      const text =
        this.#texts.get(row) ?? searchable(`${row[2]} ${row[1]} ${row[1].includes('%') ? legible(row[1]) : ''}`);
      this.#texts.set(row, text);
      return text;
    };
    return this.#sorted.filter(
      (row) =>
        (verdict === 0 || (verdict === 1 ? isOnTopic(row) : row[5] === 0)) &&
        (concept === '' || (isOnTopic(row) && row[8].includes(concept))) &&
        words.every((word) => textOf(row).includes(word)),
    );
  }

  #draw(): void {
    const matching = this.#matching();
    if (this.#first >= matching.length) this.#first = 0;
    const [first, end] = [this.#first, Math.min(matching.length, this.#first + ROWS_AT_ONCE)];
    const columns = (Object.keys(ORDERS) as Column[]).filter((column) => column !== 'Score' || this.#view.judged);
    refill(this.#table, [
      el(
        'thead',
        '',
        el(
          'tr',
          '',
          columns.map((column) => this.#head(column)),
        ),
      ),
      el(
        'tbody',
        '',
        matching.slice(first, end).map((row) => this.#row(row)),
      ),
    ]);
    this.#range.textContent =
      end === 0 ? 'No page matches.' : `${number(first + 1)}–${number(end)} of ${counted(matching.length, 'page')}`;
    const turn = (text: string, to: number): HTMLElement =>
      button(text, text, () => this.#turnTo(to), { disabled: to < 0 || to >= matching.length ? '' : undefined });
    refill(
      this.#pager,
      matching.length > ROWS_AT_ONCE && [turn('Previous', first - ROWS_AT_ONCE), turn('Next', first + ROWS_AT_ONCE)],
    );
  }

  #head(column: Column): HTMLElement {
    const direction = this.#reversed === (column === 'Score') ? 'ascending' : 'descending';
    const sortBy = (): void => {
      this.#reversed = column === this.#column && !this.#reversed;
      this.#column = column;
      this.#sort();
      this.#turnTo(0);
    };
    const attributes = {
      scope: 'col',
      class: column.toLowerCase(),
      'aria-sort': column === this.#column ? direction : undefined,
    };
    return el('th', attributes, button(`by-${column}`, column, sortBy));
  }

  #row(row: Row): Content {
    const [fetch, url, , lang, score, , depth, , concepts, , , rare] = row;
    const { names, judged, rows } = this.#view;
    const opened = fetch === this.#opened;
    const explanation = el('tr', 'explanation');
    const explain = (): void => {
      const find = (wanted: number): Row | undefined => rows.find(([other]) => other === wanted);
      const columns = [...line.children].filter((cell) => cell.clientWidth > 0).length;
      explanation.replaceChildren(el('td', { colspan: columns }, explanationOf(row, names, judged, find)));
      line.after(explanation);
    };
    // It opens in place, since a running crawl has other rows to show by now.
    const toggle = (): void => {
      const opening = fetch !== this.#opened;
      this.#table.querySelector('.explanation')?.remove();
      this.#table.querySelector('[aria-expanded="true"]')?.setAttribute('aria-expanded', 'false');
      this.#opened = opening ? fetch : 0;
      title.setAttribute('aria-expanded', `${opening}`);
      if (opening) explain();
    };
    const title = button(`page-${fetch}`, titleOf(row), toggle, {
      class: 'title',
      dir: 'auto',
      'aria-expanded': `${opened}`,
    });
    const chips = [
      rare?.duplicateOf ? el('li', 'aside', 'duplicate') : undefined,
      concepts.slice(0, 3).map((name) => el('li', '', names[name])),
    ];
    const line = el(
      'tr',
      isOnTopic(row) ? 'on-topic' : '',
      el('td', 'fetch', number(fetch)),
      el(
        'td',
        'page',
        el('div', '', el('div', '', title, el('span', 'address', legible(url))), el('ul', 'chips', chips)),
      ),
      el('td', 'language', lang),
      el('td', 'depth', number(depth)),
      judged &&
        el(
          'td',
          'score',
          (score / 100).toFixed(2),
          el('span', 'track', meter(score / 100, isOnTopic(row) ? 'on' : 'all')),
        ),
    );
    if (opened) queueMicrotask(explain);
    return line;
  }
}
