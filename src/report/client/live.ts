import { counted, number } from '../../text/figures.js';
import { LIVE_ROWS, type ReportData, type Update } from '../data.js';
import { button, type Content, el, heading, linkTo, refill, tableOf } from './dom.js';

const STATES = {
  running: 'Crawling',
  stopping: 'Stopping: storing what has come in',
  ended: 'The crawl has ended. This page no longer updates; ontocrawl report writes one to keep.',
  lost: 'The crawl no longer answers, so it has ended or was killed. These are the last figures that it sent.',
};

/** Keeps `show` up to date, and returns the bar that says how the crawl stands and can stop it. */
export function liveBar(first: ReportData, show: (data: ReportData) => void): HTMLElement {
  const message = el('p', { role: 'status' });
  const stopper = button('stop', 'Stop the crawl', () => {
    enter('stopping');
    fetch('stop', { method: 'POST' }).catch(() => enter('lost'));
  });
  const bar = el('div', '', el('div', '', message, stopper));
  const enter = (state: keyof typeof STATES): void => {
    bar.className = `live ${state}`;
    refill(message, STATES[state]);
    stopper.hidden = state !== 'running';
  };
  enter('running');

  let [before] = first.crawls;
  const events = new EventSource('events');
  events.addEventListener('error', () => enter('lost'));
  events.addEventListener('open', () => enter('running'));
  events.addEventListener('message', (event) => {
    const { data, whole }: Update = JSON.parse(event.data);
    const [crawl] = data.crawls;
    if (!whole) {
      crawl.harvest = before.harvest + crawl.harvest;
      crawl.rows = crawl.rows.length > 0 ? [...before.rows, ...crawl.rows].slice(-LIVE_ROWS) : before.rows;
    }
    before = crawl;
    const ended = crawl.status.stopped !== 'running';
    if (ended) {
      events.close();
      enter('ended');
    }
    // A button that is drawn anew while it is pressed would lose the click.
    if (ended || !document.body.matches(':active')) show(data);
  });
  return bar;
}

export function frontierCard(head: NonNullable<ReportData['frontier']>, queued: number): Content {
  const rows = head.map(({ url, depth, priority }) => [linkTo(url), number(depth), priority.toFixed(2)]);
  return [
    heading('Next in line', `The head of the frontier, of ${counted(queued, 'queued link')}.`),
    tableOf(['Link', 'Depth', 'Priority'], rows, 'frontier'),
  ];
}
