export type Attributes = Record<string, string | number | undefined>;

/** An SVG element as plain data, so that one drawing serves the page and a file. Strings in it are always text. */
export interface Shape {
  tag: string;
  attributes: Attributes;
  children: (Shape | string)[];
}

export const SVG_SPACE = 'http://www.w3.org/2000/svg';

export function shape(tag: string, attributes: Attributes, ...children: (Shape | string | false)[]): Shape {
  return { tag, attributes, children: children.filter((child) => child !== false) };
}

export function canvas(width: number, height: number, attributes: Attributes, children: Shape[]): Shape {
  return { tag: 'svg', attributes: { width, height, viewBox: `0 0 ${width} ${height}`, ...attributes }, children };
}

export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

export function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function markupOf(node: Shape | string): string {
  if (typeof node === 'string') return escaped(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) =>
    value === undefined ? '' : ` ${name}="${escaped(String(value))}"`,
  );
  return `<${node.tag}${attributes.join('')}>${node.children.map(markupOf).join('')}</${node.tag}>\n`;
}
