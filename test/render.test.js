import test from 'ava';
import { pages as pagesIn, resume } from 'ontocrawl';
import { app, built, script } from './support/app.js';
import { collect, crawled, pathOf, pathsOf, prose } from './support/crawl.js';
import { serveProxy } from './support/proxy.js';
import { html, serve } from './support/site.js';

const AUTO = { render: 'auto', perHost: 8 };
const slowly = (_, response) => setTimeout(() => response.end('{}'), 1200);
const textsOf = (pages) => Object.fromEntries(pages.map(({ url, text }) => [pathOf(url), text]));

/** Crawls one page for each script, and checks that each holds the text that its script built. */
async function buildsAll(t, scripts, others = {}) {
  const paths = Object.keys(scripts).map((name) => `/${name}`);
  const apps = Object.values(scripts).map((code, i) => [paths[i], app(i, code)]);
  const site = await serve(t, { ...Object.fromEntries(apps), ...others });
  const texts = textsOf((await crawled(t, paths.map(site.url), AUTO)).pages);
  for (const [i, path] of paths.entries()) t.is(texts[path], built(i), path);
  return site;
}

test.serial('auto renders the shells and nothing else, and the site is asked once for each page', async (t) => {
  const article = `${html(
    'Article',
    [1, 2, 3, 4, 5].map((n) => prose(n, 80)),
  )}<script src="/counter.js"></script>`;
  const extras = `<img src="/logo.png"><video src="/film.mp4" autoplay></video><link rel="prefetch" href="/next">
    <script src="/bundle.js"></script>`;
  const site = await serve(t, {
    '/': app(0, `show('/second', '/article')`, extras),
    '/second': app(1, 'show()', extras),
    '/article': article,
    '/bundle.js': script('', { 'cache-control': 'max-age=3600' }),
  });
  const { pages } = await crawled(t, site.url(), { ...AUTO, userAgent: 'survey/2' });
  t.deepEqual(pathsOf(pages), ['/', '/article', '/second']);
  t.is(textsOf(pages)['/second'], built(1));
  t.deepEqual(site.paths().sort(), ['/', '/article', '/bundle.js', '/second']);
  t.deepEqual([...new Set(site.requests.map(({ headers }) => headers['user-agent']))], ['survey/2']);
});

test.serial('always renders a full article too, and never renders nothing', async (t) => {
  const addition = `<script>document.querySelector('p').append(' Added' + ' later.')</script>`;
  const site = await serve(t, { '/': html('Article', prose(1, 400)) + addition, '/app': app(2) });
  t.regex((await crawled(t, site.url(), { render: 'always' })).pages[0].text, /Added later\./);
  t.is((await crawled(t, site.url('/app'), { render: 'never' })).pages[0].text, '');
});

test.serial('content that comes late is waited for', async (t) => {
  const scripts = {
    fetch: `fetch('/slow?1').then((reply) => reply.json()).then(() => show())`,
    xhr: `const x = new XMLHttpRequest(); x.onload = () => show(); x.open('GET', '/slow?2'); x.send()`,
    timer: 'setTimeout(() => show(), 2000)',
    chain: `setTimeout(() => fetch('/slow?3').then(() => setTimeout(() => show(), 300)), 300)`,
    module: `import('/module.js').then(() => show())`,
    worker: `new Worker('/worker.js').onmessage = () => show()`,
    frames: 'let n = 0; (function next() { ++n < 20 ? requestAnimationFrame(next) : show() })()',
    visible: 'new IntersectionObserver(() => show()).observe(document.documentElement)',
    shadow: `const host = document.getElementById('app'); host.textContent = text;
      host.attachShadow({ mode: 'open' }).innerHTML = '<p><slot></slot></p>'`,
    inner: `document.getElementById('app').attachShadow({ mode: 'open' }).innerHTML = '<p>' + text + '</p>'`,
  };
  await buildsAll(t, scripts, {
    ...Object.fromEntries([1, 2, 3].map((n) => [`/slow?${n}`, slowly])),
    '/module.js': script(''),
    '/worker.js': script('setTimeout(() => postMessage(1), 400)'),
  });
});

test.serial('no page holds the crawl up, and none makes the browser fetch another', async (t) => {
  const click = (more) => `show(); Object.assign(document.createElement('a'), { href: '/unasked', ${more} }).click()`;
  const scripts = {
    loop: 'show(); for (;;);',
    polling: `show(); setInterval(() => fetch('/poll?' + Date.now()), 100)`,
    hanging: `show(); fetch('/hang')`,
    dialogs: `alert(1); confirm(2); prompt(3); onbeforeunload = () => 'Stay'; show()`,
    download: click(`download: 'file'`),
    file: `show(); location = '/archive.zip'`,
    popup: `open('/unasked'); ${click(`target: '_blank'`)}`,
    post: `show(); document.body.appendChild(Object.assign(document.createElement('form'), { method: 'post' })).submit()`,
    back: 'show(); history.back()',
    proxyLogin: `fetch('/407').finally(() => fetch('/data')).then(() => show())`,
  };
  const site = await buildsAll(t, scripts, {
    '/hang': () => {},
    '/407': (_, response) => response.writeHead(407, { 'proxy-authenticate': 'Basic realm="ontocrawl"' }).end(),
  });
  t.false(site.paths().some((path) => path === '/unasked' || path === '/archive.zip'));
  t.true(site.requests.every(({ method }) => method === 'GET'));
});

test.serial('a shell whose data fails is not taken for an empty page', async (t) => {
  const failures = { '/data?once': 1, '/data?twice': 2 };
  const loads = (name) => `fetch('/data?${name}').then((reply) => reply.ok && show())`;
  const apps = { '/once': app(0, loads('once')), '/twice': app(1, loads('twice')) };
  const data = (request, response) => response.writeHead(failures[request.url]-- > 0 ? 503 : 200).end();
  const site = await serve(t, (path) => (path in failures ? data : apps[path]));
  const { out, summary } = await crawled(t, Object.keys(apps).map(site.url), AUTO);
  t.is(summary.unrendered, 1);
  await resume(out).run();
  t.deepEqual(textsOf(await collect(pagesIn(out))), { '/once': built(0), '/twice': built(1) });
});

test.serial('each #/route is a page of its own', async (t) => {
  const routes = { '#/one': prose(1), '#/two': prose(2), '#!/three': prose(3) };
  const router = `const routes = ${JSON.stringify(routes)};
    if (location.hash) document.getElementById('app').textContent = routes[location.hash];
    else show(...Object.keys(routes))`;
  const site = await serve(t, { '/': app(0, router) });
  const texts = textsOf((await crawled(t, site.url(), { render: 'auto', threads: 1 })).pages);
  for (const [route, text] of Object.entries(routes)) t.is(texts[`/${route}`], text);
});

test.serial('a redirect by script is queued like any other, within robots.txt', async (t) => {
  const site = await serve(t, {
    '/robots.txt': (_, response) => response.end('User-agent: *\nDisallow: /closed'),
    '/now': app(0, `location.href = ['', 'target'].join('/')`),
    '/later': app(1, `setTimeout(() => location.replace(['', 'closed'].join('/')), 300)`),
    '/target': html('Target', prose(2)),
  });
  const { pages, summary } = await crawled(t, ['/now', '/later'].map(site.url), AUTO);
  t.deepEqual(pathsOf(pages), ['/target']);
  t.deepEqual(site.paths().sort(), ['/later', '/now', '/target']);
  t.is(summary.skipped.robots, 1);
});

test.serial('a page that sets a cookie by script and reloads is read', async (t) => {
  const gate = app(0, `document.cookie = 'pass=1'; location.reload()`);
  const site = await serve(t, (path, { headers }) => (path !== '/' ? undefined : headers.cookie ? app(1) : gate));
  t.is((await crawled(t, site.url(), AUTO)).pages[0].text, built(1));
});

test.serial('a page’s scripts see the cookie that came with it', async (t) => {
  const page = app(1, `if (document.cookie === 'token=9') show()`);
  const site = await serve(t, {
    '/': (_, response) => response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'token=9' }).end(page),
  });
  t.is((await crawled(t, site.url(), AUTO)).pages[0].text, built(1));
});

test.serial('a page in windows-1251 is rendered with its text intact', async (t) => {
  const oil = '\xed\xe5\xf4\xf2\xfc';
  const body = `<meta charset="windows-1251"><div id="app"></div><script>app.innerHTML = '<p>${oil}</p>'</script>`;
  const site = await serve(t, {
    '/': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(body, 'latin1'),
  });
  t.is((await crawled(t, site.url(), { render: 'always' })).pages[0].text, 'нефть');
});

test.serial('the browser reaches no private place but the seed, unless that is allowed', async (t) => {
  const other = await serve(t, () => '');
  const calls = `new WebSocket('${other.url('/socket').replace('http', 'ws')}');
    new Worker(URL.createObjectURL(new Blob(["fetch('${other.url('/worker')}')"])));
    const calls = ['${other.url('/data')}', '${other.url('/name').replace('127.0.0.1', 'localhost')}', '/hop'];
    Promise.allSettled(calls.map((url) => fetch(url))).then(() => show())`;
  const site = await serve(t, {
    '/': app(0, calls, `<script src="${other.url('/script')}"></script>`),
    '/hop': (_, response) => response.writeHead(302, { location: other.url('/hop') }).end(),
  });
  t.is((await crawled(t, site.url(), AUTO)).pages[0].text, built(0));
  t.deepEqual(other.requests, []);
  await crawled(t, site.url(), { ...AUTO, allowPrivate: true });
  t.deepEqual(other.paths().sort(), ['/data', '/hop', '/name', '/script', '/socket', '/worker']);
});

test.serial('cookies and credentials go with the page’s requests to its own host only', async (t) => {
  const other = await serve(t, () => '');
  const abroad = other.url('/data').replace('127.0.0.1', 'localhost');
  const calls = `Promise.allSettled(['/data', '/hop', '${abroad}'].map((url) =>
    fetch(url, { credentials: 'include', mode: 'no-cors' }))).then(() => show())`;
  const site = await serve(t, {
    '/': (_, response) => response.writeHead(302, { location: '/app', 'set-cookie': 'session=7; HttpOnly' }).end(),
    '/app': app(0, calls),
    '/data': '',
    '/hop': (_, response) => response.writeHead(302, { location: `${abroad}?hop` }).end(),
  });
  await crawled(t, site.url().replace('//', '//ann:secret@'), { ...AUTO, allowPrivate: true });
  t.like(site.requests.find(({ path }) => path === '/data').headers, {
    cookie: 'session=7',
    authorization: `Basic ${btoa('ann:secret')}`,
  });
  t.deepEqual(other.paths().sort(), ['/data', '/data?hop']);
  t.false(other.requests.some(({ headers }) => headers.cookie || headers.authorization));
});

test.serial('the browser goes through the user’s proxy, and asks it for nothing of its own', async (t) => {
  const calls = `new WebSocket('ws://app.test/socket').onerror = () => fetch('/data').then(() => show())`;
  const site = await serve(t, { '/': app(0, calls, '<form><input name="email"><input name="city"></form>') });
  const proxy = await serveProxy(t, { auth: 'ann:secret', hosts: { 'app.test': site.origin } });
  const { pages } = await crawled(t, 'http://app.test/', { ...AUTO, proxy: proxy.url, noSandbox: true, delay: 0 });
  t.is(pages[0].text, built(0));
  t.deepEqual(proxy.targets(), [
    'http://app.test/robots.txt',
    'http://app.test/',
    'app.test:80',
    'http://app.test/data',
  ]);
  t.false(site.requests.some(({ headers }) => headers['proxy-authorization']));
});
