import type { Relation } from '../../ontology/topic.js';
import { counted, number } from '../../text/figures.js';
import type { ConceptView, OntologyView } from '../data.js';
import { BOX_HEIGHT, layOutDag, type PlacedBox } from '../draw/dag.js';
import { canvas, type Shape, shape } from '../draw/shape.js';
import { button, type Content, el, fitted, heading, redraw, refill, roomIn, svgOf } from './dom.js';

/** Concepts drawn at first, and added by each "more". */
const AT_FIRST = 24;
const LONGEST_LABEL = 240;
const LABEL_FONT = '600 13px';
const SMALL_FONT = '11px';
const RELATIONS: Record<Relation, string> = { 'is-a': 'is a', 'part-of': 'part of', 'has-a': 'has a' };

/** A concept, or the children of one that are folded away. */
interface Entry extends Pick<ConceptView, 'label' | 'parents'> {
  place: number;
  folded?: number[];
}

const isOnPath = ({ role }: ConceptView): boolean => role === 'topic' || role === 'path';

/** The ontology as a DAG. A large one starts with the concepts that matter most, and unfolds on demand. */
export class ConceptCard {
  readonly element = el('section', { class: 'card', id: 'ontology' });
  readonly #concepts: ConceptView[];
  readonly #total: number;
  readonly #choose: (concept: string) => void;
  readonly #unfolded = new Set<number>();
  #pages = new Map<string, number>();

  constructor({ concepts, total }: OntologyView, choose: (concept: string) => void) {
    this.#concepts = concepts;
    this.#total = total;
    this.#choose = choose;
  }

  show(pages: Record<string, number>): void {
    this.#pages = new Map(Object.entries(pages));
    redraw(this.element, [pages, roomIn(this.element)], () => this.#content());
  }

  #pagesOf(place: number): number {
    const { label, role } = this.#concepts[place];
    return role === 'topic' || role === 'below' ? (this.#pages.get(label) ?? 0) : -1;
  }

  #entries(): Entry[] {
    const concepts = this.#concepts;
    const worthOf = (place: number): number => (isOnPath(concepts[place]) ? 1e9 : this.#pagesOf(place));
    const ranked = [...concepts.keys()].sort((a, b) => worthOf(b) - worthOf(a));
    const shown = new Set<number>();
    const reveal = (place: number): void => {
      if (shown.has(place)) return;
      shown.add(place);
      for (const [parent] of concepts[place].parents) reveal(parent);
    };
    const room = concepts.length <= 1.5 * AT_FIRST ? concepts.length : AT_FIRST;
    for (const place of ranked) if (shown.size < room) reveal(place);
    this.#unfolded.forEach(reveal);
    const folded = new Map<number, number[]>();
    for (const place of ranked.filter((one) => !shown.has(one))) {
      for (const [parent] of concepts[place].parents) {
        if (shown.has(parent)) folded.set(parent, [...(folded.get(parent) ?? []), place]);
      }
    }
    return [
      ...concepts.flatMap(({ label, parents }, place) => (shown.has(place) ? { label, parents, place } : [])),
      ...[...folded].map(
        ([place, children]): Entry => ({
          label: `+ ${number(children.length)} more`,
          parents: [[place, 'is-a']],
          place,
          folded: children,
        }),
      ),
    ];
  }

  #content(): Content {
    const concepts = this.#concepts;
    const entries = this.#entries();
    const shown = entries.filter(({ folded }) => !folded);
    const indexes = new Map(shown.map(({ place }, index) => [place, index]));
    const boxes = entries.map((entry) => ({
      parents: entry.parents.map(([parent]) => indexes.get(parent) as number),
      width: fitted(entry.label, LONGEST_LABEL, LABEL_FONT).width + this.#besideLabel(entry),
    }));
    const { placed, width, height } = layOutDag(boxes, roomIn(this.element));
    const edges = entries.flatMap(({ parents, place, folded }, at) =>
      parents.map(([, relation], which) => {
        const marked = !folded && isOnPath(concepts[place]);
        return {
          marked,
          path: shape('path', { class: `edge ${relation}${marked ? ' marked' : ''}`, d: placed[at].edges[which] }),
        };
      }),
    );
    const lines = edges.sort((a, b) => Number(a.marked) - Number(b.marked)).map(({ path }) => path);
    const picture = svgOf(canvas(width, height, { class: 'dag', role: 'group', 'aria-label': 'The ontology' }, lines));
    const most = Math.max(1, ...shown.map(({ place }) => this.#pagesOf(place)));
    const inReadingOrder = [...entries.keys()].sort((a, b) => placed[a].y - placed[b].y);
    for (const at of inReadingOrder) picture.append(this.#box(entries[at], placed[at], most));
    const covered = [...concepts.keys()].filter((place) => this.#pagesOf(place) >= 0);
    const withPages = covered.filter((place) => this.#pagesOf(place) > 0);
    const cut =
      this.#total > concepts.length &&
      ` Of ${number(this.#total)} concepts, the ${number(concepts.length)} that matter most are here.`;
    return [
      heading(
        'Ontology',
        [
          `Pages were found for ${number(withPages.length)} of the topic's ${counted(covered.length, 'concept')}. Choose one to list its pages.`,
          cut,
        ],
        shown.length < concepts.length
          ? button('unfold', `Show all ${number(concepts.length)}`, () => this.#unfold([...concepts.keys()]))
          : this.#unfolded.size > 0 && button('unfold', 'Show fewer', () => this.#unfold()),
      ),
      legendOf(shown.map(({ place }) => concepts[place])),
      el('div', 'scroller', picture),
    ];
  }

  /** The width of a box's padding and count. */
  #besideLabel({ place, folded }: Entry): number {
    return folded || this.#pagesOf(place) < 0 ? 22 : 32 + 9 * number(this.#pagesOf(place)).length;
  }

  #box(entry: Entry, { x, y, width }: PlacedBox, most: number): SVGElement {
    const { place, folded } = entry;
    const { label, role, terms, parents } = this.#concepts[place];
    const pages = folded ? -1 : this.#pagesOf(place);
    const frame = { y: -BOX_HEIGHT / 2, height: BOX_HEIGHT, rx: 6 };
    const ties = parents.map(([parent, relation]) => {
      const above = this.#concepts[parent].label;
      return relation === 'has-a' ? `${above} has it` : `${RELATIONS[relation]} ${above}`;
    });
    const about = folded
      ? `${entry.label} under ${label}`
      : [pages < 0 ? label : `${label}: ${counted(pages, 'page')}`, ...ties, `Terms: ${terms.join(', ')}`].join('\n');
    const acts = folded !== undefined || pages > 0;
    const attributes = {
      id: `${folded ? 'more' : 'concept'}-${place}`,
      class: `concept ${folded ? 'folded' : role}${pages === 0 ? ' empty' : ''}`,
      transform: `translate(${x} ${y})`,
      role: acts ? 'button' : 'img',
      tabindex: acts ? 0 : undefined,
    };
    const box = svgOf(
      shape(
        'g',
        attributes,
        shape('title', {}, about),
        shape('rect', { class: 'ground', width, ...frame }),
        pages > 0 && shape('rect', { class: 'level', width: Math.max(8, (width * pages) / most), ...frame }),
        shape('rect', { class: 'frame', width, ...frame }),
        ...labelLines(entry.label, width - this.#besideLabel(entry)),
        pages >= 0 && shape('text', { class: 'count', x: width - 10, y: 4.5 }, number(pages)),
      ),
    );
    const act = (): void => (folded ? this.#unfold(folded.slice(0, AT_FIRST)) : this.#choose(label));
    if (acts) box.addEventListener('click', act);
    box.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      act();
    });
    return box;
  }

  /** With no places, folds all up again. */
  #unfold(places?: number[]): void {
    if (!places) this.#unfolded.clear();
    for (const place of places ?? []) this.#unfolded.add(place);
    refill(this.element, this.#content());
  }
}

/** One line or, if that is too long, two smaller ones. */
function labelLines(label: string, room: number): Shape[] {
  const whole = fitted(label, room, LABEL_FONT);
  if (!whole.text.endsWith('…')) return [shape('text', { x: 11, y: 4.5 }, whole.text)];
  const start = fitted(label, room, SMALL_FONT).text;
  const space = start.lastIndexOf(' ');
  const end = start.endsWith('…') ? (space > 0 ? space : start.length - 1) : label.length;
  const lines = [start.slice(0, end), fitted(label.slice(end).trim(), room, SMALL_FONT).text].filter(Boolean);
  return lines.map((line, at) => shape('text', { class: 'small', x: 11, y: 10 + 12 * at - 6 * lines.length }, line));
}

function legendOf(concepts: ConceptView[]): HTMLElement {
  const sample = (mark: Shape, text: string): HTMLElement =>
    el('li', '', svgOf(canvas(26, 14, { class: 'dag', 'aria-hidden': 'true' }, [mark])), text);
  const rect = (kind: string): Shape => shape('rect', { class: kind, x: 1, y: 1, width: 24, height: 12, rx: 3 });
  const box = (role: string, ...more: Shape[]): Shape =>
    shape('g', { class: `concept ${role}` }, rect('ground'), ...more, rect('frame'));
  const relations = new Set(concepts.flatMap(({ parents }) => parents.map(([, relation]) => relation)));
  return el(
    'ul',
    'legend',
    sample(box('path'), 'knowledge path'),
    sample(box('below', rect('level')), 'on-topic pages'),
    concepts.some(({ role }) => role === 'sibling') && sample(box('sibling'), 'off the path'),
    [...relations].map((relation) =>
      sample(shape('path', { class: `edge ${relation}`, d: 'M0 7h26' }), RELATIONS[relation]),
    ),
  );
}
