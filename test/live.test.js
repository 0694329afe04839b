import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import test from 'ava';
import { crawl, resume } from 'ontocrawl';
import { browsing, HOSTILE_PATH, HOSTILE_TITLE } from './support/browser.js';
import { scratch, start } from './support/command.js';
import { prose } from './support/crawl.js';
import { html, serve } from './support/site.js';

const open = browsing(test);
const FLAGS = ['--threads', 1, '--render', 'never', '--timeout', '5m'];

/** A site whose pages after the first wait until `release` lets them through. */
async function heldSite(t) {
  const paths = ['/1', '/2', HOSTILE_PATH];
  const releases = new Map();
  const gates = new Map(paths.map((path) => [path, new Promise((resolve) => releases.set(path, resolve))]));
  const site = await serve(t, async (path) => {
    if (path === '/') return html('Home', prose(9), paths);
    await gates.get(path);
    return gates.has(path) ? html(path === '/1' ? HOSTILE_TITLE : 'More', prose(paths.indexOf(path))) : undefined;
  });
  const release = (...some) => {
    for (const path of some.length > 0 ? some : paths) releases.get(path)();
  };
  return { ...site, release };
}

async function commandWithView(t, site, out = scratch(t)) {
  const running = start(['crawl', site.url(), '--ui', '--json', '--out', out, ...FLAGS]);
  t.teardown(() => running.child.kill('SIGKILL'));
  while (!/http\S+\n/.test(running.output.stderr)) await once(running.child.stderr, 'data');
  return { ...running, url: /http\S+/.exec(running.output.stderr)[0] };
}

/** Runs a crawl of the library with a view, until the test ends. */
async function runWithView(t, begin) {
  const controller = new AbortController();
  let done;
  const url = await new Promise((ui) => {
    done = begin({ ui, signal: controller.signal, threads: 1, render: 'never', timeout: '5m' }).run();
  });
  t.teardown(() => Promise.all([controller.abort(), done]));
  return { url, done };
}

async function ask(url, options = {}) {
  const [response] = await once(request(url, { ...options, agent: false }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test.serial('the view follows a crawl, stops it, and sees its resumption to the end', async (t) => {
  const [site, out] = [await heldSite(t), scratch(t)];
  const { url, done } = await commandWithView(t, site, out);
  t.regex(url, /^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
  const { page, texts, faults } = await open(t, url);
  await page.locator('#frontier').getByText('"><img src=x onerror=hacked=1>').waitFor();
  site.release('/1');
  await page.getByRole('button', { name: HOSTILE_TITLE }).waitFor();
  t.deepEqual(await texts('.title'), [HOSTILE_TITLE, 'Home']);
  t.deepEqual(await page.evaluate(() => [globalThis.hacked, document.images.length]), [undefined, 0]);

  await page.getByRole('button', { name: 'Stop the crawl' }).click();
  await page.getByText('The crawl has ended').waitFor();
  t.regex(await page.textContent('.ending'), /it was interrupted/);
  t.like(JSON.parse((await done).stdout), { stopped: 'interrupted', fetched: 2 });
  t.deepEqual(faults, []);

  const again = await runWithView(t, (options) => resume(out, options));
  await Promise.all([page.waitForResponse(/events$/), page.goto(again.url)]);
  site.release();
  await page.getByText('no link is left').waitFor();
  t.is((await texts('.title')).length, 4);
  t.false(await page.locator('#frontier').isVisible());
  t.like(await again.done, { stopped: 'finished', fetched: 4 });
  await t.throwsAsync(ask(again.url), { code: 'ECONNREFUSED' });
});

test.serial('another site can neither read the view nor stop the crawl, even with its address', async (t) => {
  const [site, out] = [await heldSite(t), scratch(t)];
  const { url, done } = await runWithView(t, (options) => crawl(site.url(), { out, ...options }));
  const { origin, port } = new URL(url);
  const rebound = { host: `other.test:${port}`, origin: `http://other.test:${port}` };
  const refused = [
    [`${origin}/`],
    [`${origin}/${'0'.repeat(32)}/stop`, { method: 'POST', headers: { origin } }],
    [url, { headers: { host: rebound.host } }],
    [`${url}events`, { headers: { origin: site.origin } }],
    [`${url}stop`, { headers: { origin } }],
    [`${url}stop`, { method: 'POST' }],
    [`${url}stop`, { method: 'POST', headers: { origin: 'null' } }],
    [`${url}stop`, { method: 'POST', headers: rebound }],
  ];
  for (const question of refused) t.is((await ask(...question)).status, 403);
  t.like(await ask(url), { status: 200, headers: { 'x-frame-options': 'DENY' } });

  const other = await serve(t, { '/': `<iframe src="${url}"></iframe>` });
  const { page } = await open(t, other.url());
  t.is(await page.frameLocator('iframe').locator('#stop').count(), 0);
  await t.throwsAsync(page.evaluate((view) => fetch(view).then((reply) => reply.text()), url));
  await page.evaluate((view) => fetch(`${view}stop`, { method: 'POST', mode: 'no-cors' }).catch(() => {}), url);
  site.release();
  t.like(await done, { stopped: 'finished', fetched: 4 });
});

test.serial('the view says so when the crawl is killed', async (t) => {
  const { url, child } = await commandWithView(t, await heldSite(t));
  const { page } = await open(t, url);
  child.kill('SIGKILL');
  await page.getByText('no longer answers').waitFor();
  t.false(await page.locator('#stop').isVisible());
});
