import { dropFurniture, findTeasers } from './furniture.js';
import type { Box, Layout, Passage, Stretch } from './layout.js';
import { Role } from './roles.js';
import { isLinks, proseOf, Tally } from './tally.js';

/** With less prose than this in one place, a page is a hub, whose links are its text. */
const HUB_PROSE = 200;
/** A site that puts this many lines of links around an article puts them inside it too. */
const BUSY_LINKS = 20;
const PARTS = new Set(['p', 'ul', 'ol', 'li', 'dl', 'dd', 'pre', 'blockquote', 'table', 'tr']);
const NOTICE =
  /^(?:copyright )?(?:©|\(c\) \d{4})|all rights reserved|все права защищены|版权所有|(?:we|this (?:web)?site) uses? cookies|(?:мы используем|сайт использует)(?: файлы)? (?:cookie|куки)/i;

/** What is known of a page before its text is chosen. */
interface Survey {
  passages: Passage[];
  prose: Tally;
  /** The box that holds the bulk of the prose. */
  core: Box;
  /** The passage that heads the page, or -1. */
  heading: number;
}

function holds({ first, last }: Stretch, index: number): boolean {
  return index >= first && index < last;
}

function isDeclared({ role }: Box): boolean {
  return role === Role.Body || role === Role.Article;
}

/** Finds where prose most outweighs links, and there the smallest box that has nearly all of that prose. */
function findCore({ passages, boxes }: Layout, prose: Tally, teasers: Uint8Array): Box {
  const noise = new Tally(passages, (passage, index) =>
    !passage.box.dropped && (isLinks(passage) || teasers[index]) ? (passage.size >> 1) + 10 : 0,
  );
  let core = boxes[0];
  let most = 1;
  for (const box of boxes) {
    const worth = prose.of(box) - noise.of(box);
    if (worth < most) continue;
    core = box;
    most = worth;
  }
  const all = Math.max(1, prose.of(core));
  for (const box of boxes) {
    const isInside = box.first >= core.first && box.last <= core.last;
    if (isInside && prose.of(box) >= all * (isDeclared(box) ? 0.7 : 0.8)) core = box;
  }
  return core;
}

/** Prefers a heading of high rank that is not a link and makes up much of the title. */
function findHeading({ passages, text }: Layout, title: string, limit: number): number {
  let best = -1;
  let most = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < limit; index++) {
    const passage = passages[index];
    const { box, start, end } = passage;
    if (box.kind !== 'heading' || box.dropped || 2 - box.level <= most) continue;
    const isInTitle = end - start <= title.length && title.includes(text.slice(start, end));
    const mayNameSite = isLinks(passage) || box.parent?.role === Role.Header;
    const worth = (isInTitle ? (2 * (end - start)) / title.length : 0) - box.level - (mayNameSite ? 2 : 0);
    if (worth <= most) continue;
    best = index;
    most = worth;
  }
  return best;
}

/** Whether a box can only be a part of a text: a paragraph, a list, a table of data, a section with a heading. */
function isPart(box: Box, { passages, heading }: Survey): boolean {
  if (isDeclared(box) || box.role === Role.Main || holds(box, heading)) return false;
  if (box.tag.name === 'td' && box.last - box.first > 2) return false;
  return PARTS.has(box.tag.name) || box.last - box.first < 2 || passages[box.first].box.kind === 'heading';
}

/** Whether a cell is the column of text in a table that lays the page out, whose other cells are menus. */
function isColumn(box: Box, { prose, passages }: Survey): boolean {
  const all = prose.of({ first: 0, last: passages.length });
  const least = Math.max(HUB_PROSE / 2, all * 0.6, 10 * (box.last - box.first));
  return box.tag.name === 'td' && prose.of(box) >= least;
}

/** On a plain page the text is all that stands with the core under the page's heading, lists of links included. */
function plainStretch(survey: Survey): Stretch {
  const { passages, prose, core, heading } = survey;
  const shown = new Tally(passages, ({ box, size }) => (box.dropped ? 0 : size));
  const sections = new Tally(passages, ({ box }) => Number(box.kind === 'heading' && !box.dropped && box.inSection));
  const isHub = prose.of(core) < HUB_PROSE;
  let stretch: Stretch = core;
  for (let inner = core, box: Box | undefined = core; box; inner = box, box = box.parent) {
    const isWhole = heading < 0 ? !isHub && !isPart(inner, survey) : holds(stretch, heading);
    const after = { first: stretch.last, last: box.last };
    // What follows is more of the text if it is prose, further sections, or the list that a short text introduces.
    const goesOn =
      isHub ||
      sections.of(after) > 0 ||
      prose.of(after) > shown.of(after) / 2 ||
      shown.of(after) > 3 * shown.of(stretch);
    if (!isWhole || box.role === Role.Main || box.role === Role.Body) stretch = box;
    else if (goesOn) stretch = { first: stretch.first, last: box.last };
    const isHeaded = heading < 0 || holds(box, heading);
    if (isHeaded && (box.role === Role.Main || (isDeclared(box) && !isHub))) break;
    if (isColumn(box, survey) && (isHeaded || box.last - box.first > 2)) return box;
  }
  return stretch;
}

function isShown({ box, trimming, size }: Passage): boolean {
  return !box.dropped && (trimming < size * 0.6 || size > 300);
}

function isData({ kind, tag, parent }: Box): boolean {
  return kind === 'code' || kind === 'quote' || /^(?:t[dh]|d[td])$/.test(tag.name) || parent?.tag.name === 'td';
}

/** On a busy page the text is the core alone, less the links to other stories and the lines that announce them. */
function chooseArticle(survey: Survey, teasers: Uint8Array): boolean[] {
  const { passages } = survey;
  let root = survey.core;
  while (root.parent && isPart(root, survey) && !isColumn(root, survey)) root = root.parent;
  const chosen = passages.map(() => false);
  // The end of the text counts as a list of links: nothing is announced there either.
  let linksAfter = 2;
  for (let index = root.last - 1; index >= root.first; index--) {
    const passage = passages[index];
    const { box, size } = passage;
    if (!isShown(passage)) continue;
    const isCaption = box.tag.name === 'figure' || box.parent?.tag.name === 'figure';
    if (isData(box)) chosen[index] = true;
    else if (teasers[index] || isLinks(passage)) linksAfter++;
    else
      chosen[index] = !isCaption && (linksAfter < 2 || (box.kind !== 'heading' && (size >= 25 || box.kind === 'item')));
    if (chosen[index]) linksAfter = 0;
  }
  return chosen;
}

/** Leaves out copyright lines and cookie notices that no markup names, at either end of the text. */
function dropNotices({ passages, text }: Layout, chosen: boolean[]): void {
  const first = chosen.indexOf(true);
  const last = chosen.lastIndexOf(true);
  if (last - first < 1) return;
  for (const index of [first, last - 1, last]) {
    const { start, end, box } = passages[index];
    if (end - start < 300 && box.kind === 'paragraph' && NOTICE.test(text.slice(start, end))) chosen[index] = false;
  }
}

/**
 * Marks which of a page's passages are its own text. Manuals and other plain pages lose only their furniture, while
 * an article on a busy site is cut out of what surrounds it.
 */
export function chooseMainText(layout: Layout, title: string, isHandWritten: boolean): boolean[] {
  const { passages } = layout;
  dropFurniture(layout, isHandWritten);
  const teasers = isHandWritten ? new Uint8Array(passages.length) : findTeasers(layout);
  const prose = new Tally(passages, (passage, index) => (teasers[index] ? 0 : proseOf(passage)));
  const core = findCore(layout, prose, teasers);
  const isHub = prose.of(core) < HUB_PROSE;
  const survey = { passages, prose, core, heading: findHeading(layout, title, isHub ? passages.length : core.last) };

  const isBusy =
    !isHandWritten &&
    !isHub &&
    passages.filter((passage, index) => !holds(core, index) && isLinks(passage)).length >= BUSY_LINKS;
  const stretch = isBusy ? undefined : plainStretch(survey);
  const chosen = stretch
    ? passages.map((passage, index) => holds(stretch, index) && isShown(passage))
    : chooseArticle(survey, teasers);
  dropNotices(layout, chosen);
  return chosen;
}
