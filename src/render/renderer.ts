import PQueue from 'p-queue';
import { messageOf } from '../errors.js';
import { isLoopbackHost } from '../fetch/address.js';
import type { NetworkSettings } from '../fetch/reply.js';
import { type Chromium, launchChromium } from './chromium.js';
import type { RenderFailure, RenderJob, RenderResult } from './job.js';
import { howToGetBrowser, locateBrowser } from './locate.js';
import { BrowserProxy } from './proxy.js';
import { Tab } from './tab.js';

const TABS = 4;
/** A tab's process grows with every page, so it is replaced after this many. */
const PAGES_PER_TAB = 100;
/** Milliseconds that a page may take to settle, unless the crawl's timeout is shorter. */
const LONGEST_RENDER = 15_000;

const NO_SANDBOX: RenderFailure = {
  failure: 'no-sandbox',
  detail:
    "Chromium's sandbox cannot start here (it never does as root), so only pages on loopback are rendered. " +
    'Run as another user, or pass --no-sandbox to render without that protection.',
};
const STOPPED: RenderFailure = { failure: 'render', detail: 'the crawl was stopped' };

export interface RenderSettings extends NetworkSettings {
  /** Whether pages from other machines may run only inside Chromium's sandbox. */
  sandbox: boolean;
}

/** The first line of an error, without the name of the Playwright call in front. */
const causeOf = (error: unknown): string =>
  messageOf(error)
    .split('\n', 1)[0]
    .replace(/^\w+\.\w+: /, '');

/** Runs script-built pages in one browser, which starts with the first page and again after a crash. */
export class Renderer {
  readonly #settings: RenderSettings;
  readonly #queue = new PQueue({ concurrency: TABS });
  readonly #proxy: BrowserProxy;
  readonly #closing = new AbortController();
  readonly #idle: Tab[] = [];
  #browser?: Promise<Chromium | RenderFailure>;
  #sandboxed: boolean;

  constructor(settings: RenderSettings) {
    this.#settings = settings;
    this.#proxy = new BrowserProxy(settings);
    this.#sandboxed = settings.sandbox && process.getuid?.() !== 0;
  }

  /** Never rejects. */
  async render(job: RenderJob): Promise<RenderResult> {
    try {
      return await this.#queue.add(() => this.#attempt(job).catch(() => this.#attempt(job)));
    } catch (error) {
      return { failure: 'render', detail: causeOf(error) };
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    const browser = await this.#browser?.catch(() => undefined);
    if (browser && 'close' in browser) await browser.close();
    this.#proxy.close();
  }

  /** Rejects on a fault that is worth a second attempt, such as a crash that another page may have caused. */
  async #attempt(job: RenderJob): Promise<RenderResult> {
    const stopped = (): boolean => this.#closing.signal.aborted;
    const exposed = (): boolean =>
      this.#settings.sandbox && !this.#sandboxed && !isLoopbackHost(new URL(job.url).hostname);
    if (stopped()) return STOPPED;
    if (exposed()) return (await locateBrowser()) ? NO_SANDBOX : { failure: 'no-browser', detail: howToGetBrowser() };
    const browser = await this.#running();
    if ('failure' in browser) return browser;
    if (exposed()) return NO_SANDBOX;

    let tab = this.#idle.pop();
    while (tab && !tab.usable) tab = this.#idle.pop();
    tab ??= await Tab.open(browser);
    try {
      if (stopped()) return STOPPED;
      this.#proxy.trust(job.trusted);
      const { timeout, maxBytes } = this.#settings;
      const result = await tab.render(job, Math.min(timeout || Infinity, LONGEST_RENDER), maxBytes);
      return result ?? { failure: 'render', detail: 'the page stopped responding' };
    } catch (error) {
      await tab.close();
      throw error;
    } finally {
      if (tab.usable && tab.uses < PAGES_PER_TAB) this.#idle.push(tab);
      else await tab.close();
    }
  }

  /** Callers take turns, so that of all who find the browser gone only one starts it again. */
  #running(): Promise<Chromium | RenderFailure> {
    this.#browser = (async (previous) => {
      const browser = await previous;
      if (browser && ('failure' in browser || browser.running())) return browser;
      await browser?.close();
      return this.#launch();
    })(this.#browser);
    return this.#browser;
  }

  async #launch(): Promise<Chromium | RenderFailure> {
    const program = await locateBrowser();
    if (!program) return { failure: 'no-browser', detail: howToGetBrowser() };
    try {
      const proxy = await this.#proxy.listen();
      return await launchChromium({ program, proxy, sandbox: this.#sandboxed, userAgent: this.#settings.userAgent });
    } catch (error) {
      if (this.#sandboxed && /usable sandbox|sandboxing failed|SUID sandbox|new namespace/i.test(messageOf(error))) {
        this.#sandboxed = false;
        return this.#launch();
      }
      return {
        failure: 'no-browser',
        detail: howToGetBrowser(`The browser ${program} did not start: ${causeOf(error)}`),
      };
    }
  }
}
