import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright';
import { within } from '../time-limit.js';
import { originOf } from '../url/site.js';
import type { Chromium } from './chromium.js';
import { headersOf, isUnwanted, patternsOf } from './interception.js';
import type { RenderedPage, RenderJob, ScriptRedirect } from './job.js';
import { isBare, isBlank, Settling } from './settle.js';
import type { Activity, Watch } from './watch.js';

/** Milliseconds without a change that count as quiet. */
const QUIET = 20;
const LONGEST_LOOK = 200;
/** Milliseconds for which a script may keep its page from answering. */
const LONGEST_SCRIPT = 8000;
/** Milliseconds for a page to hand over its document once its time is up. */
const GRACE = 5000;

/** A path that names a file to save, and no page. */
const DOWNLOAD = /\.(?!s?html?$|xhtml$|php\d?$|aspx?$|jsp$|cfm$|cgi$|pl$|do$)[a-z][a-z\d]{1,3}$|\.7z$/i;

interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; urlFragment?: string; method: string; headers: Record<string, string> };
}

/** One job in a tab. */
interface Stay {
  job: RenderJob;
  settling: Settling;
  served?: boolean;
  loaded?: boolean;
  reloaded?: boolean;
  /** A request to the page's own site has met a fault that may pass. */
  starved?: boolean;
  /** Where a script tried to take the reader. */
  target?: string;
}

const withoutFragment = (url: string): string => url.split('#', 1)[0];

/** A browser tab that renders one page after another. */
export class Tab {
  /** How many pages it has been given. */
  uses = 0;
  readonly #page: Page;
  readonly #session: CDPSession;
  readonly #frame: string;
  readonly #lost = new AbortController();
  #stay?: Stay;
  #spent = false;
  /** The patterns in force, as JSON. */
  #intercepted?: string;

  static async open(browser: Chromium): Promise<Tab> {
    const { page, session } = await browser.openPage();
    // Nothing is drawn in a minimised window, which saves a fifth of the browser's work.
    await session
      .send('Browser.getWindowForTarget')
      .then(({ windowId }) =>
        session.send('Browser.setWindowBounds', { windowId, bounds: { windowState: 'minimized' } }),
      )
      .catch(() => {});
    const { frameTree } = await session.send('Page.getFrameTree');
    return new Tab(page, session, frameTree.frame.id);
  }

  private constructor(page: Page, session: CDPSession, frame: string) {
    this.#page = page;
    this.#session = session;
    this.#frame = frame;
    session.on('Fetch.requestPaused', (paused) => this.#answer(paused).catch(() => {}));
    page.on('request', (request) => {
      if (this.#stay?.served && request.resourceType() !== 'eventsource') {
        this.#stay.settling.started(request, request.url());
      }
    });
    page.on('requestfinished', (request) => this.#stay?.settling.ended(request));
    page.on('requestfailed', (request) => {
      this.#stay?.settling.ended(request);
      if (!/ABORTED|BLOCKED/.test(request.failure()?.errorText ?? '')) this.#noteFault(request.url());
    });
    page.on('response', (response) => {
      if (response.status() >= 500 || response.status() === 429) this.#noteFault(response.url());
    });
    page.on('popup', (popup) => popup.close().catch(() => {}));
    page.on('crash', () => this.#lost.abort(new Error('the tab crashed')));
    page.on('close', () => this.#lost.abort(new Error('the browser ended')));
  }

  /** Whether it can take another page. */
  get usable(): boolean {
    return !this.#spent && !this.#lost.signal.aborted;
  }

  /**
   * Gives the page `time` milliseconds to settle, and resolves to undefined if it never hands its document over.
   * Rejects when the tab is lost, or the page stayed blank because its site failed it.
   */
  render(job: RenderJob, time: number, maxLength: number): Promise<RenderedPage | ScriptRedirect | undefined> {
    const { signal } = this.#lost;
    this.uses++;
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(signal.reason);
      signal.addEventListener('abort', fail);
      this.#render({ job, settling: new Settling() }, time, maxLength)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', fail));
    });
  }

  async close(): Promise<void> {
    this.#lost.abort(new Error('the tab was closed'));
    await within(GRACE, this.#page.close()).catch(() => {});
  }

  #noteFault(url: string): void {
    if (this.#stay?.served && url.startsWith(`${originOf(this.#stay.job.url)}/`)) this.#stay.starved = true;
  }

  async #render(stay: Stay, time: number, maxLength: number): Promise<RenderedPage | ScriptRedirect | undefined> {
    const activity = await within(
      time,
      this.#load(stay).then(() => this.#settle(stay)),
    );
    this.#stay = undefined;
    const { target, job, settling } = stay;
    if (stay.starved && !target && activity && isBlank(activity)) throw new Error('its script or data did not arrive');
    const leaves = target && activity && isBare(activity) && !DOWNLOAD.test(new URL(target).pathname);
    const result = leaves ? { redirect: target } : await this.#snapshot(maxLength, target);
    if (!activity || !result) this.#spent = true;
    // A page that is still at work would go on calling its site.
    else if (activity.due !== null || activity.listening || !settling.calm) await this.#blank();
    // If time ran out before the job's document came, the tab still shows the last one.
    const stale = !stay.loaded || (result && 'url' in result && originOf(result.url) !== originOf(job.url));
    return stale ? undefined : result;
  }

  /** A script in an endless loop may have built its page already, so it is stopped and the page is read. */
  async #snapshot(maxLength: number, target = ''): Promise<RenderedPage | undefined> {
    const take = (): Promise<RenderedPage> => this.#call('snapshot', maxLength, target);
    const interrupt = setInterval(() => this.#session.send('Runtime.terminateExecution').catch(() => {}), GRACE / 4);
    // The order to stop may strike this call instead.
    return within(GRACE, take().catch(take)).finally(() => clearInterval(interrupt));
  }

  async #blank(): Promise<void> {
    if (!(await within(GRACE, this.#session.send('Page.navigate', { url: 'about:blank' })))) this.#spent = true;
  }

  async #load(stay: Stay): Promise<void> {
    const { url, cookie } = stay.job;
    const { origin } = new URL(url);
    const patterns = patternsOf(stay.job);
    if (JSON.stringify(patterns) !== this.#intercepted) {
      await this.#session.send('Fetch.enable', { patterns });
      this.#intercepted = JSON.stringify(patterns);
    }
    // One by one, so that a cookie that the browser refuses costs no other.
    await Promise.allSettled(
      (cookie?.split(/;\s*/) ?? []).map((pair) => {
        const at = pair.indexOf('=');
        const [name, value] = [pair.slice(0, Math.max(at, 0)), pair.slice(at + 1)];
        return this.#session.send('Network.setCookie', { name, value, url: origin, path: '/' });
      }),
    );
    // A change of fragment alone would keep the last job's document.
    if (url.includes('#') && withoutFragment(url) === withoutFragment(this.#page.url())) await this.#blank();
    this.#stay = stay;
    const { errorText } = await this.#session.send('Page.navigate', { url });
    if (errorText) throw new Error(errorText);
    stay.loaded = true;
  }

  async #settle(stay: Stay): Promise<Activity | undefined> {
    const start = performance.now();
    while (this.#stay === stay && this.usable) {
      const lookedAt = performance.now();
      // A page that takes long is looked at less often.
      const quiet = Math.min(QUIET + (lookedAt - start) / 20, LONGEST_LOOK);
      // The look fails while one document gives way to another.
      const look = this.#call('look', quiet).catch(() => sleep(quiet, null));
      const activity = await within(LONGEST_SCRIPT, look);
      if (activity === undefined) break;
      if (activity && stay.settling.settled(activity, lookedAt)) return activity;
    }
    return undefined;
  }

  async #call<Name extends keyof Watch>(
    name: Name,
    ...values: Parameters<Watch[Name]>
  ): Promise<Awaited<ReturnType<Watch[Name]>>> {
    const { result, exceptionDetails } = await this.#session.send('Runtime.evaluate', {
      expression: `__ontocrawl.${name}(...${JSON.stringify(values)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error('the document could not be read');
    return result.value;
  }

  async #answer({ requestId, frameId, resourceType, request }: Paused): Promise<unknown> {
    const stay = this.#stay;
    const refuse = (): Promise<unknown> =>
      this.#session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    if (!stay || isUnwanted(resourceType, request.headers)) return refuse();
    const { job } = stay;
    if (resourceType === 'Document') {
      // Frames are links: the crawl fetches them by its own rules. It never posts a form.
      if (frameId !== this.#frame || request.method !== 'GET') return refuse();
      if (!stay.served) {
        stay.served = true;
        return this.#session.send('Fetch.fulfillRequest', {
          requestId,
          responseCode: job.status,
          responseHeaders: headersOf(job),
          body: Buffer.from(job.body.buffer, job.body.byteOffset, job.body.length).toString('base64'),
        });
      }
      if (request.url !== withoutFragment(job.url)) {
        stay.target = request.url + (request.urlFragment ?? '');
        return refuse();
      }
      // Some sites set a cookie by script and reload. The cookie is in the browser, so the browser must ask.
      if (stay.reloaded) return refuse();
      stay.reloaded = true;
    }
    const { authorization } = job;
    const ours = authorization && new URL(request.url).origin === new URL(job.url).origin;
    if (!ours) return this.#session.send('Fetch.continueRequest', { requestId });
    const sent = { Authorization: authorization, ...request.headers };
    return this.#session.send('Fetch.continueRequest', {
      requestId,
      headers: Object.entries(sent).map(([name, value]) => ({ name, value })),
    });
  }
}
