import { type Attributes, type Shape, SVG_SPACE } from '../draw/shape.js';

// Nothing here parses markup, so whatever a crawled page says stays text.

export type Content = Node | string | false | undefined | Content[];

export function nodesOf(content: Content): (Node | string)[] {
  return Array.isArray(content) ? content.flatMap(nodesOf) : content ? [content] : [];
}

function filled<Made extends Element>(element: Made, attributes: Attributes, content: Content): Made {
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(key, `${value}`);
  element.append(...nodesOf(content));
  return element;
}

/** A string in place of the attributes is the class. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string,
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const all = typeof attributes === 'string' ? { class: attributes || undefined } : attributes;
  return filled(document.createElement(tag), all, content);
}

export function svgOf({ tag, attributes, children }: Shape): SVGElement {
  const content = children.map((child) => (typeof child === 'string' ? child : svgOf(child)));
  return filled(document.createElementNS(SVG_SPACE, tag), attributes, content);
}

/** `id` lets it keep the focus when its part of the page is drawn anew. */
export function button(id: string, text: Content, press: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = el('button', { type: 'button', id, ...attributes }, text);
  made.addEventListener('click', press);
  return made;
}

/** Keeps the focus and the sideways scroll. */
export function refill(element: Element, content: Content): void {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  const left = element.querySelector('.scroller')?.scrollLeft;
  element.replaceChildren(...nodesOf(content));
  if (left) element.querySelector('.scroller')?.scrollTo({ left });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

const drawnFrom = new WeakMap<Element, string>();

/** Draws only if `facts` have changed, so that the live view leaves alone what the reader has hold of. */
export function redraw(element: HTMLElement, facts: unknown, draw: () => Content): void {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  refill(element, draw());
  element.hidden = !element.hasChildNodes();
}

export function heading(title: string, note?: Content, ...actions: Content[]): HTMLElement {
  const text = el('div', '', el('h2', '', title), note && el('p', 'note', note));
  return el('div', 'heading', text, actions.some(Boolean) && el('div', 'actions', actions));
}

/** The width that a card has for its content. */
export function roomIn(card: HTMLElement): number {
  card.hidden = false;
  return Math.floor(card.clientWidth - 2 * Number.parseFloat(getComputedStyle(card).paddingLeft));
}

/** A bar that is filled to `share`. */
export function meter(share: number, kind: string): HTMLElement {
  const made = el('span', `meter ${kind}`);
  made.style.setProperty('--share', `${share * 100}%`);
  return made;
}

export function tableOf(heads: Content[], rows: Content[][], kind: string): HTMLElement {
  const head = el(
    'tr',
    '',
    heads.map((text) => el('th', { scope: 'col' }, text)),
  );
  const body = rows.map((cells) =>
    el(
      'tr',
      '',
      cells.map((cell) => el('td', '', cell)),
    ),
  );
  return el('div', 'scroller', el('table', kind, el('thead', '', head), el('tbody', '', body)));
}

/** Text from a page, without the controls that would make it read as something else. */
export function tamed(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function legible(url: string): string {
  try {
    return url.includes('%') ? tamed(decodeURI(url)) : url;
  } catch {
    return url;
  }
}

export function linkAttributes(url: string): Attributes {
  return { href: /^https?:\/\//.test(url) ? url : undefined, target: '_blank', rel: 'noreferrer' };
}

export function linkTo(url: string): HTMLElement {
  return el('a', { class: 'url', ...linkAttributes(url) }, legible(url));
}

export function download(file: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el('a', { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

/** A label for a drawing, cut to at most `room` pixels. */
export function fitted(label: string, room: number, font: string): { text: string; width: number } {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  const letters = [...tamed(label.slice(0, 100))];
  let text = letters.join('');
  while (ruler.measureText(text).width > room && letters.pop()) text = `${letters.join('').trimEnd()}…`;
  return { text, width: Math.ceil(ruler.measureText(text).width) };
}
