import { chromium } from 'playwright';
import { howToGetBrowser, locateBrowser } from '../../dist/render/locate.js';

/** Starts a browser for the tests of one file, and returns what opens a page in it. */
export function browsing(test) {
  let browser;
  test.before(async () => {
    const executablePath = await locateBrowser();
    if (!executablePath) throw new Error(howToGetBrowser());
    browser = await chromium.launch({ executablePath });
  });
  test.after.always(() => browser?.close());
  return async (t, url, viewport = { width: 1280, height: 900 }) => {
    const page = await browser.newPage({ viewport });
    t.teardown(() => page.context().close());
    page.setDefaultTimeout(90_000);
    const [faults, requests] = [[], []];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(url);
    return { page, faults, requests, texts: (selector) => page.locator(selector).allTextContents() };
  };
}

export const HOSTILE_TITLE = `</script><!--<script>globalThis.hacked=1</script><img src=x onerror="globalThis.hacked=1"> $& '`;
export const HOSTILE_PATH = `/x/%22%3E%3Cimg%20src=x%20onerror=hacked=1%3E'`;
