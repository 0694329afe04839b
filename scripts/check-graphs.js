// Crawls seeded random webs on loopback, then has networkx read both exports and work out every figure again.
// Usage: node scripts/check-graphs.js [GRAPHS]. PYTHON names a Python with networkx (default: /usr/bin/python3).
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { graph } from 'ontocrawl';
import { random } from '../test/support/crawl.js';
import { html } from '../test/support/site.js';
import { serveWeb } from '../test/support/web.js';

const GRAPHS = Number(process.argv[2] ?? 12);
const cleanUps = [];
const context = { teardown: (cleanUp) => cleanUps.push(cleanUp) };

/** From sparse to dense, with more or fewer links returned. A link may be repeated, or lead to its own site. */
function plant(seed) {
  const next = random(seed * 7919);
  const size = 20 + Math.floor(next() * 130);
  const [degree, returned] = [[1.2, 3, 8, 25][seed % 4], [0.1, 0.5, 0.9][seed % 3]];
  const links = [];
  while (links.length < size * degree) {
    const [from, to] = [Math.floor(next() * size), Math.floor(next() ** 2 * size)];
    links.push([from, to]);
    if (next() < returned) links.push([to, from]);
  }
  const hosts = Array.from({ length: size }, (_, site) => `s${site}.example.test`);
  return {
    titles: Object.fromEntries(hosts.map((host, site) => [host, `Сайт <${site}> & "网站"`])),
    links: links.map((pair) => pair.map((site) => hosts[site])),
  };
}

try {
  const folders = [];
  for (let seed = 1; seed <= GRAPHS; seed++) {
    const { titles, links } = plant(seed);
    const pages = Object.entries(titles).map(([host, title]) => {
      const hrefs = links.filter(([from]) => from === host).map(([, to]) => `http://${to}/`);
      return [`${host}/`, html(title, '', hrefs)];
    });
    const web = await serveWeb(context, Object.fromEntries(pages));
    const seeds = Object.keys(titles).map((host) => `http://${host}/`);
    const { out } = await web.crawl(seeds, { scope: 'domain', siteDepth: 0 });
    const folder = dirname(out);
    await graph(out, { out: join(folder, 'web.gexf') });
    const figures = await graph(out, { out: join(folder, 'web.graphml'), top: 0 });
    writeFileSync(join(folder, 'case.json'), JSON.stringify({ seed, titles, links, figures }));
    folders.push(folder);
  }
  const checker = fileURLToPath(new URL('check-graphs.py', import.meta.url));
  const python = spawnSync(process.env.PYTHON ?? '/usr/bin/python3', [checker, ...folders], { stdio: 'inherit' });
  if (python.error) console.error(`cannot run Python: ${python.error.message}`);
  process.exitCode = python.status ?? 1;
} finally {
  for (const cleanUp of cleanUps) cleanUp();
}
