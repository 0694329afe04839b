// One suite for both places where visits run: threads, and workers behind Redis.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { worker } from 'ontocrawl';
import { scratch } from './support/command.js';
import { crawled, graphSite, pathsOf, prose, tree } from './support/crawl.js';
import { startRedis } from './support/redis.js';
import { html, serve } from './support/site.js';

const places = {
  threads: async () => ({}),
  async redis(t, plugin) {
    const { url } = await startRedis(t);
    const controller = new AbortController();
    const working = worker({ redis: url, plugin, signal: controller.signal });
    t.teardown(() => {
      controller.abort();
      return working;
    });
    return { redis: url, onWarning() {} };
  },
};

for (const [place, optionsFor] of Object.entries(places)) {
  test.serial(`${place}: robots.txt, cookies, redirects and the address rule hold`, async (t) => {
    const other = await serve(t, { '/': html('Other') });
    const site = await serve(t, {
      '/robots.txt': (_, response) => response.end('User-agent: ontocrawl\nDisallow: /secret'),
      '/': ({ headers }, response) =>
        headers.cookie
          ? response.end(html('Home', prose(1), ['/secret', '/away', other.url()]))
          : response.writeHead(302, { location: '/', 'set-cookie': 'seen=1' }).end(),
      '/away': (_, response) => response.writeHead(302, { location: other.url('/inside') }).end(),
    });
    const { summary, pages } = await crawled(t, site.url(), await optionsFor(t));
    t.deepEqual(pathsOf(pages), ['/']);
    t.deepEqual(summary.skipped, { 'private-address': 2, robots: 1 });
    t.deepEqual(other.requests, []);
  });

  test.serial(`${place}: the limit per host holds, and a failed page is tried again`, async (t) => {
    let [active, most, failures] = [0, 0, 0];
    const site = await serve(t, async (path) => {
      most = Math.max(most, ++active);
      await sleep(50);
      active--;
      return path === '/3' && failures++ < 2
        ? (_, response) => response.writeHead(500).end()
        : graphSite(tree(40))(path);
    });
    const { summary } = await crawled(t, site.url('/0'), { perHost: 3, ...(await optionsFor(t)) });
    t.like(summary, { fetched: 40, failed: 0 });
    t.is(most, 3);
  });

  test.serial(`${place}: pages are judged by topic and language`, async (t) => {
    const site = await serve(t, {
      '/': html('Портал', 'Это портал о самых разных вещах, которые нам интересны.', [
        ['/java', 'Язык Java'],
        ['/en', 'Java'],
      ]),
      '/java': html(
        'Язык Java',
        'Язык Java — это язык программирования. Программы на Java компилируются в байт-код, который выполняет JVM.',
      ),
      '/en': html('Java', 'Java is a programming language. Its programs are compiled to bytecode, which the JVM runs.'),
    });
    const { pages } = await crawled(t, site.url(), {
      ontology: 'java',
      lang: 'ru',
      exhaustive: true,
      ...(await optionsFor(t)),
    });
    t.deepEqual(pathsOf(pages.filter(({ relevant }) => relevant)), ['/java']);
  });

  test.serial(`${place}: a plug-in's judge, reader and rule take part`, async (t) => {
    const plugin = scratch(t, 'own.mjs');
    writeFileSync(
      plugin,
      `export default {
        judge: ({ text }) => (text.includes('gold') ? 0.9 : 0.1),
        rules: [{ name: 'no-archive', allows: (url) => !url.includes('/archive') }],
        readers: [{
          accepts: (type) => type === 'application/json',
          read: ({ body }) => ({ title: 'Data', text: JSON.parse(Buffer.from(body)).note }),
        }],
      };`,
    );
    const site = await serve(t, {
      '/': html('Home', prose(1), ['/data', '/archive']),
      '/data': (_, response) =>
        response.writeHead(200, { 'content-type': 'application/json' }).end('{"note":"pure gold"}'),
    });
    const { summary, pages } = await crawled(t, site.url(), { plugin, ...(await optionsFor(t, plugin)) });
    t.like(pages, [{ relevant: false }, { relevant: true, score: 0.9, title: 'Data', text: 'pure gold' }]);
    t.deepEqual(summary.skipped, { 'no-archive': 1 });
  });
}
