// node made-up-web.js PORT HOSTS LATENCY_MS PARAGRAPHS: an endless web, served as a proxy so that its hosts need no names.
// http://report.test/ gives what it saw. It exits after an hour.
import { createServer } from 'node:http';

const [port, hosts, latency, paragraphs] = process.argv.slice(2).map(Number);
const PAGES_A_HOST = 500;
const LINKS = 40;

function mix(number) {
  const hash = Math.imul(number ^ (number >>> 16), 0x45d9f3b);
  const again = Math.imul(hash ^ (hash >>> 16), 0x45d9f3b);
  return (again ^ (again >>> 16)) >>> 0;
}

const COMMON = 'the of and to in is that it was for on are with as they be at this from have or by'.split(' ');
const TOPIC = 'bird feather eagle owl plumage gull penguin parrot duck goose'.split(' ');
const syllable = (n) => 'bcdfghklmnprstvw'[n % 16] + 'aeiou'[(n >>> 4) % 5];
const WORDS = Array.from(
  { length: 30_000 },
  (_, n) => syllable(mix(n)) + syllable(mix(n) >>> 8) + syllable(mix(n) >>> 16),
);
/** Frequent words are far more frequent than rare ones, as in real text. */
const word = (n) => WORDS[Math.floor(WORDS.length ** ((mix(n) % 1e6) / 1e6)) - 1];

function sentence(n, onTopic) {
  const words = Array.from({ length: 14 }, (_, at) => {
    const pick = mix(n * 16 + at);
    if (onTopic && pick % 17 === 0) return TOPIC[(pick >>> 8) % TOPIC.length];
    return pick % 5 < 2 ? COMMON[(pick >>> 8) % COMMON.length] : word(pick);
  });
  return `${words.join(' ')}.`;
}
const SENTENCES = [false, true].map((onTopic) => Array.from({ length: 50_000 }, (_, n) => sentence(n, onTopic)));

const isOnTopic = (id) => mix(id) % 10 === 0;
const nameOf = (id) => `${isOnTopic(id) ? TOPIC[id % TOPIC.length] : word(id)} ${word(id + 1e8)}`;

function page(host, number) {
  const id = host * PAGES_A_HOST + number;
  const pool = SENTENCES[Number(isOnTopic(id))];
  let html = `<!doctype html><meta charset="utf-8"><title>${nameOf(id)}</title><h1>${nameOf(id)}</h1>`;
  for (let at = 0; at < paragraphs; at++) {
    html += `<p>${[0, 1, 2, 3].map((k) => pool[mix(mix(id) + at * 4 + k) % pool.length]).join(' ')}</p>`;
  }
  html += '<ul>';
  for (let at = 0; at < LINKS; at++) {
    const pick = mix(id * LINKS + at + 1);
    const [there, other] = [at % 4 === 0 ? mix(pick) % hosts : host, pick % PAGES_A_HOST];
    const href = `${there === host ? '' : `http://site${there}.test`}/p/${other}`;
    html += `<li><a href="${href}">${nameOf(there * PAGES_A_HOST + other)}</a>`;
  }
  return `${html}</ul>`;
}

const lastAsked = new Map();
const seen = { requests: 0, shortestGap: Number.POSITIVE_INFINITY, pageTimes: [] };

const server = createServer((request, response) => {
  if (request.url.includes('report.test')) return response.end(JSON.stringify(seen));
  const [, host, path] = /^http:\/\/site(\d+)\.test(.*)/.exec(request.url) ?? [];
  const now = performance.timeOrigin + performance.now();
  seen.requests++;
  seen.shortestGap = Math.min(seen.shortestGap, now - (lastAsked.get(host) ?? 0));
  lastAsked.set(host, now);
  const isPage = path?.startsWith('/p/');
  if (isPage) seen.pageTimes.push(Math.round(now));
  const answer = () => {
    if (isPage) response.writeHead(200, { 'content-type': 'text/html' }).end(page(Number(host), Number(path.slice(3))));
    else response.writeHead(404).end();
  };
  if (latency > 0) setTimeout(answer, latency);
  else answer();
});
server.keepAliveTimeout = 60_000;
server.listen({ port, host: '127.0.0.1', backlog: 4096 });
setTimeout(() => process.exit(), 3_600_000);
