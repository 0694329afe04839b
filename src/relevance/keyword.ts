import { presence } from './evidence.js';
import { readable, total } from './logistic.js';
import { cellsOf, decodePage, LINK_CELLS, NAME_KINDS, PLACE_KINDS } from './reading.js';
import type { Focus, Link, Reading, Sighting, Strategy } from './strategy.js';
import { TOPIC, termsOf } from './terms.js';

const [IN_ANCHOR, IN_URL, ON_PAGE] = [0, 1, 2];

/** Best first by the topic's own words, in a link and on the pages that hold it. No other concept, and no learning. */
export function keyword(focus: Focus): Strategy {
  const terms = termsOf(focus);
  let reading: Reading | undefined;
  let cells: Uint16Array = new Uint16Array(0);
  let onPage = 0;
  const parts = (link: Link): Record<string, number> => ({
    anchor: 0.4 * link.note(IN_ANCHOR),
    url: 0.3 * link.note(IN_URL),
    linkingPage: (0.3 * link.note(ON_PAGE)) / 255,
  });
  return {
    see(link: Link, { page, index }: Sighting): void {
      if (page.reading !== reading) {
        reading = page.reading;
        cells = cellsOf(reading.links);
        onPage = Math.round(255 * presence(decodePage(reading.page), terms, TOPIC));
      }
      const name = cells[index * LINK_CELLS + NAME_KINDS];
      if (name & TOPIC) link.setNote(IN_ANCHOR, 1);
      if (((name >> 8) | cells[index * LINK_CELLS + PLACE_KINDS]) & TOPIC) link.setNote(IN_URL, 1);
      if (onPage > link.note(ON_PAGE)) link.setNote(ON_PAGE, onPage);
    },
    score: (link: Link): number => Math.min(1, total(parts(link))),
    explain: (link: Link): Record<string, number> => readable(parts(link)),
  };
}
