import { JUDGES } from '../../corpus/wording.js';
import { counted, number, percent, time } from '../../text/figures.js';
import type { Curve, ReportData, TrialView } from '../data.js';
import { harvestChart, harvestCsv, harvestSvg, totalsOf } from '../draw/harvest.js';
import { shape } from '../draw/shape.js';
import { button, type Content, download, el, heading, linkTo, svgOf, tableOf } from './dom.js';

export function harvestCard(curves: Curve[], width: number, note: string): Content {
  const { chart, plot } = harvestChart(curves, width, Math.min(curves.length > 1 ? 400 : 300, Math.round(width * 0.9)));
  const picture = svgOf(chart);
  const cursor = svgOf(shape('path', { class: 'cursor' }));
  const readout = el('div', { class: 'readout', hidden: '' });
  const totals = curves.map(totalsOf);
  const longest = Math.max(...curves.map(({ harvest }) => harvest.length));
  picture.append(cursor);
  picture.addEventListener('pointermove', ({ clientX }) => {
    const share = (clientX - picture.getBoundingClientRect().left - plot.left) / (plot.x(longest) - plot.left || 1);
    const fetches = Math.round(longest * Math.min(1, Math.max(0, share)));
    const lines = curves.map(({ strategy }, at) =>
      el(
        'p',
        '',
        curves.length > 1 ? strategy : 'on topic',
        el('b', '', number(totals[at][fetches] ?? totals[at].at(-1))),
      ),
    );
    cursor.setAttribute('d', `M${plot.x(fetches)} ${plot.top}V${plot.bottom}`);
    readout.replaceChildren(el('p', 'note', `After ${counted(fetches, 'fetch', 'fetches')}`), ...lines);
    readout.hidden = false;
    readout.style.left = `${plot.x(fetches) + (share > 0.5 ? -readout.offsetWidth - 10 : 10)}px`;
  });
  picture.addEventListener('pointerleave', () => {
    cursor.removeAttribute('d');
    readout.hidden = true;
  });
  return [
    heading(
      'Harvest curve',
      note,
      button('save-svg', 'Download SVG', () => download('harvest.svg', 'image/svg+xml', harvestSvg(curves))),
      button('save-csv', 'Download CSV', () => download('harvest.csv', 'text/csv', harvestCsv(curves))),
    ),
    el('div', 'chart', picture, readout),
  ];
}

export function comparisonCard({ judge, trials }: NonNullable<ReportData['comparison']>, width: number): Content {
  // A mark that every strategy reached, and short of the end, where small sites make them all alike.
  const mark = Math.ceil(0.8 * Math.min(...trials.map(({ relevant }) => relevant)));
  const fetchesTo = (trial: TrialView): number => totalsOf(trial).indexOf(mark);
  const rows = trials.map((trial) => [
    el('b', '', trial.strategy),
    number(trial.fetched),
    number(trial.relevant),
    percent(trial.harvestRate),
    ...(mark > 0 ? [number(fetchesTo(trial))] : []),
    number(trial.linksFound),
    time(trial.seconds),
    trial.stopped,
  ]);
  const cost = mark > 0 ? [`Fetches to find ${number(mark)}`] : [];
  const heads = ['Strategy', 'Fetched', 'On topic', 'Harvest rate', ...cost, 'Links found', 'Time*', 'Stopped'];
  // On a phone, the strategies stand side by side.
  const [top, ...body] =
    width < 700 ? heads.map((head, at) => [head, ...rows.map((row) => row[at])]) : [heads, ...rows];
  const note = `The steeper, the fewer fetches are wasted. All pages are judged alike, by ${JUDGES[judge]}.`;
  return [
    harvestCard(trials, width, note),
    tableOf(top, body, 'results'),
    el('p', 'note', '* Modelled from the recorded fetch times and delays, since the strategies share downloads.'),
    trials.map(
      ({ strategy, only, onlyCount }) =>
        onlyCount > 0 &&
        el(
          'details',
          '',
          el('summary', '', `Only ${strategy} found ${counted(onlyCount, 'on-topic page')}`),
          el(
            'ul',
            'links',
            only.map((url) => el('li', '', linkTo(url))),
          ),
          onlyCount > only.length && el('p', 'note', 'comparison.json lists them all.'),
        ),
    ),
  ];
}
