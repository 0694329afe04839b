import type { Declarations } from './declare.js';
import { commaList, fraction, many, text, toggle } from './values.js';

const group = 'Which pages';

/** The ways to choose among a crawl's pages. A page must pass all that are given. */
export const filterOptions = {
  all: { group, help: 'off-topic pages and duplicates too', parse: toggle, default: false },
  concept: {
    group,
    takes: '<concept...>',
    help: 'only pages about this concept or one below it: an id, or a label in any language',
    parse: many(text),
    default: [],
  },
  lang: { group, takes: '<codes...>', help: 'only pages in these languages: ru,uk', parse: commaList, default: [] },
  minScore: { group, takes: '<score>', help: 'only pages with at least this score, from 0 to 1', parse: fraction },
} as const satisfies Declarations;
