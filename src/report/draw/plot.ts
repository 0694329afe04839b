import { number } from '../../text/figures.js';
import { canvas, type Shape, shape, tenths } from './shape.js';

// Colours here are those for print. On the page, the style sheet overrides them by class.
export const INK = '#1c2430';
const GRID = '#e3e6ea';

export interface Scale {
  ticks: number[];
  /** From 0 to 1 along the axis. */
  share(value: number): number;
}

/** From 0 to `most` or a little more, with about `count` round, whole ticks. */
export function linearScale(most: number, count: number): Scale {
  const rough = Math.max(1, most / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const next = Math.ceil(Math.max(1, most) / step) * step;
  const end = next - most < step / 2 ? next : Math.max(1, most * 1.03);
  const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, at) => at * step);
  return { ticks, share: (value) => value / end };
}

export function logScale(most: number): Scale {
  const end = Math.log10(Math.max(10, most * 1.5));
  const ticks = Array.from({ length: Math.floor(end) + 1 }, (_, power) => 10 ** power);
  return { ticks, share: (value) => (Math.log10(value) / end + 0.04) / 1.04 };
}

interface Axis extends Scale {
  title: string;
}

/** A pair of axes. `top` is the room above them. */
export class Plot {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly #size: [width: number, height: number];
  readonly #across: Axis;
  readonly #up: Axis;

  constructor(size: [width: number, height: number], across: Axis, up: Axis, top = 10) {
    this.#size = size;
    this.#across = across;
    this.#up = up;
    this.left = 34 + 7 * number(up.ticks[up.ticks.length - 1]).length;
    this.right = size[0] - 20;
    this.top = top;
    this.bottom = size[1] - 46;
  }

  x(value: number): number {
    return tenths(this.left + this.#across.share(value) * (this.right - this.left));
  }

  y(value: number): number {
    return tenths(this.bottom - this.#up.share(value) * (this.bottom - this.top));
  }

  /** The axes with `marks` on them. `summary` stands for the picture where it cannot be seen. */
  drawn(summary: string, marks: Shape[]): Shape {
    const { left, right, top, bottom } = this;
    const label = (text: string, x: number, y: number, anchor: string): Shape =>
      shape('text', { class: 'tick', x, y, fill: INK, 'text-anchor': anchor }, text);
    const title = (text: string, transform: string): Shape =>
      shape('text', { class: 'tick', transform, fill: INK, 'text-anchor': 'middle', 'font-size': 13 }, text);
    const grid = this.#up.ticks.map((tick) => `M${left} ${this.y(tick)}H${right}`);
    const notches = this.#across.ticks.map((tick) => `M${this.x(tick)} ${bottom}v5`);
    const font = { 'font-family': 'Helvetica, Arial, sans-serif', 'font-size': 12 };
    return canvas(...this.#size, { class: 'plot', role: 'img', 'aria-label': summary, ...font }, [
      shape('path', { class: 'grid', d: grid.join(''), stroke: GRID, fill: 'none' }),
      shape('path', {
        class: 'axis',
        d: `M${left} ${top}V${bottom}H${right}${notches.join('')}`,
        stroke: INK,
        fill: 'none',
      }),
      ...this.#up.ticks.map((tick) => label(number(tick), left - 8, this.y(tick) + 4, 'end')),
      ...this.#across.ticks.map((tick) => label(number(tick), this.x(tick), bottom + 19, 'middle')),
      title(this.#across.title, `translate(${(left + right) / 2} ${bottom + 40})`),
      title(this.#up.title, `translate(14 ${(top + bottom) / 2}) rotate(-90)`),
      ...marks,
    ]);
  }
}
