import { NameTable } from './names.js';

/** What an element does to the flow of text. */
export enum Flow {
  Inline,
  /** Starts and ends a line. */
  Block,
  /** Has no content and no end tag. */
  Void,
  /** Holds nothing that a reader sees as the page's text. */
  Unseen,
}

export interface Tag {
  /** '' for every tag that is not listed here. */
  name: string;
  id: number;
  flow: Flow;
  /** A heading's rank; otherwise 0. */
  rank: number;
  /** Whether it may carry a link, a form's field or a fact about the page. */
  informs: boolean;
}

const NAMES: [Flow, string][] = [
  [Flow.Inline, 'a span code tt kbd samp b i u em strong font small big sub sup label time abbr cite var s nobr'],
  [
    Flow.Block,
    'div p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table tr td th caption pre xmp blockquote section article main nav ' +
      'aside header footer figure figcaption form fieldset legend details summary address center menu dir dialog ' +
      'hgroup search noscript',
  ],
  [Flow.Void, 'br hr img input meta link base area frame col embed source track wbr param html head body tbody thead'],
  [
    Flow.Unseen,
    'script style title template textarea select option button svg iframe noframes noembed object video audio ' +
      'canvas datalist rt rp annotation',
  ],
];
const INFORMING = new Set('a area frame iframe img link meta base script form input select option textarea'.split(' '));

const UNLISTED: Tag = { name: '', id: 0, flow: Flow.Inline, rank: 0, informs: false };
const LISTED = NAMES.flatMap(([flow, names]) => names.split(' ').map((name) => ({ name, flow }))).map(
  ({ name, flow }, index): Tag => ({
    // A property key is interned, which makes comparing it with a literal a pointer check.
    name: Object.keys({ [name]: 0 })[0] ?? name,
    id: index + 1,
    flow,
    rank: /^h\d$/.test(name) ? Number(name[1]) : 0,
    informs: INFORMING.has(name),
  }),
);

export const TAG_COUNT = LISTED.length + 1;
export const TAGS = new NameTable(
  LISTED.map((tag) => [tag.name, tag]),
  UNLISTED,
);

export function tagNamed(name: string): Tag {
  return TAGS.get(name, 0, name.length);
}
