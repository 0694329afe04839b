// Real pages on loopback, served by nginx: Debian's manuals behind a portal, and an encyclopedia.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { buildEncyclopedia, linkList, page } from './encyclopedia.js';
import { background, HOME, remove, scratch } from './measure.js';

export const PORT = Number(process.env.ONTOCRAWL_BENCH_PORT ?? 8820);
export const [PORTAL, JAVA, OFFICE, OFFICE_1251, ENCYCLOPEDIA] = ['1.1', '1.2', '1.10', '1.11', '2.1'].map(
  (end) => `127.0.${end}`,
);
export const WWW = join(HOME, 'www');
export const CATEGORIES = join(HOME, 'categories.tsv');
const LOG = join(HOME, 'access.log');

export const urlOf = (address, path = '') => `http://${address}:${PORT}/${path}`;

/** Address, title, entry page, folder in the packages, packages. */
const MANUALS = [
  [JAVA, 'Java SE 17 API', 'api/index.html', 'doc/openjdk-17-jre-headless', 'openjdk-17-doc'],
  ['127.0.1.3', 'The Linux kernel', 'index.html', 'doc/linux-doc-6.1/html', 'linux-doc-6.1'],
  ['127.0.1.4', 'Python 3.11', 'index.html', 'doc/python3.11/html', 'python3.11-doc'],
  ['127.0.1.5', 'PostgreSQL 15', 'index.html', 'doc/postgresql-doc-15/html', 'postgresql-doc-15'],
  ['127.0.1.6', 'Django', 'index.html', 'doc/python-django-doc/html', 'python-django-doc'],
  ['127.0.1.7', 'Apache HTTP Server', 'en/index.html', 'doc/apache2-doc/manual', 'apache2-doc'],
  ['127.0.1.8', "The Debian Administrator's Handbook", '', 'doc/debian-handbook/html', 'debian-handbook'],
  ['127.0.1.9', 'GIMP', '', 'gimp/2.0/help', 'gimp-help-en', 'gimp-help-ru'],
  [OFFICE, 'LibreOffice help', '', 'libreoffice/help', 'libreoffice-help-en-us', 'libreoffice-help-ru'],
];

export function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map((entry) => relative(folder, join(entry.parentPath, entry.name))).sort();
}

function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

function buildManual([address, title, entry, folder, ...packages]) {
  const cwd = scratch();
  execFileSync('apt-get', ['download', '-qq', ...packages], { cwd, stdio: 'ignore' });
  for (const deb of readdirSync(cwd)) execFileSync('dpkg-deb', ['-x', deb, 'files'], { cwd });
  const source = join(cwd, 'files/usr/share', folder);
  const files = filesUnder(source).filter((file) => /\.(html|css|js)$/.test(file));
  for (const file of files) {
    // No link may lead off this machine.
    const text = readFileSync(join(source, file), 'latin1');
    const inside = text.replace(/\b(?:href|src|action)(\s*=\s*["']?\s*(?:[a-z]+:)?\/\/)/gi, 'data-outside$1');
    write(join(WWW, address, file), Buffer.from(file.endsWith('.html') ? inside : text, 'latin1'));
  }
  // One folder a language, and no page above them.
  const starts = files.filter((file) => /^[^/]+\/(index|text\/s[^/]*\/main0000)\.html$/.test(file));
  const fronts = address === OFFICE ? starts.filter((file) => file.includes('/text/')) : starts;
  if (!entry)
    write(join(WWW, address, 'index.html'), page(title, linkList(fronts.map((file) => [file, dirname(file)]))));
  remove(cwd);
}

function buildLegacyCopy() {
  const encode = createSinglebyteEncoder('windows-1251');
  const fit = (char) => (/[А-яЁё«»—–…№]/.test(char) ? char : `&#${char.codePointAt(0)};`);
  for (const file of filesUnder(join(WWW, OFFICE)).filter((name) => name.startsWith('ru/'))) {
    const text = readFileSync(join(WWW, OFFICE, file), 'utf8');
    const legacy = () =>
      encode(text.replace(/charset=("?)utf-8/i, 'charset=$1windows-1251').replace(/[^\0-\x7f]/gu, fit));
    // A script would be read in its page's encoding, but for its byte order mark.
    write(join(WWW, OFFICE_1251, file), file.endsWith('.html') ? legacy() : `\ufeff${text}`);
  }
}

/** Builds what is missing and serves it. Without `wikispeedia` or an earlier build, there is no encyclopedia. */
export async function serveSites(wikispeedia) {
  if (!existsSync(join(WWW, OFFICE_1251))) {
    console.error('building the manuals, once');
    for (const manual of MANUALS) buildManual(manual);
    buildLegacyCopy();
  }
  if (wikispeedia && !existsSync(CATEGORIES)) buildEncyclopedia(wikispeedia, join(WWW, ENCYCLOPEDIA), CATEGORIES);
  const links = MANUALS.map(([address, title, entry]) => [urlOf(address, entry), title]);
  write(join(WWW, PORTAL, 'index.html'), page('Manuals', linkList(links)));
  const addresses = [PORTAL, ENCYCLOPEDIA, OFFICE_1251, ...MANUALS.map(([address]) => address)];
  const temp = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${HOME}/temp;`);
  write(
    join(HOME, 'nginx.conf'),
    `daemon off; master_process off; pid ${HOME}/nginx.pid; events { worker_connections 4096; }
    http {
      types { text/html html; text/css css; text/javascript js; }
      sendfile on; tcp_nopush on; keepalive_requests 1000000; ${temp.join(' ')}
      log_format visit 'http://$server_addr$request_uri'; access_log ${LOG} visit;
      server {
        ${addresses.map((address) => `listen ${address}:${PORT} backlog=1024;`).join(' ')}
        root ${WWW}/$server_addr; location /wiki/ { try_files $uri.html =404; }
      }
    }`,
  );
  background('nginx', ['-e', '/dev/null', '-c', join(HOME, 'nginx.conf')]).on('error', () => {
    throw new Error('the benchmarks need nginx: apt-get install nginx-light');
  });
  await untilServed(urlOf(PORTAL));
  return { hasEncyclopedia: existsSync(CATEGORIES) };
}

export async function untilServed(url) {
  for (let tries = 0; tries < 100; tries++) {
    if (await fetch(url).catch(() => false)) return;
    await sleep(100);
  }
  throw new Error(`nothing answers at ${url}`);
}

/** The URLs asked for since the last call, in order. */
export function takeLog() {
  const lines = readFileSync(LOG, 'utf8').split('\n');
  writeFileSync(LOG, '');
  return lines.filter(Boolean);
}
