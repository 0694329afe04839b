import type { ReportData } from '../data.js';
import { Breakdown } from './breakdown.js';
import { ConceptCard } from './concepts.js';
import { comparisonCard, harvestCard } from './curves.js';
import { button, type Content, el, heading, nodesOf, redraw, roomIn } from './dom.js';
import { degreeCard, graphCard } from './graph.js';
import { frontierCard, liveBar } from './live.js';
import { figures, masthead } from './masthead.js';
import { PageTable } from './table.js';

function openReport(first: ReportData): void {
  let data = first;
  /** Which of a comparison's crawls is shown. */
  let chosen = first.crawls.length - 1;
  const card = (id: string): HTMLElement => el('section', { class: 'card', id, hidden: '' });
  const [compared, harvest, frontier, graph, degrees] = ['comparison', 'harvest', 'frontier', 'graph', 'degrees'].map(
    card,
  );
  const [chooser, headline] = [el('div', 'chooser'), el('section', { id: 'figures', 'aria-label': 'Figures' })];
  const table = new PageTable(first.crawls[chosen]);
  const concepts = first.ontology && new ConceptCard(first.ontology, (concept) => table.showConcept(concept));
  const breakdown = new Breakdown();

  function strategies(): Content {
    const choices = data.crawls.map(({ strategy }, at) =>
      button(`crawl-${at}`, strategy, () => show(data, at), { 'aria-pressed': `${at === chosen}` }),
    );
    const note =
      "From here on, pages are judged by what that crawl learned, so its counts may differ from the chart's.";
    return heading('Each crawl', note, choices);
  }

  /** All that depends on the window's width. */
  function draw(): void {
    const view = data.crawls[chosen];
    const { comparison } = data;
    const { status, sketch, judged } = view;
    const head = status.stopped === 'running' && data.frontier;
    const hasCurve = judged && !comparison;
    const hasGraph = sketch !== undefined && sketch.totalEdges > 0;
    // A card's width depends on whether its neighbour is there, so that is settled first.
    compared.hidden = !comparison;
    frontier.hidden = !head;
    harvest.hidden = !hasCurve;
    graph.hidden = degrees.hidden = !hasGraph;
    const fill = (element: HTMLElement, facts: unknown, content: (width: number) => Content): void => {
      const width = roomIn(element);
      redraw(element, [facts, width], () => content(width));
    };
    if (comparison) fill(compared, 0, (width) => comparisonCard(comparison, width));
    if (head) fill(frontier, [head, status.queued], () => frontierCard(head, status.queued));
    if (hasCurve) {
      const note = 'The steeper, the fewer fetches are wasted.';
      fill(harvest, [view.harvest.length, status.stopped], (width) => harvestCard([view], width, note));
    }
    concepts?.show(status.concepts);
    if (hasGraph) {
      fill(graph, chosen, (width) => graphCard(sketch, judged, width));
      fill(degrees, chosen, (width) => degreeCard(sketch, width, Math.min(460, Math.round(width * 1.25))));
    }
  }

  function show(latest: ReportData, crawl = chosen): void {
    [data, chosen] = [latest, crawl];
    const view = data.crawls[chosen];
    redraw(chooser, chosen, () => data.comparison && strategies());
    redraw(headline, [view.status, view.harvest.length], () => figures(view));
    breakdown.show(view);
    table.show(view);
    draw();
  }

  const made = new Date(first.madeAt).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short' });
  const main = el(
    'main',
    '',
    [compared, chooser, headline],
    el('div', 'halves', harvest, frontier),
    [concepts?.element, table.element, breakdown.elements[0]],
    el('div', 'halves graphs', graph, degrees),
    breakdown.elements.slice(1),
  );
  document.body.append(
    ...nodesOf([
      first.frontier && liveBar(first, show),
      el('header', '', masthead(first)),
      main,
      el(
        'footer',
        'note',
        `Made by ontocrawl ${first.version} on ${made}. Pages marked noindex are counted but not listed.`,
      ),
    ]),
  );
  show(first);
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(main);
}

openReport(JSON.parse(document.getElementById('data')?.textContent ?? ''));
