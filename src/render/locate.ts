import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

// The headless shell comes first: it has no windows to keep up, so it renders faster.
const PROGRAMS = [
  'chromium-headless-shell',
  'chrome-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome-stable',
  'google-chrome',
  'chrome',
  'microsoft-edge',
];

/** Where the installers of macOS and Windows, which leave PATH alone, put a browser. */
function installed(): string[] {
  if (process.platform === 'darwin') {
    return ['Chromium', 'Google Chrome', 'Microsoft Edge'].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    );
  }
  return ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
    .flatMap((variable) => process.env[variable] ?? [])
    .flatMap((root) => [
      join(root, 'Google/Chrome/Application/chrome.exe'),
      join(root, 'Microsoft/Edge/Application/msedge.exe'),
    ]);
}

function onPath(program: string): string[] {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  return (process.env.PATH ?? '').split(delimiter).flatMap((folder) => (folder ? join(folder, file) : []));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The browser that ONTOCRAWL_BROWSER names; without that, one on PATH, an installed one, or Playwright's own. */
export async function locateBrowser(): Promise<string | undefined> {
  const named = process.env.ONTOCRAWL_BROWSER;
  if (named) return [resolve(named), ...onPath(named)].find(isProgram);
  const found = [...PROGRAMS.flatMap(onPath), ...installed()].find(isProgram);
  if (found) return found;
  const { chromium } = await import('playwright');
  return [chromium.executablePath()].find(isProgram);
}

function whyNoBrowser(): string {
  const named = process.env.ONTOCRAWL_BROWSER;
  return named ? `ONTOCRAWL_BROWSER names "${named}", which is not a program` : 'No browser was found';
}

export function howToGetBrowser(cause = whyNoBrowser()): string {
  return `${cause}. Install Chromium ("apt install chromium" or "npx playwright install chromium"), or set ONTOCRAWL_BROWSER to the path of Chrome or Edge.`;
}
