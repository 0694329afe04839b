import type { Box, Layout, Passage } from './layout.js';
import { Role } from './roles.js';
import { isLinks, proseOf, Tally } from './tally.js';

/** Less prose than this is no reason to doubt what the markup says of a box. */
const ARTICLE_SIZE = 500;

function drop(boxes: Box[], isUnwanted: (box: Box) => boolean): void {
  for (const box of boxes) box.dropped ||= box.parent?.dropped || isUnwanted(box);
}

/** The boxes around the page's declared content and its top headings. */
function wrappersOf(boxes: Box[]): Set<Box> {
  const wrappers = new Set<Box>();
  for (const box of boxes) {
    const isContent = box.role === Role.Main || box.role === Role.Body || box.tag.rank === 1;
    if (!isContent || box.dropped || box.first === box.last) continue;
    for (let around = box.parent; around && !wrappers.has(around); around = around.parent) wrappers.add(around);
  }
  return wrappers;
}

/**
 * Drops what the markup calls a menu, a comment and so on. Names mislead: `<div class="sidebar-left">` may
 * wrap the whole page. So a box stays if it holds the bulk of the prose, or a good part of it and the page's heading.
 */
export function dropFurniture({ passages, boxes }: Layout, isHandWritten: boolean): void {
  const wrappers = wrappersOf(boxes);
  const dropRoles = (least: Role, most: Role, bulk: number): void => {
    if (!boxes.some(({ role }) => role >= least && role <= most)) return;
    const prose = new Tally(passages, proseOf);
    const all = prose.of(boxes[0]);
    const linkedOverPlain = new Tally(passages, ({ linked, size }) => 2 * linked - size);
    drop(boxes, (box) => {
      if (box.role < least || box.role > most) return false;
      // A manual's captions are part of its text, and so is a sidebar of prose within a section.
      if (isHandWritten && box.role === Role.Label) return false;
      if (isHandWritten && box.role === Role.Chrome && prose.of(box) > 50 && box.inSection) return false;
      if (wrappers.has(box)) return box.role !== Role.Header && prose.of(box) < all * 0.3;
      // A long table of contents has some lines that are no links, which may outweigh a short page.
      if (box.tag.name !== 'form' && linkedOverPlain.of(box) > 0) return true;
      // Some frameworks put every page, however short, inside one form.
      return (
        box.role === Role.Margin || prose.of(box) < Math.max(all * bulk, box.tag.name === 'form' ? 1 : ARTICLE_SIZE)
      );
    });
  };
  // Comments may well outweigh their article, so they go first and are not counted against the rest.
  dropRoles(Role.Aside, Role.Aside, 0.97);
  dropRoles(Role.Header, Role.Margin, 0.7);
}

function isHeadline(passage: Passage, place: number): boolean {
  return isLinks(passage) && (passage.box.kind === 'heading' || (place === 0 && passage.size > 25));
}

/** By passage: whether it belongs to a teaser, which is a linked headline and a few lines about another page. */
export function findTeasers({ passages, boxes, text }: Layout): Uint8Array {
  const teasers = new Uint8Array(passages.length);
  for (let index = 0; index < passages.length; index++) {
    const { linked, size, end } = passages[index];
    const isExcerpt =
      linked > 20 && size < ARTICLE_SIZE && /(?:…|\.\.\.)\]?$/.test(text.slice(Math.max(0, end - 4), end));
    if (isExcerpt) teasers[index] = 1;
  }
  let reached = 0;
  for (const { first, last, dropped, role } of boxes) {
    if (dropped || role === Role.Main || first < reached || last - first < 2 || last - first > 6) continue;
    const inside = passages.slice(first, last);
    const hasHeadline = inside.slice(0, 3).some(isHeadline);
    if (!hasHeadline || inside.reduce((sum, passage) => sum + proseOf(passage), 0) > ARTICLE_SIZE) continue;
    teasers.fill(1, first, last);
    reached = last;
  }
  return teasers;
}
