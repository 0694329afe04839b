import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContext, CDPSession, Page } from 'playwright';
import type { ProxyAccess } from './proxy.js';
import { watchPage } from './watch.js';

// Chromium reads only the last --disable-features, so this repeats what we need of Playwright's own list.
const DISABLED_FEATURES = [
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
  // Requests that no page asked for.
  'AimEnabled',
  'AutofillServerCommunication',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'Prerender2',
  'Translate',
  // A document that we hand over has no address, so these would cut it off from its own host. The proxy decides.
  'BlockInsecurePrivateNetworkRequests',
  'LocalNetworkAccessChecks',
  // One page's busy loop must not stall another tab.
  'ProcessPerSiteUpToMainFrameThreshold',
  // Work for each page or window that nobody will see.
  'RenderDocument',
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
  'SpareRendererForSitePerProcess',
];

const SWITCHES = [
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  // Pages go through the context's proxy. All else, such as the browser's calls home, finds no host.
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--blink-settings=imagesEnabled=false',
  '--disable-remote-fonts',
  '--block-new-web-contents',
  '--disable-gpu',
  // Tall, for pages that load only what is in view.
  '--window-size=1280,2400',
  // Lets us ask where Playwright has put the profile.
  '--enable-automation',
];

export interface Launch {
  program: string;
  sandbox: boolean;
  userAgent: string;
  proxy: ProxyAccess;
}

interface OpenPage {
  page: Page;
  session: CDPSession;
}

export interface Chromium {
  openPage(): Promise<OpenPage>;
  running(): boolean;
  /** Ends the browser and removes its folders. */
  close(): Promise<void>;
}

async function profileOf(browser: Browser): Promise<string> {
  const session = await browser.newBrowserCDPSession();
  const { arguments: given } = await session.send('Browser.getBrowserCommandLine');
  const prefix = '--user-data-dir=';
  // A wrapper script may add a profile of its own, which is not ours to remove.
  const ours = given.find((argument) => argument.startsWith(prefix + join(tmpdir(), 'playwright')));
  return ours?.slice(prefix.length) ?? '';
}

async function openPage(context: BrowserContext): Promise<OpenPage> {
  const page = await context.newPage();
  return { page, session: await context.newCDPSession(page) };
}

/** The browser remembers the password. Playwright's own way would intercept every request, and so turn the cache off. */
async function logIn(session: CDPSession, { door, username, password }: ProxyAccess): Promise<void> {
  session.once('Fetch.requestPaused', ({ requestId }) =>
    session.send('Fetch.continueRequest', { requestId }).catch(() => {}),
  );
  session.once('Fetch.authRequired', ({ requestId }) => {
    const authChallengeResponse = { response: 'ProvideCredentials', username, password } as const;
    session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }).catch(() => {});
  });
  await session.send('Fetch.enable', { handleAuthRequests: true });
  await session.send('Page.navigate', { url: door });
  await session.send('Fetch.disable');
}

export async function launchChromium({ program, sandbox, userAgent, proxy }: Launch): Promise<Chromium> {
  const janitor = spawn(process.execPath, [fileURLToPath(new URL('janitor.js', import.meta.url))], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  }).on('error', () => {});
  janitor.stdin.on('error', () => {});
  let scratch: string | undefined;
  let browser: Browser | undefined;

  async function close(): Promise<void> {
    await browser?.close().catch(() => {});
    if (scratch) await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    janitor.kill('SIGKILL');
  }

  try {
    const { chromium } = await import('playwright');
    scratch = await mkdtemp(join(tmpdir(), 'ontocrawl-'));
    janitor.stdin.write(`${scratch}\0`);
    browser = await chromium.launch({
      executablePath: program,
      chromiumSandbox: sandbox,
      args: [...SWITCHES, `--user-agent=${userAgent}`],
      ignoreDefaultArgs: ['--disable-popup-blocking'],
      artifactsDir: scratch,
      env: { ...process.env, TMPDIR: scratch, BREAKPAD_DUMP_LOCATION: scratch },
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: 60_000,
    });
    janitor.stdin.write(`${await profileOf(browser)}\0`);
    const context = await browser.newContext({
      proxy: { server: proxy.server, bypass: '<-loopback>' },
      viewport: null,
      acceptDownloads: false,
      serviceWorkers: 'block',
    });
    await context.addInitScript(watchPage);
    const unused = [await openPage(context)];
    await logIn(unused[0].session, proxy);
    return {
      openPage: async () => unused.pop() ?? openPage(context),
      running: browser.isConnected.bind(browser),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
